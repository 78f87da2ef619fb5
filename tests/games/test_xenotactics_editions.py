"""Where the editions of Xenotactics differ. "a" stands at (6, 18) and "b" at (18, 18), on 1" bases."""

import math
from functools import partial

import pytest

from tests.rules.asking import answers, ayes, caught, los, placed
from tests.tables import A, B, box, model, table

first, second = partial(table, rules="xenotactics-0.9"), partial(table, rules="xenotactics-2")
SCREEN = model("screen", 12, 18, base=1.2, height=0.5, team="red")
GUARD = model("guard", 18, 19, keywords=["bodyguard"])


def test_models_block_by_their_volume_in_the_second_edition_only():
    assert los(second(A, B, SCREEN)).blocked_by == ("screen",)
    ruling, housed = los(first(A, B, SCREEN)), los(first(A, B, SCREEN, house_rules={"models_block_sight": True}))
    assert (ruling.visible, housed.blocked_by) == (True, ("screen",))
    assert ruling.house_rules == housed.house_rules == ("models_block_sight",)


def test_the_first_edition_measures_the_shortest_unobstructed_line():
    """The bases are 2" long and 4" apart. A wall leaves only their far ends in sight of each other."""
    ends = [model(id, x, 18, base=[1, 4], base_shape="rectangle") for id, x in (("a", 6), ("b", 11))]
    ends[1]["at"][1] = 21
    things = *ends, box("wall", (0.02, 8, 3), (10.4, 18))
    ruling = los(first(*things))
    assert ruling.distance == pytest.approx(4)
    assert ruling.clear_distance == pytest.approx(4 * math.hypot(3.89, 2) / 3.89, abs=0.05)
    assert los(second(*things)).clear_distance is None


def test_the_clear_distance_is_the_distance_in_the_open_and_absent_when_hidden():
    assert los(first(A, B)).clear_distance == 11
    assert los(first(A, B, box("wall", (1, 8, 3), (12, 18)))).to_dict()["clear_distance"] is None


def test_spray_hits_everyone_between():
    others = model("between", 12, 18.9, team="red"), model("beside", 14, 19.1), model("behind", 20, 18)
    assert set(caught(placed(first(A, B, *others), "spray", "b"))) == {"between", "b"}


def test_the_second_edition_checks_cover_from_the_centre_of_a_blast():
    things = A, B, model("c", 18, 21), box("crate", (2, 0.5, 1), (18, 20.25))
    assert caught(placed(second(*things), "blast", "b")) == {"b": (), "c": ("cover",)}
    things = A, B, box("crate", (0.5, 2, 1), (17.25, 18))
    assert caught(placed(second(*things), "blast", "b")) == {"b": ()}
    assert caught(placed(first(*things), "blast", "b")) == {"b": ("cover",)}


def test_a_model_between_two_enemies_is_flanked_and_cannot_react():
    things = A, B, model("pincer", 30, 20, team="red")
    assert (los(second(*things)).effects, los(first(*things)).effects) == (("flanked",), ())
    assert "flanked" in answers(second(*things), "Could react")["b"].reason.sentence
    assert (ayes(second(*things), "Could react"), ayes(first(*things), "Could react")) == (set(), {"b"})


def test_an_unseen_enemy_does_not_flank():
    assert los(second(A, B, model("pincer", 30, 18, team="red"), box("wall", (1, 8, 3), (24, 18)))).effects == ()


@pytest.mark.parametrize(
    ("flanker", "rule", "setting"),
    [
        (model("pincer", 16, 21, team="red"), "flanking_needs", "either"),
        (model("pincer", 30, 20, team="red", status=["stunned"]), "stunned_models_flank", True),
    ],
)
def test_a_house_rule_can_make_flanking_easier(flanker, rule, setting):
    ruling, housed = los(second(A, B, flanker)), los(second(A, B, flanker, house_rules={rule: setting}))
    assert (ruling.effects, housed.effects) == ((), ("flanked",))
    assert ruling.house_rules == housed.house_rules == (rule,)


@pytest.mark.parametrize(
    ("status", "turn", "could_react"), [([], 0, True), (["reacted"], 0, False), (["reacted"], 90, True)]
)
def test_a_model_that_has_reacted_ignores_its_rear_arc(status, turn, could_react):
    things = A, {**B, "status": status, "turn": turn}
    assert answers(second(*things), "Could react")["b"].yes is could_react
    assert answers(first(*things), "Could react")["b"].yes
    assert los(second(*things), "a", "b").visible


def test_a_bodyguard_in_sight_shields_the_models_that_it_touches():
    assert (los(second(A, B, GUARD)).targetable, los(second(A, B, GUARD), "guard").targetable) == (False, True)
    assert los(second(A, B, {**GUARD, "at": [18, 19.1]})).targetable
    assert los(second(A, B, GUARD, box("wall", (0.2, 3, 3), (17.3, 19.9)))).targetable
    assert los(first(A, B, GUARD)).targetable


def test_a_stunned_model_loses_its_abilities_in_the_second_edition():
    assert los(second(A, B, {**GUARD, "status": ["stunned"]})).targetable
    ghost = {**B, "keywords": ["invisibility"], "status": ["stunned"]}
    assert (los(second(A, ghost)).targetable, los(first(A, ghost)).targetable) == (True, False)


def test_an_infiltrator_must_also_be_unseen():
    scene = second({**A, "keywords": ["infiltrator"]}, B, model("watcher", 6, 30), box("wall", (1, 8, 3), (12, 18)))
    assert ayes(scene, "Forbid infiltrating") == {"watcher"}
