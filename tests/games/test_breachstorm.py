"""Breachstorm. "a" stands at (6, 18) and "b" at (18, 18), on 1" bases."""

from functools import partial

import pytest

from tests import tables
from tests.games.woods import each_depth_in_a_wood
from tests.rules.asking import answers, ayes, caught, holds, los, placed, region
from tests.tables import A, B, box, model

table = partial(tables.table, rules="breachstorm")
GRENADIER = {**A, "weapons": [{"name": "Launcher", "range": 12, "blast": 2}]}


def across(x, *traits, id="template", width=1):
    """Right across the line from a to b, and lower than any model."""
    return box(id, (width, 8, 0.1), (x, 18), *traits)


def wood(x):
    return across(x, "obscuring", id="wood", width=4)


@pytest.mark.parametrize("trait", ["obstructing", "hill"])
def test_an_obstructing_template_blocks_whatever_the_heights(trait):
    scene = table(model("a", 6, 18, 5, height=4), B, across(12, trait))
    assert (los(scene).blocked_by, los(scene).distance, los(scene).warnings) == (("template",), 11, ())


def test_a_window_is_no_gap_but_a_breach_to_the_sky_is():
    def with_opening(sill, height):
        opening = {"along": 4, "width": 2, "sill": sill, "height": height}
        return table(A, B, {"id": "wall", "wall": [[12, 14], [12, 22]], "height": 3, "openings": [opening]})

    assert not los(with_opening(0, 2.5)).visible
    assert los(with_opening(0, 3)).visible


@pytest.mark.parametrize("traits", [["difficult"], ["area", "cover"]])
def test_other_areas_do_nothing_to_sight(traits):
    ruling = los(table(A, B, across(17, *traits, width=6)))
    assert (ruling.visible, ruling.effects) == (True, ())


def test_an_enemy_blocks_units_no_bigger_than_itself_so_sight_can_be_one_way():
    scene = table(A, B, model("screen", 12, 18, height=0.2))
    assert los(scene).blocked_by == ("screen",)
    assert los(scene, "a", "b").visible


def test_a_smaller_enemy_does_not_block_even_in_a_row():
    row = [model(f"small-{y}", 12, y, base=0.9) for y in (17.1, 18, 18.9)]
    assert los(table(A, B, *row)).visible


def test_every_enemy_blocks_sight_of_a_point_and_no_friend_does():
    assert los(table(A, model("small", 17, 18, base=0.5)), (18, 18)).blocked_by == ("small",)
    assert los(table(A, model("friend", 17, 18, base=3, team="red")), (19, 18)).visible


def test_allies_do_not_block():
    assert los(table(A, B, model("ally", 12, 18, base=2, team="green"), allies=[["red", "green"]])).visible


@pytest.mark.parametrize("trait", ["obscuring", "smoke", "shroud"])
def test_obscuring_terrain_blocks_when_neither_unit_is_in_it(trait):
    assert los(table(A, B, across(12, trait))).blocked_by == ("template",)


@each_depth_in_a_wood
def test_how_far_into_obscuring_terrain_a_unit_must_be(x, seen_if, needs):
    scene = table(A, B, wood(x), house_rules={"obscuring_needs": needs})
    assert los(scene).visible is los(scene, "a", "b").visible is (needs in seen_if)
    assert los(scene).house_rules == (("obscuring_needs",) if 0 < len(seen_if) < 3 else ())


def test_only_a_unit_completely_within_obscuring_terrain_is_obscured_by_it():
    assert los(table(A, B, wood(16.5))).effects == ("obscured",)
    assert los(table(A, B, wood(16))).effects == ()
    assert "only partly in wood" in los(table(A, B, wood(16))).reasons[1]
    assert los(table(A, B, wood(16.5)), "a", "b").effects == ()


@pytest.mark.parametrize(
    ("x", "effects"), [(17, ("cover",)), (16.95, ("obscured",)), (12, ("obscured",)), (7, ()), (19, ())]
)
def test_a_low_template_covers_a_target_that_touches_it_and_obscures_one_further_off(x, effects):
    """At 7 the attacker touches it, and at 19 it is behind the target."""
    assert los(table(A, B, across(x, "low"))).effects == effects


def test_a_template_that_both_touch_gives_cover():
    assert los(table(A, B, across(12, "low", width=11))).effects == ("cover",)


def test_cover_replaces_obscurement():
    assert los(table(A, B, across(12, "low", id="far"), across(17, "low"))).effects == ("cover",)


