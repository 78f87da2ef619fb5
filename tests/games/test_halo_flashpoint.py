"""Halo: Flashpoint. Models are 1.5" tall, with eyes at 1.35". "a" stands in B4 and "b" in F4, on the line y = 10.5."""

from functools import partial

import pytest

import tabletop
from tabletop.games import referee_of
from tabletop.rules.cube_grid import grid_of
from tests import tables
from tests.rules.asking import ayes, caught, los, placed
from tests.tables import box, model

table = partial(tables.table, rules="halo-flashpoint")
A, B = model("a", 4.5, 10.5), model("b", 16.5, 10.5)
SHROUD = box("shroud", (1, 1, 1), (10.5, 10.5), "shroud")


def wall(height, x=10.5, *traits):
    return box("wall", (0.2, 9, height), (x, 10.5), *traits)


def on_a_pillar(height):
    return box("pillar", (1, 1, height), (4.5, 10.5)), model("a", 4.5, 10.5, height)


def roof(x):
    return box("roof", (3, 3, 0.2), (x, 10.5, 2.8))


@pytest.mark.parametrize(("at", "cubes"), [((16.5, 10.5), 4), ((16.5, 22.5), 4), ((5.95, 10.5), 0), ((6.05, 10.5), 1)])
def test_range_is_in_cubes_from_the_centre_of_the_base_and_diagonals_count_one(at, cubes):
    assert los(table(A, model("b", *at))).cubes == cubes


def test_range_is_the_difference_in_levels_when_that_is_greater():
    assert los(table(*on_a_pillar(9), model("b", 7.5, 10.5))).cubes == 3
    assert los(table(*on_a_pillar(9), B)).cubes == 4


@pytest.mark.parametrize(("height", "is_higher"), [(1.5, False), (2.7, False), (75 / 25.4, True), (3, True)])
def test_high_ground_is_a_higher_level_and_a_printed_storey_is_one(height, is_higher):
    assert ("high-ground" in los(table(*on_a_pillar(height), B)).effects) is is_higher


def test_a_ruling_says_when_our_reading_of_a_level_or_an_eye_decided_it():
    def cites_a_reading(*things):
        return any("our reading" in reason for reason in los(table(*things)).reasons)

    assert (cites_a_reading(*on_a_pillar(75 / 25.4), B), cites_a_reading(*on_a_pillar(3), B)) == (True, False)
    assert (cites_a_reading(A, B, wall(1.42, x=5.5)), cites_a_reading(A, B, wall(3))) == (True, False)


def test_sight_runs_from_the_eye_so_it_can_be_one_way():
    scene = table(A, B, wall(1.42, x=5.5))
    assert los(scene).blocked_by == ("wall",)
    assert los(scene, "a", "b").line[0] == pytest.approx((16.5, 10.5, 1.35))
    assert ayes(scene, "Seen by") == {"b"}
    assert los(table({**A, "eye": 1.5}, B, wall(1.42, x=5.5))).visible


def test_friends_and_enemies_block_by_their_bodies():
    giant = model("giant", 10.5, 10.5, base=2, height=3, team="red")
    assert los(table(A, B, giant)).blocked_by == ("giant",)
    assert los(table(A, B, {**giant, "body": 0.2})).visible


@pytest.mark.parametrize(
    ("things", "is_clear"),
    [
        ((), True),
        ((box("floor", (6, 6, 0.5), (16.5, 10.5)),), True),
        ((wall(3, 17.1),), True),
        ((wall(0.1, 15.8),), False),
        ((wall(0.1, 6),), True),
        ((wall(3, 10.5, "hiding"),), False),
        ((wall(3, 10.5, "area", "cover"),), True),
        ((model("c", 13.5, 11.1),), False),
        ((model("c", 13.5, 11.3),), True),
    ],
)
def test_a_clear_shot_needs_all_of_the_target_down_to_its_base(things, is_clear):
    ruling = los(table(A, B, *things))
    assert (ruling.visible, ruling.effects) == (True, ("clear-shot",) * is_clear)


def test_a_surface_above_the_eye_hides_the_base_on_it():
    assert los(table(A, model("b", 16.5, 10.5, 2), box("crate", (2, 2, 2), (16.5, 10.5)))).effects == ()


def test_a_friend_in_the_cube_of_the_target_is_friendly_fire():
    assert "friendly-fire" in los(table(A, B, model("friend", 17.4, 11.4, team="red"))).effects
    assert "friendly-fire" not in los(table(A, B, model("friend", 18.1, 11.4, team="red"))).effects
    assert "friendly-fire" not in los(table(A, B, model("foe", 17.4, 11.4))).effects


def test_a_model_with_an_enemy_in_its_cube_cannot_shoot():
    scene = table(A, B, model("c", 3.6, 11.4))
    assert "same-cube" in los(scene, "c").effects
    assert (los(scene).visible, los(scene).targetable) == (True, False)
    assert not placed(scene, "grenade", "C4").allowed


@pytest.mark.parametrize(
    ("windows", "are_parted"), [([], True), ([{"along": 1.5, "width": 0.5, "sill": 1, "height": 0.5}], False)]
)
def test_a_gapless_wall_parts_a_cube(windows, are_parted):
    partition = {"id": "partition", "wall": [[17.1, 9], [17.1, 12]], "height": 3, "thickness": 0.1, "openings": windows}
    scene = table(A, B, partition, model("friend", 17.7, 10.5, team="red"))
    assert ("friendly-fire" not in los(scene).effects) is los(scene, "a", "b").targetable is are_parted


