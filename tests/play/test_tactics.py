"""The computer knows the few things about each game that a player learns first."""

import math
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
import shapely

import tabletop
from tabletop.games import ruleset_of
from tabletop.games.halo_flashpoint.command_dice import EXTRA_DIE
from tabletop.games.xenotactics import keywords
from tabletop.opponent.advice import advice_for
from tabletop.opponent.judge import Judge
from tabletop.opponent.levels import LEVELS
from tabletop.opponent.might import might_of_all
from tabletop.opponent.prizes import places_for
from tabletop.play.game import Game
from tabletop.rules.turns import Table
from tests.play.players import PROFILES
from tests.play.test_opponent import SOLDIER, action_of, begun, with_turn
from tests.tables import box, model, table

TROOPER = PROFILES["xenotactics-2"][0] | {"weapons": [{"name": "Rifle", "firepower": 2, "damage": 1}]}
OFFICER, _, INFANTRY = PROFILES["breachstorm"]
SPARTAN = PROFILES["halo-flashpoint"][1]
GUNS = SOLDIER["weapons"]
SCREEN = box("screen", (36, 0.5, 9), (18, 18))


def reds_turn(*things, rules, side=36):
    return with_turn(begun(table(*things, rules=rules, board={"size": [side, side]})), "red")


def table_of(game):
    return Table(ruleset_of(game.scene), game.shown)


def changed(game, id, **fields):
    return Game(game.scene.with_models(replace(game.scene.model(id), **fields)))


def actions_until(game, is_done):
    first = len(game.log)
    while game.team and not is_done(game):
        game = action_of(game)
    return [entry.action for entry in game.log[first:]]


@pytest.mark.parametrize(("spent", "is_watched"), [*product([1, 2, 3], [False, True])])
def test_the_chance_of_a_turnover_is_that_of_counting_every_throw(spent, is_watched):
    pair = model("a", 4, 4, team="red", **TROOPER), model("b", 4, 30, **TROOPER)
    game = reds_turn(*pair, rules="xenotactics-2").choose("activate", "a")
    now = table_of(game)
    now.set_counter("a", keywords.POINTS_SPENT, spent)
    now.remember(keywords.WATCHERS, ["b"] * is_watched)
    throws = [*product(range(1, 11), repeat=spent + 1)]
    turnovers = sum(sum(it > 6 or (is_watched and it < theirs <= 6) for it in ours) >= 2 for theirs, *ours in throws)
    assert ruleset_of(game.scene).turns.chance_of_a_turnover(now) == pytest.approx(turnovers / len(throws))


def test_the_first_to_activate_risks_no_turnover_and_the_last_may():
    reds = [model(f"red-{number}", 6 * number, 2, team="red", **TROOPER) for number in (1, 2, 3)]
    game = reds_turn(*reds, model("b", 30, 46, **TROOPER), SCREEN, rules="xenotactics-0.9", side=48)
    moves = [each for each in actions_until(game, lambda it: it.state.turn != "red") if "Move" in each]
    first, _, last = Counter(moves).values()
    assert first == 1 < last


def test_a_pinned_model_tries_to_stand():
    reds = model("a", 4, 4, team="red", **TROOPER), model("c", 9, 4, team="red", **TROOPER)
    game = changed(
        reds_turn(*reds, model("b", 4, 30, **TROOPER), SCREEN, rules="xenotactics-0.9"), "a", status=("pinned",)
    )
    assert "Stand up" in tabletop.advise(game.choose("activate", "a"))["text"]


def test_a_model_counts_for_the_root_of_its_firepower_and_of_its_health():
    gun = TROOPER | {"weapons": [{"name": "Rifle", "firepower": 1, "damage": 1}]}
    kinds = {"plain": gun, "tough": gun | {"stats": gun["stats"] | {"health": 4 * gun["stats"]["health"]}}}
    kinds["unarmed"] = gun | {"weapons": []}
    reds = [model(id, 4 * number, 2, team="red", **kind) for number, (id, kind) in enumerate(kinds.items(), 1)]
    mights = might_of_all(table(*reds, model("b", 4, 30, **gun), rules="xenotactics-2"))
    assert mights["tough"] == pytest.approx(2 * mights["plain"])
    assert mights["unarmed"] < mights["plain"]