@pytest.mark.parametrize(("reach", "effects"), [(0.005, ()), (0.02, ("obscured",))])
def test_a_corner_obscures_once_it_does_more_than_graze_a_line(reach, effects):
    assert los(table(A, B, box("block", (2, 2, 1), (12, 16.5 + reach)))).effects == effects


@pytest.mark.parametrize(("x", "effects"), [(8, ("engaged", "attacker-engaged", "target-engaged")), (8.01, ())])
def test_enemies_within_an_inch_are_engaged_and_cannot_shoot(x, effects):
    ruling = los(table(A, model("b", x, 18)))
    assert (ruling.effects, ruling.targetable) == (effects, not effects)


def test_shooting_into_and_out_of_a_melee():
    scene = table(A, B, model("friend", 18, 19.5, team="red"), model("c", 6, 30))
    assert (los(scene).effects, los(scene).targetable) == (("target-engaged",), True)
    from_the_melee = los(scene, "c", "friend")
    assert (from_the_melee.effects, from_the_melee.targetable) == (("attacker-engaged",), False)


def test_a_wall_cuts_the_engagement_zone():
    scene = table(A, model("b", 7.6, 18), box("wall", (0.2, 8, 1), (6.8, 18)), model("c", 4.2, 18))
    assert ayes(scene, "In its engagement zone") == {"c"}
    zone = region(scene, "Engagement zone")
    assert [holds(zone, *spot) for spot in ((6, 19.4), (6, 19.6), (7.2, 18))] == [True, False, False]


def test_command_radius_tells_within_from_completely_within():
    friends = [model(id, x, 18, team="red") for id, x in (("inside", 12), ("astride", 13), ("beyond", 14.1))]
    found = answers(table({**A, "stats": {"command_radius": 6}}, *friends), "Within command radius")
    assert {id: answer.yes for id, answer in found.items()} == {"inside": True, "astride": True, "beyond": False}
    assert "not completely" in found["astride"].reason.sentence
    assert ": completely within" in found["inside"].reason.sentence


def test_the_shading_shows_what_is_seen_and_where_a_target_is_obscured():
    scene = table(A, box("block", (1, 2, 1), (12, 18)), box("crates", (2, 1, 1), (6, 12), "low"))
    seen, obscured = region(scene, "In sight"), region(scene, "Obscured")
    spots = {"open": (6, 30), "behind the block": (20, 18), "behind the crates": (6, 8)}
    assert {name for name, spot in spots.items() if holds(seen, *spot)} == {"open", "behind the crates"}
    assert {name for name, spot in spots.items() if holds(obscured, *spot)} == {"behind the crates"}


def test_the_marker_must_be_completely_within_range():
    furthest = 6.5 + 12 - 15 / 25.4
    assert placed(table(GRENADIER), "area-attack", (furthest, 18)).allowed
    assert not placed(table(GRENADIER), "area-attack", (furthest + 0.01, 18)).allowed


def test_only_an_indirect_weapon_may_put_its_marker_out_of_sight():
    scene = table(GRENADIER, across(12))
    assert not placed(scene, "area-attack", (15, 18)).allowed
    assert placed(scene, "indirect-area-attack", (15, 18)).allowed


def test_an_engaged_unit_makes_no_area_attack():
    scene = table(GRENADIER, model("b", 4.5, 18))
    assert placed(scene, "area-attack", (12, 18)).allowed is los(scene, (12, 18)).targetable is False


def test_an_area_attack_hits_whoever_its_marker_sees_within_the_radius():
    others = model("friend", 15, 21, team="red"), model("far", 15, 14.8), model("walled", 12.5, 18)
    scene = table(GRENADIER, B, *others, box("wall", (0.2, 3, 1), (13.5, 18)))
    assert caught(placed(scene, "indirect-area-attack", (15, 18))) == {"b": (), "friend": ()}


def test_cover_is_judged_from_the_marker():
    scene = table(GRENADIER, B, across(17.25, "low", width=0.5))
    assert caught(placed(scene, "area-attack", (15.5, 18))) == {"b": ("cover",)}
    assert caught(placed(scene, "area-attack", (20, 18))) == {"b": ()}


@pytest.mark.parametrize("trees", [across(16.7, "obscuring"), wood(18)])
def test_obscuring_terrain_neither_hides_nor_obscures_from_a_marker(trees):
    assert caught(placed(table(GRENADIER, B, trees), "area-attack", (15, 18))) == {"b": ()}
