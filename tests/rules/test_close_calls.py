"""All that a slip of the tape could change is announced, and nothing is where every limit is far off."""

import pytest

from tabletop.explain.verdict import cautions_of, figures_of
from tabletop.games import RULESETS
from tests.random_tables import SLIP, unannounced_flips
from tests.rules.asking import los
from tests.tables import A, B, box, model, table

CARBINE = {"weapons": [{"name": "Carbine", "range": 18}]}


def doubts(*things, **keys):
    ruling = los(table(*things, **keys), accuracy=SLIP)
    return {doubt.fact: set(map(str, doubt.measurements)) for doubt in ruling.doubts}


def test_a_kerb_that_nearly_gives_cover_is_a_close_call_though_sight_is_not():
    ruling = los(table(A, B, box("kerb", (0.5, 6, 0.26), (17.25, 18))), accuracy=SLIP)
    assert (ruling.effects, ruling.close_call, ruling.to_dict()["uncertain"]) == ((), False, ["partial-cover"])
    (caution,) = cautions_of(ruling)
    assert "could add 'partial cover'. Measure again: the height of kerb" in caution


@pytest.mark.parametrize(("height", "expected"), [(3.05, {"high-ground": {"the height of block"}}), (4, {})])
def test_a_roof_takes_the_model_on_it_up_and_down(height, expected):
    assert doubts(model("a", 9.4, 18, height), model("b", 22, 18), box("block", (4, 4, height), (8, 18))) == expected


@pytest.mark.parametrize(("z", "is_close"), [(3.1, True), (3.2, False)])
def test_a_floor_half_way_up_a_piece_is_out_by_the_whole_slip(z, is_close):
    tower = {"id": "tower", "wall": [[8, 14], [8, 22]], "thickness": 1, "height": 12}
    tower["openings"] = [{"along": 4, "width": 3, "sill": z, "height": 3}]
    expected = {"high-ground": {"the height of the floor under a"}} if is_close else {}
    assert doubts(model("a", 8, 18, z), B, tower) == expected


def test_a_model_on_nothing_has_only_its_own_word_for_its_height():
    assert doubts(model("a", 6, 18, 2.9), B) == {"high-ground": {"the height of the floor under a"}}


@pytest.mark.parametrize(("gap", "fact"), [(18.03, "range"), (17.9, "range"), (9.1, "half range"), (13.5, None)])
def test_range_is_uncertain_near_a_limit_whichever_way_the_line_runs(gap, fact):
    step = (gap + 1) / 2**0.5
    ruling = los(table(model("a", 6, 6, **CARBINE), model("b", 6 + step, 6 + step)), accuracy=SLIP)
    assert ruling.uncertain == ("range",) * bool(fact)
    assert [doubt.fact for doubt in ruling.doubts] == [fact] * bool(fact)


def test_a_flanker_far_from_the_line_is_measured_again_and_so_is_what_nearly_hides_it():
    things = A, B, model("c", 30, 18, team="red"), box("wall", (0.5, 8, 1.95), (24, 18))
    assert doubts(*things, rules="xenotactics-2") == {"flanked": {"the height of wall"}}


def test_a_third_unit_at_the_edge_of_its_engagement_zone():
    found = doubts(A, B, model("c", 18, 20.05, team="red"), rules="breachstorm")
    assert found == {"target-engaged": {"the position of b", "the position of c"}}


def test_a_friend_at_the_edge_of_the_targets_cube():
    things = model("a", 4.5, 16.5), model("b", 16.5, 15.6), model("c", 16.5, 18.05, team="red")
    assert doubts(*things, rules="halo-flashpoint") == {"friendly-fire": {"the position of c"}}


def test_a_shot_that_a_slip_would_forbid_is_a_close_call():
    ghost = model("b", 14.95, 18, keywords=["invisibility"])
    assert set(doubts(A, ghost, rules="xenotactics-2")) == {"targetable"}


@pytest.mark.parametrize("rules", RULESETS)
def test_nothing_is_uncertain_in_the_open(rules):
    scene = table(model("a", 4.5, 16.5), model("b", 16.5, 16.5), box("far", (2, 2, 2), (10, 6)), rules=rules)
    assert (los(scene, accuracy=SLIP).uncertain, los(scene).uncertain) == ((), None)


@pytest.mark.parametrize("rules", RULESETS)
def test_every_slip_that_changes_a_ruling_on_a_random_table_was_announced(rules):
    flips, missed = zip(*(unannounced_flips(seed, rules) for seed in (4, 6, 11)), strict=True)
    assert not any(missed)
    assert set().union(*flips) - {"visible", "range"}


def test_a_near_miss_of_the_range_is_not_rounded_away():
    assert 'out of range by 0.03"' in figures_of(los(table(model("a", 6, 18, **CARBINE), model("b", 25.03, 18))))
