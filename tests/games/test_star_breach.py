"""Star Breach's ordinary ruling. "a" stands at (6, 18) and "b" at (18, 18): 1" bases, 1.5" tall."""

import math

import pytest

from tests.rules.asking import los
from tests.tables import A, B, box, model, table


def wall(height, x=12, id="wall", *traits):
    """Right across the line from a to b."""
    return box(id, (0.5, 10, height), (x, 18), *traits)


def smoke(x):
    return {"id": "smoke", "cylinder": [4, 6], "at": [x, 18], "traits": ["smoke"]}


def on_a_tower(height):
    return box("tower", (1, 1, height), (6, 18)), model("a", 6, 18, height)


def test_open_ground_gives_a_clear_line_and_nothing_else():
    ruling = los(table(A, B))
    assert (ruling.visible, ruling.proved, ruling.targetable, ruling.exposure) == (True, True, True, 1)
    assert ruling.effects == ruling.blocked_by == ruling.warnings == ruling.house_rules == ()
    assert ruling.close_call is None


def test_a_wall_taller_than_both_is_full_cover():
    ruling = los(table(A, B, wall(1.55), box("bystander", (1, 1, 5), (12, 30))))
    assert (ruling.visible, ruling.proved, ruling.targetable, ruling.line) == (False, True, False, None)
    assert (ruling.blocked_by, ruling.exposure, ruling.effects) == (("wall",), 0, ())
    assert "Full Cover" in ruling.reasons[0]


def test_the_top_of_a_head_is_enough():
    assert los(table(A, B, wall(1.45))).visible


def test_the_edge_of_a_base_is_enough():
    assert los(table(A, B, box("wall", (0.5, 10, 4), (12, 13.45)))).visible
    assert not los(table(A, B, box("wall", (0.5, 10, 4), (12, 13.55)))).visible


def test_each_wall_that_hides_the_target_alone_is_named():
    assert los(table(A, B, wall(3, 10, "first"), wall(3, 14, "second"))).blocked_by == ("first", "second")


def test_walls_that_hide_it_only_together_are_both_named():
    halves = box("left", (1, 5, 3), (12, 15.5)), box("right", (1, 5, 3), (12, 20.5))
    assert set(los(table(A, B, *halves)).blocked_by) == {"left", "right"}


@pytest.mark.parametrize("trait", ["low", "hill", "destructible", "cover"])
def test_every_body_blocks_by_its_true_shape(trait):
    assert not los(table(A, B, wall(2, 12, "wall", trait))).visible
    assert los(table(A, B, wall(1, 12, "wall", trait))).visible


def test_exposure_is_the_share_of_the_outline_seen():
    assert los(table(A, B, wall(0.75, x=17.2))).exposure == pytest.approx(0.55, abs=0.06)


def test_a_waist_high_wall_gives_partial_cover():
    ruling = los(table(A, B, wall(0.8, x=17)))
    assert (ruling.effects, ruling.in_cover, ruling.covered_by) == (("partial-cover",), True, ("wall",))


def test_hidden_feet_are_not_cover():
    ruling = los(table(A, B, wall(0.25, x=17.2)))
    assert ruling.exposure < 1
    assert ruling.effects == ()


def test_a_hidden_rim_is_not_cover_since_the_body_is_narrower_than_the_base():
    post = box("post", (0.2, 2, 3), (17.3, 19.33))
    assert los(table(A, B, post)).effects == ()
    assert los(table(A, {**B, "body": 1}, post)).effects == ("partial-cover",)


def test_a_wall_behind_the_target_is_not_cover():
    assert los(table(A, B, wall(3, x=18.75))).effects == ()


def test_a_mech_never_gets_partial_cover():
    ruling = los(table(A, {**B, "keywords": ["mech"]}, wall(0.8, x=17)))
    assert ruling.effects == ()
    assert "Mechs" in ruling.reasons[-1]


def test_another_model_gives_partial_cover_but_never_full():
    things = A, B, model("giant", 12, 18, base=3, height=4)
    ruling = los(table(*things))
    assert (ruling.visible, ruling.effects, ruling.covered_by) == (True, ("partial-cover",), ("giant",))
    assert ruling.house_rules == ("models_give_full_cover",)
    housed = los(table(*things, house_rules={"models_give_full_cover": True}))
    assert (housed.blocked_by, housed.house_rules) == (("giant",), ("models_give_full_cover",))


