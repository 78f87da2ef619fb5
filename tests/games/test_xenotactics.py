"""What both editions of Xenotactics rule alike. "a" stands at (6, 18) and "b" at (18, 18), on 1" bases."""

import math
from functools import partial

import pytest

from tests import tables
from tests.games.woods import each_depth_in_a_wood
from tests.rules.asking import answers, ayes, caught, los, placed
from tests.tables import A, B, box, model


@pytest.fixture(params=["xenotactics-0.9", "xenotactics-2"])
def table(request):
    return partial(tables.table, rules=request.param)


def wall(height, *traits, x=12):
    return box("wall", (0.5, 8, height), (x, 18), *traits)


def wood(x, *traits):
    return box("wood", (4, 8, 4), (x, 18), "hiding", *traits)


def on_a_tower(height, *traits):
    return box("tower", (1, 1, height), (6, 18), *traits), model("a", 6, 18, height)


@pytest.mark.parametrize("height", [0.5, 5])
def test_every_model_is_two_inches_tall(table, height):
    models = {**A, "height": height}, {**B, "height": height}
    assert los(table(*models, wall(1.95))).visible
    assert los(table(*models, wall(2.05))).blocked_by == ("wall",)


def test_distance_is_between_the_volumes(table):
    assert los(table(*on_a_tower(2), B)).distance == pytest.approx(11)
    assert los(table(*on_a_tower(5), B)).distance == pytest.approx(math.hypot(11, 3))


@pytest.mark.parametrize("trait", ["hiding", "smoke", "shroud"])
def test_a_hiding_area_is_seen_into_but_not_through(table, trait):
    scene = table(A, B, model("inside", 12, 21), box("area", (4, 8, 4), (12, 18), trait))
    assert (los(scene).blocked_by, los(scene, "inside").visible) == (("area",), True)
    assert (los(scene, (13, 18)).visible, los(scene, (15, 18)).visible) == (True, False)


def test_a_hiding_area_blocks_by_its_volume_or_without_a_height_at_every_height(table):
    outline = {"id": "wood", "outline": [[10, 14], [14, 14], [14, 22], [10, 22]], "traits": ["hiding"]}
    assert los(table(*on_a_tower(12), B, {**outline, "height": 3})).visible
    assert not los(table(*on_a_tower(12), B, outline)).visible


@each_depth_in_a_wood
def test_how_far_into_a_hiding_area_a_base_must_be(table, x, seen_if, needs):
    ruling = los(table(A, B, wood(x), house_rules={"hiding_needs": needs}))
    assert ruling.visible is (needs in seen_if)
    assert ruling.house_rules == (("hiding_needs",) if 0 < len(seen_if) < 3 else ())


def test_a_hiding_body_blocks_at_any_height_even_when_touched(table):
    assert los(table(A, B, wall(0.5, "solid", "hiding", x=17.25))).blocked_by == ("wall",)


def test_a_hill_blocks_at_any_height_unless_one_of_the_two_is_on_it(table):
    scene = table(A, B, box("hill", (4, 8, 0.5), (12, 18), "hill"), model("climber", 12, 21))
    assert los(scene).blocked_by == ("hill",)
    assert los(scene, "climber").visible
    assert los(scene, "a", "climber").effects == ("high-ground",)


@pytest.mark.parametrize("traits", [["door"], ["door", "solid", "hiding"]])
def test_a_door_blocks_until_it_is_opened(table, traits):
    assert not los(table(A, B, wall(3, *traits))).visible
    assert los(table(A, B, {**wall(3, *traits), "open": True})).visible


@pytest.mark.parametrize(("x", "effects"), [(17.25, ("cover",)), (17.2, ()), (18.75, ())])
def test_cover_needs_contact_with_a_piece_that_obscures_the_base(table, x, effects):
    assert los(table(A, B, wall(0.8, x=x))).effects == effects


def test_a_roof_covers_from_below_and_a_floor_covers_nobody(table):
    assert los(table(A, model("b", 18, 18, 3), box("house", (2, 2, 3), (18, 18)))).effects == ("cover",)
    on_a_floor = los(table(A, B, box("floor", (4, 4, 0.2), (18, 18))))
    assert on_a_floor.effects == ()
    assert "by our reading" in on_a_floor.reasons[-1]