def test_it_does_not_fear_a_grenade_that_is_thrown_nor_a_soldier_who_can_hardly_aim():
    grenade = {"name": "Frag", "range": 12, "attacks": 2, "damage": 6, "traits": ["grenade"]}
    pair = model("a", 4, 4, team="red", **SOLDIER), model("b", 4, 12, **SOLDIER | {"weapons": [*GUNS, grenade]})
    game = reds_turn(*pair, rules="star-breach")

    def danger(**fields):
        now = table_of(changed(game, "b", at=(4.0, 12.0, 0.0), **fields))
        return Judge(now, "red", LEVELS["normal"]).matchups.of(now["b"], now["a"]).best

    thrown = {"Frag used": 1}
    assert danger() > danger(counters=thrown) > danger(counters=thrown, wounds=SOLDIER["stats"]["health"] - 1) > 0


def test_the_best_gun_in_star_breach_waits_for_its_friends():
    feeble = SOLDIER | {"weapons": [{"name": "Pea-shooter", "range": 24, "attacks": 1, "damage": 0}]}
    reds = model("best", 8, 2, team="red", **SOLDIER), model("least", 12, 2, team="red", **feeble)
    game = changed(reds_turn(*reds, model("b", 10, 34, **SOLDIER), rules="star-breach"), "b", at=(10.0, 12.0, 0.0))
    assert tabletop.advise(game)["model"] == "least"


def test_an_officer_commands_a_unit_that_has_a_shot():
    reds = model("chief", 4, 4, team="red", **OFFICER), model("c", 4, 10, team="red", **INFANTRY)
    game = reds_turn(*reds, model("b", 4, 24, **OFFICER), rules="breachstorm").choose("activate", "chief")
    assert "chief: Command" in actions_until(game, lambda it: not it.state.active)


def test_two_guns_that_are_too_near_to_fire_step_apart():
    game = reds_turn(model("a", 9, 9, team="red", **INFANTRY), model("b", 9, 28, **INFANTRY), rules="breachstorm")
    game = changed(game, "b", at=(9.0, 10.6, 0.0)).choose("activate", "a")
    assert math.dist(action_of(game).scene.model("a").at, (9, 10.6, 0)) > 2.2


@pytest.mark.parametrize(("level", "first"), [("normal", "light"), ("hard", "heavy")])
def test_the_lesser_gun_goes_first_to_strip_the_shields_unless_the_level_seizes_its_shots(level, first):
    guns = ({"name": "Gun", "range": 8, "ap": ap} for ap in (3, 0))
    reds = [
        model(id, x, 1.5, team="red", **SPARTAN | {"weapons": [gun]})
        for id, x, gun in zip(["heavy", "light"], (7.5, 13.5), guns, strict=True)
    ]
    target = model("b", 10.5, 22.5, **SPARTAN | {"stats": SPARTAN["stats"] | {"armour": 3, "shields": 2}})
    assert tabletop.advise(reds_turn(*reds, target, rules="halo-flashpoint", side=24), level)["model"] == first


def test_of_two_in_one_quarter_the_one_at_its_edge_leaves_for_the_next():
    reds = model("a", 30, 8, team="red", **TROOPER), model("c", 34, 14, team="red", **TROOPER)
    now = table_of(reds_turn(*reds, model("b", 4, 30, **TROOPER), SCREEN, rules="xenotactics-2"))
    stands_on = {id: places_for(now, now[id])[0].shape.contains(shapely.Point(now[id].at[:2])) for id in "ac"}
    assert stands_on == {"a": False, "c": True}


@pytest.mark.parametrize(
    ("level", "objectives", "moves"), [("normal", 1, False), ("hard", 1, True), ("hard", 0, False)]
)
def test_only_hard_moves_a_model_that_the_table_came_with_and_only_for_an_objective(level, objectives, moves):
    pair = model("a", 22.5, 1.5, team="red", **SPARTAN), model("b", 22.5, 22.5, **SPARTAN)
    markers = [{"kind": "objective", "at": "B4"}] * objectives
    game = tabletop.start_game(table(*pair, rules="halo-flashpoint", board={"size": [24, 24]}, marker=markers), 1)
    while not game.state.round:
        game = game.play(tabletop.advise(game, level))
    assert (game.scene.model("a").at != (22.5, 1.5, 0)) == moves


