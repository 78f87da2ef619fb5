"""Areas laid in tiles, ground under bridges, and blasts among floors."""

import random

import pytest

from tabletop import find_route
from tests.rules.asking import caught, los, placed
from tests.tables import box, model, table

XENOTACTICS = ("xenotactics-0.9", "xenotactics-2")


def tiles(across, along, height, traits, turn=0):
    """A patch 8" by 6" round (18, 18), cut into that many tiles each way."""
    width, depth = 8 / across, 6 / along
    corners = [(-4 + column * width, -3 + row * depth) for column in range(across) for row in range(along)]
    outlines = [[[x, y], [x + width, y], [x + width, y + depth], [x, y + depth]] for x, y in corners]
    common = {"at": [18, 18], "turn": turn, "height": height, "traits": traits}
    return [{"id": f"tile-{number}", "outline": outline, **common} for number, outline in enumerate(outlines)]


@pytest.mark.parametrize(
    ("rules", "height", "traits", "needs"),
    [
        ("star-breach", 4, ["smoke"], "touching"),
        ("star-breach", 4, ["hiding"], "touching"),
        ("xenotactics-2", 4, ["hiding", "cover"], "touching"),
        ("xenotactics-0.9", 4, ["hiding"], "overlapping"),
        ("xenotactics-2", 4, ["hiding"], "completely-within"),
        ("xenotactics-2", 0.1, ["area", "high-ground"], "touching"),
        ("xenotactics-2", 1, ["hill"], "touching"),
    ],
)
def test_tiles_are_ruled_on_as_the_whole_that_they_make(rules, height, traits, needs):
    dice = random.Random(1)
    ends, options = [model("a", 2, 2), model("b", 2, 5)], {"rules": rules, "house_rules": {"hiding_needs": needs}}
    scenes = [table(*tiles(*cuts, height, traits, turn=25), *ends, **options) for cuts in ((1, 1), (4, 3))]
    for _ in range(25):
        here, there = ((dice.uniform(12, 24), dice.uniform(13, 23)) for _ in "ab")
        whole, tiled = (los(scene.moved("a", here).moved("b", there)) for scene in scenes)
        assert (tiled.visible, tiled.effects) == (whole.visible, whole.effects), (here, there)


@pytest.mark.parametrize(("rules", "is_seen"), [("xenotactics-2", True), ("breachstorm", False)])
def test_only_breachstorm_keeps_tiles_separate(rules, is_seen):
    scene = table(*tiles(2, 1, 4, ["hiding"]), model("a", 6, 18), model("b", 20, 18), rules=rules)
    assert los(scene).visible == is_seen


@pytest.mark.parametrize("far_tile", [{"at": [20.1, 18]}, {"box": [4, 6, 5]}, {"traits": ["hiding", "difficult"]}])
def test_woods_that_are_apart_or_unlike_are_two(far_tile):
    woods = box("near", (4, 6, 4), (16, 18), "hiding"), box("far", (4, 6, 4), (20, 18), "hiding") | far_tile
    assert not los(table(*woods, model("a", 6, 18), model("b", 20, 18), rules="xenotactics-2")).visible


@pytest.mark.parametrize("trait", ["difficult", "rift"])
@pytest.mark.parametrize(("apart", "expected"), [(1.2, None), (4, 14)])
def test_narrow_strips_that_touch_are_too_wide_for_a_run(trait, apart, expected):
    strips = [box(f"strip-{x}", (1.2, 36, 0.1), (x, 18), trait) for x in (14, 14 + apart)]
    assert find_route(table(*strips, model("a", 10, 18)), "a", (24, 18), "run").cost == pytest.approx(expected)


@pytest.mark.parametrize(("rules", "mode"), [("xenotactics-2", None), ("star-breach", "run"), ("star-breach", "walk")])
@pytest.mark.parametrize("traits", [["hazardous", "difficult"], ["rift"]])
@pytest.mark.parametrize(("underside", "top"), [(0, 0.125), (0.1, 0.3), (2.75, 3)])
def test_a_bridge_keeps_a_model_off_the_ground_below(rules, mode, traits, underside, top):
    ground = {"id": "ground", "outline": [[15, 0], [21, 0], [21, 36], [15, 36]], "traits": traits}
    bridge = box("bridge", (12, 2, top - underside), (18, 18, underside))
    route = find_route(table(ground, bridge, model("a", 13, 18, top), rules=rules), "a", (23, 18, top), mode)
    assert (route.cost, route.effects, route.damage) == (pytest.approx(10), (), 0)


@pytest.mark.parametrize("rules", XENOTACTICS)
@pytest.mark.parametrize(("aim", "expected"), [((18, 18, 9), "c"), ((18.3, 18, 8.2), "c"), ((18, 18), "b")])
def test_of_barrels_on_two_floors_the_one_aimed_at_explodes(rules, aim, expected):
    barrels = [box(f"barrel-{z}", (1, 1, 1), (18, 18, z), "low", "explosive") for z in (0, 8)]
    models = model("a", 2, 2), model("b", 20, 18), model("c", 20, 18, 8)
    scene = table(box("floor", (8, 8, 0.2), (18, 18, 7.8)), *barrels, *models, rules=rules)
    assert set(caught(placed(scene, "explosion", aim))) == {expected}


@pytest.mark.parametrize("rules", XENOTACTICS)
@pytest.mark.parametrize(("floor", "expected"), [(3, {"b", "c"}), (4, {"b"})])
def test_a_blast_reaches_up_from_the_base_and_not_from_the_head(rules, floor, expected):
    models = model("a", 6, 18), model("b", 18, 18), model("c", 18, 18, floor)
    scene = table(box("floor", (4, 4, 0.2), (18, 18, floor - 0.2)), *models, rules=rules)
    assert set(caught(placed(scene, "blast", "b"))) == expected