def test_the_shooter_leans_round_its_own_corner():
    things = A, B, box("corner", (0.5, 4, 3), (6.8, 16.1))
    assert los(table(*things)).effects == ()
    housed = los(table(*things, house_rules={"cover_judged_from": "head"}))
    assert (housed.effects, housed.house_rules) == (("partial-cover",), ("cover_judged_from",))


@pytest.mark.parametrize(("x", "covered"), [(18, True), (12, True), (21, False)])
def test_a_wood_gives_partial_cover_in_it_and_behind_it(x, covered):
    ruling = los(table(A, B, box("wood", (4, 8, 4), (x, 18), "hiding")))
    assert (ruling.visible, ruling.in_cover) == (True, covered)


@pytest.mark.parametrize(("x", "covered"), [(18, True), (12, False)])
def test_an_area_with_cover_covers_only_those_in_it(x, covered):
    assert los(table(A, B, box("scrub", (4, 8, 4), (x, 18), "area", "cover"))).in_cover is covered


def test_smoke_between_blocks_like_a_wall():
    ruling = los(table(A, B, smoke(12)))
    assert ruling.blocked_by == ("smoke",)
    assert "Smoke" in ruling.reasons[-1]


def test_a_target_in_smoke_is_seen_in_partial_cover_and_sees_out():
    scene = table(A, B, smoke(16))
    assert los(scene).effects == ("partial-cover",)
    assert (los(scene, "a", "b").visible, los(scene, "a", "b").effects) == (True, ())


def test_touching_smoke_is_not_standing_in_it():
    assert not los(table(A, B, smoke(15.5))).visible


def test_a_shot_passes_over_smoke():
    assert los(table(*on_a_tower(14), B, smoke(10))).visible


@pytest.mark.parametrize(("height", "effects"), [(2.5, ()), (3, ("high-ground",))])
def test_high_ground_is_three_inches_up(height, effects):
    scene = table(*on_a_tower(height), B)
    assert (los(scene).effects, los(scene).warnings) == (effects, ())
    assert "high-ground" not in los(scene, "a", "b").effects


def test_a_printed_storey_just_misses_high_ground():
    things = *on_a_tower(75 / 25.4), B
    ruling, housed = los(table(*things)), los(table(*things, house_rules={"short_storeys_count": True}))
    assert (ruling.effects, housed.effects, housed.warnings) == ((), ("high-ground",), ())
    assert '0.047"' in ruling.warnings[0]
    assert ruling.house_rules == housed.house_rules == ("short_storeys_count",)


def test_distance_is_base_to_base_through_the_air():
    assert los(table(A, B)).distance == pytest.approx(11)
    assert los(table(*on_a_tower(4), B)).distance == pytest.approx(math.hypot(11, 4))
    assert los(table(A, {**B, "base": [3, 1], "base_shape": "oval"})).distance == pytest.approx(10, abs=1e-5)


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ((model("a", 6, 18, 0), B, box("crate", (1, 1, 1), (6.8, 18))), "a overlaps crate"),
        ((A, model("b", 6.5, 18)), "bases of a and b overlap"),
        ((model("a", 6, 18, 2), B), "nothing under its base"),
        ((A, model("b", 35.8, 18)), "b is not wholly on the board"),
    ],
)
def test_a_model_that_could_not_stand_there_gets_a_warning(things, words):
    (warning,) = los(table(*things)).warnings
    assert words in warning


def test_touching_a_wall_or_a_base_is_no_cause_for_warning():
    assert los(table(A, model("b", 7, 18), wall(3, x=5.25))).warnings == ()


@pytest.mark.parametrize(("height", "visible"), [(1.47, True), (1.53, False)])
def test_a_wall_about_as_tall_as_the_models_is_a_close_call(height, visible):
    ruling = los(table(A, B, wall(height)), accuracy=0.125)
    assert (ruling.visible, ruling.close_call) == (visible, True)
    assert set(ruling.remeasure) == {"the height of a", "the height of b", "the height of wall"}


def test_a_corner_that_just_hides_is_a_close_call_on_positions():
    ruling = los(table(A, B, box("wall", (0.5, 10, 4), (12, 13.53))), accuracy="3mm")
    assert set(ruling.remeasure) == {"the position of a", "the position of b", "the position of wall"}


@pytest.mark.parametrize("height", [0.5, 3])
def test_a_plain_case_is_no_close_call(height):
    ruling = los(table(A, B, wall(height)), accuracy=0.125)
    assert (ruling.close_call, ruling.remeasure) == (False, ())


def test_a_rim_on_the_edge_of_smoke_is_a_close_call():
    assert "the position of b" in los(table(A, B, smoke(15.55)), accuracy=0.125).remeasure
