import operator
from collections import Counter

import pytest

from tabletop.dice import Pool, SeededDice, certain, exploding, total

from .enumeration import Scripted, enumerated


def test_two_dice_make_seven_one_time_in_six():
    assert total("", 2, 6).odds()[7] == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    "chance",
    [
        Pool.of("", 4, 6),
        Pool.of("", 0, 6),
        Pool.of("", -2, 6),
        Pool.of("", 3, 10, lambda face: face % 3),
        Pool.of("", 3, 4).rerolling(2, up_to=2),
        total("", 1, 4).then(lambda count: total("", count, 3)),
        total("", 1, 3).beside(total("", 1, 4), operator.sub).repeated(2, max, 0),
        certain(2).repeated(3, operator.add, 0),
    ],
)
def test_odds_are_what_every_possible_roll_gives(chance):
    assert chance.odds() == pytest.approx(dict(enumerated(chance)))


@pytest.mark.parametrize(("count", "needs", "rerolls"), [(1, 4, 0), (2, 3, 0), (2, 3, 1), (2, 9, 0)])
def test_exploding_dice_agree_with_enumeration_as_far_as_it_goes(count, needs, rerolls):
    chance = exploding("", count, 4, needs, explodes_on=4, rerolls=rerolls)
    exact, counted = chance.odds(), enumerated(chance, most_dice=9)
    assert [exact.get(successes, 0) for successes in range(6)] == pytest.approx([counted[each] for each in range(6)])


def test_an_exploding_die_loses_nothing_to_a_cut_off():
    odds = exploding("", 20, 8, 4, explodes_on=7).odds()
    assert sum(odds.values()) == pytest.approx(1, abs=1e-13)
    assert sum(count * chance for count, chance in odds.items()) == pytest.approx(20 * (5 / 8) / (1 - 2 / 8))


def test_each_explosion_counts_and_adds_a_die():
    assert exploding("", 3, 8, 5, explodes_on=8).roll(Scripted(8, 2, 5, 8, 1)) == 3


def test_going_back_repeats_the_same_faces():
    dice = SeededDice(7)
    dice.throw("", 3, 6)
    assert dice.throw("", 5, 10) == SeededDice(7, thrown=3).throw("", 5, 10) != SeededDice(8, thrown=3).throw("", 5, 10)


def test_seeded_dice_are_fair_and_independent():
    faces = SeededDice(1).throw("", 72_000, 6)
    pairs = Counter(zip(faces[::2], faces[1::2], strict=True))
    # The chi-squared of 35 degrees of freedom passes 66.6 once in a thousand.
    assert len(pairs) == 36
    assert sum((count - 1000) ** 2 / 1000 for count in pairs.values()) < 66.6
