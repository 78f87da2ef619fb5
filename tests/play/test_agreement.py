"""A route, a survey and the game being played give the same answer."""

import pytest

import tabletop
from tests.rules.asking import answers
from tests.tables import box, table

from .duels import STATS, anyone, by_default, counter, duel, soldier, under_way

STAR, FIRST, SECOND, BREACH, HALO = STATS
NO_ITEMS = {"marker": [{"kind": "item", "at": [22, 22]}]}


@pytest.mark.parametrize("landing", [3, 0.1], ids=["two falls", "one past a narrow ledge"])
def test_every_fall_of_a_route_is_suffered(landing):
    steps = box("top", (4, 4, 8), (4, 10)), box("ledge", (4 + 2 * landing, 4 + 2 * landing, 4), (4, 10))
    scene = table(*steps, soldier(STAR, "a", 5, 10, 8, stats={"health": 20}), soldier(STAR, "b", 30, 30))
    assert tabletop.find_route(scene, "a", (11, 10), "run").damage == 8
    assert anyone(under_way(scene).choose("run", "a", [11, 10]), "a").wounds == 8


@pytest.mark.parametrize(("keywords", "damage"), [([], 2), (["flying"], 0)])
def test_a_flying_model_that_steps_off_a_roof_is_unhurt(keywords, damage):
    scene = duel(SECOND, box("tower", (2, 2, 6), (4.5, 10.5)), a={"keywords": keywords})
    assert tabletop.find_route(scene, "a", (7, 10.5)).damage == damage
    game = under_way(scene).choose("activate", "a").choose("move", "a", [7, 10.5], "none")
    assert bool(game.question and game.question.attack) == bool(damage)


@pytest.mark.parametrize(("height", "dice"), [(4.6, 0), (6, 3), (18, 5)])
def test_a_fall_is_counted_in_levels(height, dice):
    scene = duel(HALO, box("tower", (3, 3, height), (4.5, 10.5)), **NO_ITEMS)
    route = tabletop.find_route(scene, "a", "C4")
    assert (f"against {dice} dice" in " ".join(route.reasons)) == ("fall" in route.effects) == bool(dice)
    game = under_way(scene).choose("activate", "a").choose("advance", "a", "C4")
    assert (game.question.attack.figures["dice"] if game.question else 0) == dice


@pytest.mark.parametrize(
    ("rules", "status", "action", "allowance"), [(BREACH, "suppression", "move", 2), (HALO, "thruster", "advance", 2)]
)
def test_a_status_changes_the_allowance(rules, status, action, allowance):
    scene = duel(rules, a={"status": [status]})
    assert tabletop.find_route(scene, "a", (4.5, 12)).allowance == allowance
    assert under_way(scene).choose("activate", "a").choose(action, "a").question.allowance == allowance


@pytest.mark.parametrize(("wounds", "can"), [(0, True), (5, False)])
def test_the_walking_wounded_cannot_assault_as_far(wounds, can):
    assert answers(duel(STAR, a={"wounds": wounds}), "Could assault")["b"].yes is can


@pytest.mark.parametrize(("x", "is_too_near"), [(9.5, True), (9.49, False)])
def test_a_shock_entry_needs_more_than_three_inches(x, is_too_near):
    arrived = table(soldier(SECOND, "a", x, 10, keywords=["shock-entry"]), soldier(SECOND, "b", 13.5, 10), rules=SECOND)
    assert answers(arrived, "Forbid a shock entry")["b"].yes is is_too_near
    game = under_way(arrived).choose("take-off-the-table", "a", "reserve").choose("activate", "a")
    assert (game.choose("enter", "a", [x, 10]).question.kind == "force") is is_too_near


def test_no_rounds_or_winning_score_means_no_limit():
    game = under_way(duel(STAR)).choose("switch-dice")
    game = game.with_counter(counter(game, "", "rounds"), 0)
    for _ in range(2):
        game = by_default(game.choose("down", game.offers[0].model))
    assert (game.state.is_over, game.state.round) == (False, 2)

    game = under_way(duel(BREACH))
    game = game.with_counter(counter(game, "", "winning score"), 0)
    game = game.with_counter(counter(game, "red", "victory points"), 1)
    for id in "ab":
        game = game.choose("activate", id).choose("end-activation", id)
    assert not game.choose("end-round").state.is_over
