"""The questions and the log are in the players' words."""

import pytest

from tabletop import SceneError
from tabletop.games import RULESETS

from ..tables import A, B, table
from .duels import STATS, anyone, attack_in, duel, under_way

STAR, FIRST, SECOND, BREACH, HALO = STATS


def test_the_log_gives_an_attacks_numbers_and_then_its_rules():
    game = under_way(duel(FIRST, b={"stats": {"health": 3}})).choose("activate", "a").choose("attack", "a", "none", {})
    said = "a attacks b with the Gun: firepower 2, damage 1, attack 6, defence 3; b cannot be pinned down."
    assert said in game.lines


@pytest.mark.parametrize(
    ("rules", "mode", "keywords", "traits", "words"),
    [
        (STAR, "fire", ["plasma shielding"], [], "b's shielding halves its wounds"),
        (FIRST, "opposed", [], ["double impact"], "an even roll does 1 more damage, b opposes with 1d10"),
        (SECOND, "attack", ["big"], ["poison"], "a wound also stuns, a stun wounds b instead"),
        (BREACH, "attack", ["dodge"], ["moderate rend"], "rend from hit level 2, b may dodge"),
        (HALO, "shoot", ["stoic"], ["knockback"], "a hit knocks back, b cannot be pinned"),
    ],
)
def test_a_rule_that_is_on_or_off_is_told_in_words(rules, mode, keywords, traits, words):
    attack = attack_in(duel(rules, b={"keywords": keywords}, gun={"traits": traits}), mode)
    assert attack.summary.partition("; ")[2].startswith(words)


@pytest.mark.parametrize(("typed", "inches"), [(5, 5), ("4,5", 4.5), ('6"', 6), ("127mm", 5), ("3 1/2 in", 3.5)])
def test_a_length_that_is_asked_for_may_have_a_unit(typed, inches):
    game = under_way(table(A, B))
    assert game.choose("run", "a", typed).question.allowance == pytest.approx(2 * inches)
    assert anyone(game.choose("change-a-stat", "a", "move", typed), "a").stats == {"move": inches}


@pytest.mark.parametrize(
    ("stat", "typed", "words"), [("move", "-1", "negative"), ("move", "5 yd", "unit"), ("health", "5mm", "health")]
)
def test_a_stat_that_makes_no_sense_is_refused(stat, typed, words):
    with pytest.raises(SceneError, match=words):
        under_way(table(A, B)).choose("change-a-stat", "a", stat, typed)


def test_an_item_is_offered_by_name_unless_it_is_face_down():
    items = [{"kind": "item", "name": "Thruster", "at": "C4", "face_down": is_down} for is_down in (False, True)]
    game = under_way(duel(HALO, marker=items)).choose("activate", "a").choose("advance", "a", "C4")
    assert [each.label for each in game.question.choices[:2]] == ["Thruster in C4", "Face-down item in C4"]


@pytest.mark.parametrize("rules", [FIRST, SECOND])
def test_the_status_that_an_attack_gives_is_one_that_a_player_can_set(rules):
    states = {state for outcome in attack_in(duel(rules)).chance.odds() for state in outcome.target.states}
    assert states == {RULESETS[rules].sight.statuses[0]}
