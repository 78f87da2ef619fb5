"""Wounds and position count the same in odds, routes and play."""

import pytest

from tabletop import attack_odds, find_route
from tests.tables import box, model, table

GUNNER = {
    "stats": {"move": 5, "attack": 7, "defence": 0, "quality": 6, "health": 9},
    "weapons": [{"name": "Gun", "firepower": 1, "damage": 1}],
}


def chance_of_a_hit(rules, *things):
    return attack_odds(table(*things, rules=rules), "a", "b", mode="opposed").to_dict()["chances"]["hit"]


def by_counting(answers):
    """One die that succeeds on 1 to 7, against the chance of each opposing success. Only a higher one cancels it."""
    return sum(0.1 * (1 - sum(chance for face, chance in answers.items() if face > ours)) for ours in range(1, 8))


def test_a_damaged_model_that_strikes_back_fails_on_low_rolls():
    hit = chance_of_a_hit("xenotactics-0.9", model("a", 6, 18, **GUNNER), model("b", 18, 18, wounds=5, **GUNNER))
    assert hit == pytest.approx(by_counting(dict.fromkeys((5, 6, 7), 0.1)))


def test_a_model_that_strikes_back_from_high_ground_re_rolls_a_failure():
    things = box("tower", (1, 1, 3), (18, 18)), model("a", 6, 18, **GUNNER), model("b", 18, 18, 3, **GUNNER)
    assert chance_of_a_hit("xenotactics-2", *things) == pytest.approx(by_counting(dict.fromkeys(range(1, 8), 0.13)))


@pytest.mark.parametrize(("wounds", "keywords", "allowance"), [(0, [], 5), (7, [], 3), (6, ["mech"], 3)])
def test_the_walking_wounded_have_a_shorter_route(wounds, keywords, allowance):
    scene = table(model("a", 6, 18, wounds=wounds, keywords=keywords, stats={"move": 5, "health": 10}))
    assert find_route(scene, "a", (10, 18)).to_dict()["allowance"] == allowance
