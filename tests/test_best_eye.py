"""Exposure, and every effect that rests on a share or on any part being hidden, against planted and random tables."""

import math
import random
from functools import partial

import numpy as np
import pytest

import tabletop
from tabletop.games import RULESETS, layout_of
from tabletop.geometry.sight import best_eye
from tabletop.geometry.sight.exposure import view_from
from tabletop.rules.sight import sighting
from tests.brute_force import body_triangles, holds, share_seen
from tests.loopholes import faults
from tests.random_tables import cluttered, mirrored_rulings
from tests.tables import A, B, box, model, table


@pytest.mark.parametrize(("rules", "count"), [("star-breach", 250), ("xenotactics-2", 30)])
def test_a_planted_loophole_is_found(rules, count):
    assert [fault for seed in range(count) for fault in faults(seed, rules)] == []


@pytest.mark.parametrize("rules", RULESETS)
def test_a_mirror_image_gets_the_same_figures(rules):
    partly_seen = 0
    for seed in range(30):
        one, other = mirrored_rulings(seed, rules)
        assert (one.exposure, one.effects) == (pytest.approx(other.exposure, abs=0.05), other.effects), seed
        partly_seen += 0 < one.exposure < 0.95
    assert partly_seen >= (1 if RULESETS[rules].schema.is_flat else 6)


def test_exposure_is_true_of_the_eye():
    for seed in range(25):
        scene = table(*cluttered(random.Random(seed)))
        if (ruling := tabletop.line_of_sight(scene, "a", "b")).visible:
            assert holds(scene.model("a").volume, ruling.eye)
            truth = share_seen(ruling.eye, scene.model("b").volume, body_triangles(scene))
            assert ruling.exposure == pytest.approx(truth, abs=0.035), seed


def test_no_patch_of_the_viewer_sees_much_more():
    corners = 0.05 / math.sqrt(3) * np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
    for seed in range(30):
        scene, dice = table(*cluttered(random.Random(seed))), np.random.default_rng(seed)
        viewer, target, layout = scene.model("a").volume, scene.model("b").volume, layout_of(scene)
        exposure, counted = (
            tabletop.line_of_sight(scene, "a", "b").exposure,
            np.arange(len(layout.ids)) < len(scene.terrain),
        )
        for out, bearing, up in np.minimum(dice.uniform(0, (1.5, 1, 1.3), (120, 3)), 1):
            flat = (
                (viewer.half_width - 0.05)
                * out
                * np.array([math.cos(math.tau * bearing), math.sin(math.tau * bearing)])
            )
            centre = np.array([*(flat + viewer[:2]), viewer.bottom + 0.05 + up * (viewer.top - viewer.bottom - 0.1)])
            shares = (view_from(layout.obstacles, counted, tuple(eye), target).seen for eye in centre + corners)
            assert any(share <= exposure + 0.05 for share in shares), seed


def test_a_second_hole_takes_no_view_away():
    window = {"along": 6.3, "width": 0.35, "sill": 0.9, "height": 0.3}
    wall = {"id": "wall", "wall": [[7.2, 12], [7.2, 24]], "height": 3, "thickness": 0.1}
    for others in ([], [{"along": 5.7, "width": 0.08, "sill": 0.2, "height": 1.2}]):
        ruling = tabletop.line_of_sight(table(A, B, wall | {"openings": [window, *others]}), "a", "b")
        assert (ruling.exposure, ruling.effects) == (pytest.approx(1, abs=0.03), ())
        assert ruling.eye[1] > 18.1


def test_a_search_that_runs_out_of_budget_says_so(monkeypatch):
    monkeypatch.setattr(sighting, "best_eyes", partial(best_eye.best_eyes, budget=1))
    warnings = tabletop.line_of_sight(table(A, B, box("post", (0.2, 0.6, 3), (9, 18))), "a", "b").warnings
    assert [each.split(":")[0] for each in warnings] == ["Cover is not proved", "Exposure is not proved"]


@pytest.mark.parametrize("depth", [0.03, -0.03])
def test_a_wire_that_hides_a_sliver_spoils_a_clear_shot(depth):
    """The wire reaches `depth` into one side of the cone from the eye to the target, or stops short of it."""
    for seed in range(40):
        dice = random.Random(seed)
        share, side = dice.uniform(0.3, 0.9), dice.choice((-1, 1))
        y, z = 18 + side * (0.5 * share - depth + 1), 1.35 + share * (dice.uniform(0.2, 1.3) - 1.35)
        scene = table(A, B, box("wire", (0.02, 2, 0.02), (6 + 12 * share, y, z)), rules="halo-flashpoint")
        assert ("clear-shot" in tabletop.line_of_sight(scene, "a", "b").effects) == (depth < 0), seed


@pytest.mark.parametrize(("hidden", "effects"), [(0.03, ()), (0.07, ("cover",))])
def test_a_twentieth_of_the_base_must_be_hidden_for_cover_in_xenotactics(hidden, effects):
    """A wall beside the line hides a segment of the base, whose share is known, and a spur of it touches the base."""
    depths = np.linspace(0, 1, 2001)
    shares = (np.arccos(1 - depths) - (1 - depths) * np.sqrt(2 * depths - depths**2)) / np.pi
    edge = 0.5 * (1 - np.interp(hidden, shares, depths)) * 11.4 / 12
    outline = [[-0.62, edge], [-0.6, edge], [-0.6, 0.505], [0.1, 0.505], [0.1, 1], [-0.62, 1]]
    for turn in range(0, 360, 37):
        a = model("a", 18 - 12 * math.cos(math.radians(turn)), 18 - 12 * math.sin(math.radians(turn)))
        wall = {"id": "wall", "outline": outline, "height": 1, "at": [18, 18], "turn": turn}
        assert tabletop.line_of_sight(table(a, B, wall, rules="xenotactics-2"), "a", "b").effects == effects