def test_it_keeps_a_command_die_from_a_shot_that_can_hardly_hurt():
    weak = SPARTAN | {"weapons": [{"name": "Gun", "range": 8, "ap": 0}]}
    tough = SPARTAN | {"stats": SPARTAN["stats"] | {"armour": 6, "shields": 0}}
    pair = model("a", 10.5, 1.5, team="red", **weak), model("b", 10.5, 22.5, **tough)
    now = table_of(reds_turn(*pair, rules="halo-flashpoint", side=24))
    now.set_tally("red", EXTRA_DIE, 0)
    now.set_tally("blue", EXTRA_DIE, 1)
    game = Game(now.result).choose("activate", "a").choose("shoot", "a")
    assert (game.team, "command die" in game.question.text) == ("blue", True)
    assert tabletop.advise(game)["value"] is False


def ratings(game, level, *places):
    now = table_of(game)
    return Judge(now, "red", LEVELS[level]).positions(now["a"]).rate([*places])


@pytest.mark.parametrize(
    ("rules", "profile", "level", "keeps_company"),
    [
        ("breachstorm", INFANTRY, "hard", True),
        ("breachstorm", INFANTRY, "normal", False),
        ("xenotactics-2", TROOPER, "hard", False),  # its quarters must be held
    ],
)
def test_hard_keeps_its_models_together_unless_they_have_places_to_take(rules, profile, level, keeps_company):
    reds = model("a", 18, 4, team="red", **profile), model("c", 8, 4, team="red", **profile)
    game = reds_turn(*reds, model("b", 18, 34, **profile), SCREEN, rules=rules)
    beside, near, far = ratings(game, level, (10, 4, 0), (14, 4, 0), (22, 4, 0))
    assert (near.company > far.company) == keeps_company
    assert beside.company < near.company


@pytest.mark.parametrize(
    ("rules", "profile", "waits"), [("xenotactics-2", TROOPER, True), ("breachstorm", INFANTRY, False)]
)
def test_hard_waits_for_the_enemy_only_where_moving_draws_fire(rules, profile, waits):
    game = reds_turn(model("a", 18, 2, team="red", **profile), model("b", 18, 34, **profile), rules=rules)

    def wish_to_close(level):
        here, nearer = ratings(game, level, (18, 2, 0), (18, 6, 0))
        return nearer.closing - here.closing

    assert 0 < wish_to_close("hard") <= wish_to_close("normal")
    assert (wish_to_close("hard") < wish_to_close("normal")) == waits


@pytest.mark.parametrize("has_a_gun", [True, False])
def test_hard_fears_a_charge_less_from_a_model_that_has_a_gun(has_a_gun):
    weapons = [{"name": "Axe", "range": 0, "ap": 3}, *[{"name": "Gun", "range": 4, "ap": 0}] * has_a_gun]
    brawler = SPARTAN | {"weapons": weapons, "stats": SPARTAN["stats"] | {"fight": 2, "ranged": 7}}
    pair = model("a", 10.5, 1.5, team="red", **SPARTAN), model("b", 10.5, 7.5, **brawler)
    game = reds_turn(*pair, rules="halo-flashpoint", side=24)
    hard, normal = (ratings(game, level, (10.5, 1.5, 0))[0].danger for level in ("hard", "normal"))
    assert 0 < hard <= normal
    assert (hard < normal) == has_a_gun


def test_it_says_why_it_commands():
    reds = model("boss", 4, 4, team="red", **OFFICER), model("a", 8, 4, team="red", name="Jo", **INFANTRY)
    game = reds_turn(*reds, model("b", 8, 34, **INFANTRY), rules="breachstorm").choose("activate", "boss")
    advice = advice_for(game, LEVELS["normal"])
    assert (advice.option["action"], advice.why) == ("command", "It gives Jo actions to use now.")


def test_it_says_why_it_mends():
    game = reds_turn(
        model("a", 4, 4, team="red", name="Jo", **SOLDIER), model("b", 4, 30, **SOLDIER), SCREEN, rules="star-breach"
    )
    advice = advice_for(changed(game, "a", wounds=SOLDIER["stats"]["health"] - 1), LEVELS["normal"])
    assert (advice.option["action"], advice.why) == ("mend", "It hopes that Jo recovers.")