@pytest.mark.parametrize(("x", "traits", "covered"), [(18, ["cover"], True), (18, [], False), (20.5, ["cover"], False)])
def test_an_area_covers_if_it_has_cover_and_a_line_crosses_it(table, x, traits, covered):
    assert los(table(A, B, wood(x, *traits))).in_cover is covered


@pytest.mark.parametrize(
    ("tower", "high_if"),
    [
        (on_a_tower(1.9), set()),
        (on_a_tower(2), {"terrain-or-height", "height"}),
        (on_a_tower(1, "high-ground"), {"terrain-or-height", "terrain"}),
        (on_a_tower(2, "high-ground"), {"terrain-or-height", "terrain", "height"}),
    ],
)
@pytest.mark.parametrize("setting", ["terrain-or-height", "terrain", "height"])
def test_what_gives_high_ground(table, tower, high_if, setting):
    ruling = los(table(*tower, B, house_rules={"high_ground_from": setting}))
    assert ("high-ground" in ruling.effects) is (setting in high_if)
    assert ruling.house_rules == (("high_ground_from",) if len(high_if) == 2 else ())


def test_two_models_on_one_hill_are_level(table):
    assert los(table(A, B, box("hill", (16, 4, 1), (12, 18), "hill"))).effects == ()


@pytest.mark.parametrize(("x", "effects"), [(7, ("base-contact",)), (7.05, ())])
def test_base_contact(table, x, effects):
    assert los(table(A, model("b", x, 18))).effects == effects


@pytest.mark.parametrize(("x", "status", "targetable"), [(15, [], True), (15.1, [], False), (18, ["active"], True)])
def test_an_invisible_model_is_a_target_within_eight_inches_or_while_active(table, x, status, targetable):
    ruling = los(table(A, model("b", x, 18, keywords=["invisibility"], status=status)))
    assert (ruling.visible, ruling.targetable) == (True, targetable)


def test_only_standing_enemies_who_see_the_model_could_react(table):
    scene = table(A, B, wall(3), model("watcher", 6, 30), model("dazed", 6, 6, status=["stunned"]))
    found = answers(scene, "Could react")
    assert ayes(scene, "Could react") == {"watcher"}
    assert (found["b"].reason.sentence, found["dazed"].reason.sentence) == ("b does not see a.", "dazed is stunned.")


def test_a_friend_within_three_inches_helps(table):
    friends = model("near", 10, 18, team="red"), model("far", 6, 22.1, team="red")
    assert ayes(table(A, *friends), "Friends within") == {"near"}


def test_shock_entry_keeps_three_inches_from_enemies(table):
    scene = table({**A, "keywords": ["shock-entry"]}, model("near", 9.9, 18), model("far", 6, 22.1))
    assert ayes(scene, "Forbid a shock entry") == {"near"}


@pytest.mark.parametrize(("size", "reached"), [(None, {"b", "near"}), (5, {"b", "near", "far"})])
def test_a_blast_reaches_from_the_base_of_its_target(table, size, reached):
    scene = table(A, B, model("near", 18, 22, team="red"), model("far", 18, 13.9))
    assert set(caught(placed(scene, "blast", "b", size=size))) == reached


def test_a_blast_needs_a_target_that_could_be_shot(table):
    assert placed(table(A, B), "blast", "b").allowed
    assert not placed(table(A, B, wall(3)), "blast", "b").allowed
    assert not placed(table(A, {**B, "keywords": ["invisibility"]}), "blast", "b").allowed


def test_explosive_terrain_reaches_five_inches_from_its_edge(table):
    scene = table(A, B, model("clear", 12, 24.1), box("barrel", (1, 1, 1), (12, 18), "explosive"))
    assert set(caught(placed(scene, "explosion", (12, 18)))) == {"a", "b"}
    missed = placed(scene, "explosion", (30, 30))
    assert not missed.allowed
    assert "The nearest is barrel." in missed.reasons[0]