def test_crouching_helps_shooter_and_target_and_changes_no_volume():
    ruling = los(table({**A, "status": ["crouched"]}, {**B, "status": ["crouched"]}, wall(1.3, 15.5)))
    assert ruling.effects == ("attacker-crouched", "target-crouched")


def test_a_pinned_model_lies_flat_only_by_house_rule():
    things = A, {**B, "status": ["pinned"]}, wall(1, 15.5)
    ruling, housed = los(table(*things)), los(table(*things, house_rules={"pinned_models_lie_flat": True}))
    assert (ruling.visible, housed.visible) == (True, False)
    assert ruling.house_rules == housed.house_rules == ("pinned_models_lie_flat",)


def test_the_camouflage_ability_cancels_the_bonuses_of_the_shooter_while_shields_are_full():
    hidden = {**B, "keywords": ["active-camouflage"], "stats": {"shields": 2}}
    assert los(table(*on_a_pillar(3), hidden)).effects == ()
    exposed = {**hidden, "status": ["shields-depleted"]}
    assert los(table(*on_a_pillar(3), exposed)).effects == ("clear-shot", "high-ground")


def test_the_camouflage_item_stops_the_sight_of_enemies():
    scene = table(A, {**B, "status": ["camouflaged"]}, model("c", 16.5, 4.5))
    assert (los(scene).visible, los(scene).proved, los(scene, "b", "c").visible) == (False, True, True)
    assert los(scene, "a", "b").visible


def test_a_threat_sensor_lifts_the_need_for_sight_for_the_whole_team():
    scene = table(A, B, wall(3), model("scout", 1.5, 1.5, team="red", status=["threat-sensor"]))
    assert (los(scene).visible, los(scene).targetable, los(scene, "a", "b").targetable) == (False, True, False)


def test_a_shroud_fills_its_cube_and_blocks_sight_into_out_of_and_through_it():
    scene = table(A, B, SHROUD, model("inside", 9.1, 11.9))
    assert (
        los(scene).blocked_by == los(scene, "inside").blocked_by == los(scene, "a", "inside").blocked_by == ("shroud",)
    )
    assert (los(scene, "D4").visible, los(scene, "E4").visible) == (True, False)


def test_a_model_in_a_shroud_sees_no_other_cube_of_it():
    scene = table(A, box("shroud", (6, 3, 3), (6, 10.5), "shroud"))
    assert (los(scene, "B4").visible, los(scene, "C4").visible) == (True, False)


def test_an_explosive_needs_sight_of_the_cube_and_not_of_anyone_in_it():
    scene = table(A, B, wall(1.6, 14.5))
    assert (los(scene).visible, placed(scene, "explosive", "F4").allowed) == (False, True)
    assert caught(placed(scene, "explosive", "b")) == {"b": ()}
    assert not placed(table(A, B, wall(3, 14.5)), "explosive", "F4").allowed


@pytest.mark.parametrize(("roofs", "allowed"), [((), True), ((roof(4.5),), False), ((roof(13.5),), False)])
def test_a_grenade_without_sight_needs_open_sky_over_both_ends(roofs, allowed):
    assert placed(table(A, wall(4), *roofs), "grenade", "E4").allowed is allowed


def test_a_grenade_in_sight_may_go_under_a_roof_and_flies_three_cubes():
    assert placed(table(A, roof(13.5)), "grenade", "E4").allowed
    assert not placed(table(A), "grenade", "F4").allowed


@pytest.mark.parametrize(("cube", "reached"), [("E4", 18), ("E4:2", 27), ("A1", 8)])
def test_a_blast_reaches_every_adjacent_cube_on_the_board(cube, reached):
    assert len(set(placed(table(A), "explosive-blast", cube).cubes)) == reached


def test_a_blast_catches_the_neighbours():
    scene = table(A, B, model("far", 19.5, 10.5), model("hit", 13.5, 9.6))
    assert caught(placed(scene, "explosive-blast", "E4")) == {"hit": (), "b": ("blast",)}


def test_weapon_range_is_listed_in_cubes():
    scene = table({**A, "weapons": [{"name": "Rifle", "range": 4}]}, B, model("far", 19.5, 10.5))
    assert ayes(scene, "In range") == {"b"}


def test_the_grid_labels_every_cube_and_rises_where_terrain_does():
    grid = grid_of(referee_of(table(A, box("container", (3, 3, 75 / 25.4), (7.5, 10.5)))))
    assert (len(grid.labels), grid.levels, grid.labels[0], grid.labels[-1]) == (65, 2, "A1", "H8")
    assert tuple(grid.centres[grid.labels.index("C4:2")]) == (7.5, 10.5, 3)
    assert len(grid.lines) == 2 * 2 * 8 * 9 + 9 * 9 + 8


def test_a_cube_off_the_board_is_refused_and_the_id_of_a_model_wins_over_a_cube():
    scene = table(A, model("C4", 22.5, 10.5))
    assert los(scene, "C4").cubes == 6
    with pytest.raises(tabletop.SceneError, match="A1 to H8"):
        los(scene, "J2")
