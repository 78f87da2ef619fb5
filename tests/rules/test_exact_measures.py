"""The shortest unobstructed line and the clear shot, against lines drawn one by one on seeded random tables."""

import math
import random

import numpy as np
import pytest

from tests.rules.asking import los
from tests.tables import box, model, table


def meets(starts, ends, piece, margin=0.0):
    """For each start and end, whether the line between them meets a box that is not turned, grown by the margin."""
    (width, depth, height), (x, y, z) = piece["box"], piece["at"]
    low = np.array([x - width / 2, y - depth / 2, z]) - margin
    travel = ends[None] - starts[:, None] + 1e-12
    near, far = (
        (side - starts[:, None]) / travel for side in (low, low + (width, depth, height) + 2 * np.array(margin))
    )
    return np.minimum(near, far).max(axis=2).clip(min=0) <= np.maximum(near, far).min(axis=2).clip(max=1)


def side_of(figure, radius, heights, count):
    x, y, z = figure["at"]
    angles = np.arange(count) * math.tau / count
    return np.array(
        [(x + radius * math.cos(angle), y + radius * math.sin(angle), z + up) for angle in angles for up in heights]
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_shortest_unobstructed_line_agrees_with_brute_force(seed):
    dice = random.Random(seed)
    a, b = model("a", 10, 18, 0, base=3), model("b", 15, 18 + dice.uniform(-1, 1), 0, base=3)
    posts = [
        box(f"post-{n}", (0.3, dice.uniform(1.5, 2.2), 3), (12.1 + 0.8 * n, 18 + dice.uniform(-0.3, 0.3), 0))
        for n in range(2)
    ]
    starts, ends = (side_of(each, 1.49, [1], 500) for each in (a, b))
    is_clear = ~np.any([meets(starts, ends, post, 0.01) for post in posts], axis=0)
    shortest = np.linalg.norm(starts[:, None] - ends, axis=2)[is_clear].min()
    ruling = los(table(a, b, *posts, rules="xenotactics-0.9"))
    assert ruling.clear_distance > ruling.distance + 0.05
    # Brute force keeps further from everything and has few lines to choose from, so it finds a longer one.
    assert shortest - 0.12 <= ruling.clear_distance <= shortest + 0.03


def test_the_shortest_unobstructed_line_may_slope():
    """It must pass under the first wall at 0.5" and over the second at 1.5"."""
    walls = box("sill", (0.02, 9, 1.5), (10.4, 18, 0)), box("lintel", (0.02, 9, 3), (6.6, 18, 0.5))
    ruling = los(table(model("a", 6, 18, 0), model("b", 11, 18, 0), *walls, rules="xenotactics-0.9"))
    assert ruling.clear_distance == pytest.approx(4 * math.hypot(3.78, 1) / 3.78, abs=0.05)


def test_a_clear_shot_agrees_with_brute_force():
    dice, settled = random.Random(0), []
    for _ in range(150):
        a, b = model("a", 4, 12, dice.uniform(0, 4)), model("b", 12, dice.uniform(11, 13), dice.uniform(0, 2))
        sizes, at = (
            [dice.uniform(0.1, 1.5) for _ in range(3)],
            (dice.uniform(6, 13), dice.uniform(10.5, 13.5), dice.uniform(0, 3)),
        )
        piece, eye = box("piece", sizes, at), np.add([a["at"]], (0, 0, 1.35))
        target = np.vstack([side_of(b, radius, np.linspace(0, 1.5, 31), 60) for radius in (0.5, 0.35, 0.2, 0.05)])
        surely, perhaps = (meets(eye, target, piece, margin).any() for margin in (-0.03, 0.05))
        if surely == perhaps:
            settled.append(surely)
            assert ("clear-shot" not in los(table(a, b, piece, rules="halo-flashpoint")).effects) == surely
    assert min(settled.count(True), settled.count(False)) >= 25
