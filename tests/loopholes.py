"""Tables with a planted loophole, whose cover and exposure are known from how they were built."""

import math
import random

import tabletop
from tests.tables import model, table

CENTRE, PATCH, THICKNESS, SPARE = 24.0, 0.1, 0.04, 0.004


def loophole_table(seed, has_barricade, rules="star-breach"):
    """A screen with a hole that just shows all of b to one patch of a, and smaller holes that show only part of it.

    The barricade hides the lower half of b from everywhere.
    """
    dice = random.Random(seed)
    radius, their_radius, far = dice.uniform(0.5, 1), dice.uniform(0.5, 0.8), dice.uniform(12, 20)
    height, their_height = (dice.uniform(1.2, 2), dice.uniform(1.2, 2)) if rules == "star-breach" else (2, 2)
    out, bearing = (radius - PATCH) * math.sqrt(dice.random()), dice.uniform(0, math.tau)
    x, y, z = out * math.cos(bearing), out * math.sin(bearing), dice.uniform(PATCH, height - PATCH)
    screen, turn = radius + dice.choice((0.05, 0.3, 1, 3)), dice.uniform(0, 360)

    def span(eye, low, high):
        """Where the lines from the patch to a box round b cross the screen, in one direction."""
        crossings = [
            start + (end - start) * (face - near) / (back - near)
            for start in (eye - PATCH / 2, eye + PATCH / 2)
            for near in (x - PATCH / 2, x + PATCH / 2)
            for end in (low, high)
            for back in (far - their_radius, far + their_radius)
            for face in (screen - THICKNESS / 2, screen + THICKNESS / 2)
        ]
        return min(crossings) - SPARE, max(crossings) + SPARE

    def wall(id, x, height, *openings):
        shape = {"wall": [[x, -8], [x, 8]], "height": height, "thickness": THICKNESS, "openings": list(openings)}
        return {"id": id, **shape, "at": [CENTRE, CENTRE], "turn": turn}

    (right, left), (sill, lintel) = span(y, -their_radius, their_radius), span(z, 0, their_height)
    holes = [{"along": 8 + (left + right) / 2, "width": left - right, "sill": max(sill, 0), "height": lintel - sill}]
    for side, edge in ((-1, right), (1, left)):
        width = dice.uniform(0.02, 0.05)
        holes.append({"along": 8 + edge + side * dice.uniform(0.08, 0.3), "width": width, "sill": 0.1, "height": 1.6})
    things = [wall("screen", screen, 5, *holes)]
    if has_barricade:
        things.append(wall("barricade", far - their_radius - THICKNESS, their_height / 2))
    there = (CENTRE + far * way(math.radians(turn)) for way in (math.cos, math.sin))
    a = model("a", CENTRE, CENTRE, base=2 * radius, height=height)
    b = model("b", *there, base=2 * their_radius, height=their_height)
    return table(*things, a, b, rules=rules, board={"size": [48, 48]})


def faults(seed, rules="star-breach"):
    """What the rulings on one loophole and its barricaded twin get wrong."""
    clear, twin = (tabletop.line_of_sight(loophole_table(seed, each, rules), "a", "b") for each in (False, True))
    checks = {
        "the whole target is seen": clear.exposure >= 0.95,
        "there is no cover": not clear.effects,
        "half of the twin is seen": 0.4 <= twin.exposure <= 0.6,
        "the twin is in cover": twin.effects == (("partial-cover",) if rules == "star-breach" else ()),
        "nothing is in doubt": not (clear.warnings or twin.warnings),
    }
    return [f"seed {seed}: not so that {claim}" for claim, holds in checks.items() if not holds]
