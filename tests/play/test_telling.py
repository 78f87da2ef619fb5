"""What players read of a game: names, buttons, cards and the story of an action."""

from dataclasses import replace

import pytest

import tabletop
from tabletop import bundled
from tabletop.app.form_choices import teams_on_offer
from tabletop.app.game.usual_offers import offer_needing, offers_for, opening_offer, usual_offer
from tabletop.explain.story import outcome_of, rolls_in, scene_at
from tabletop.explain.unit_card import card_of
from tabletop.files.rosters.catalogue import factions_of
from tabletop.games import RULESETS
from tabletop.planning.ready_made import ready_made
from tabletop.play.naming import namer_for
from tabletop.play.phases import description_of
from tabletop.play.usual_answers import aimed_at, odds_by_answer
from tabletop.rules.costing import objections_to
from tabletop.rules.turns.events import Moved
from tabletop.scene import LogEntry
from tests.app.gaming import reds_turn, skirmish, under_way
from tests.play.players import BOOKS, PROFILES
from tests.play.test_opponent import SOLDIER, begun, with_turn
from tests.tables import B, box, model, table


def activated(rules):
    game = reds_turn(skirmish(rules).moved("blue-1", (10.5, 7.5)))
    return game.attempt(opening.option) if (opening := opening_offer(game, "red-1")) else game


def after_a_shot(game):
    game = aimed_at(game.attempt(offer_needing(game, "red-1", "model").option), "blue-1")
    while game.question:
        game = game.answer() if game.question.default is not None else game.play(game.options()[0])
    return game


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("red-stolen-mech's gun hits b.", "Stolen Mech's gun hits b."),
        ("alpha is an alpha.", "The Boss is an alpha."),
        ("ox is on the roof.", "Big Ox is on the roof."),
        ("red-stolen-mech-2 waits.", "red-stolen-mech-2 waits."),
    ],
)
def test_names_take_the_place_of_whole_ids(text, read):
    scene = table(model("red-stolen-mech", 5, 5, name="Stolen Mech"), model("alpha", 9, 9, name="The Boss"), B)
    scene = scene.with_everyone(
        [*scene.models, *table(model("ox", 1, 1, name="Big Ox"), model("on", 3, 1, name="Onna")).models]
    )
    assert namer_for(scene)(text) == read


@pytest.mark.parametrize("rules", BOOKS)
def test_every_faction_has_a_ready_made_force_that_is_legal(rules):
    for faction in factions_of(RULESETS[rules].schema):
        roster = ready_made(rules, faction.name)
        assert roster.members, faction.name
        assert not [*objections_to(roster, RULESETS[rules].costing)]


@pytest.mark.parametrize("name", bundled.maps())
def test_every_button_of_a_turn_says_what_it_does(name):
    game = under_way(tabletop.load(name))
    opening = next(filter(None, (opening_offer(game, each.id) for each in game.scene.models)), None)
    offers = [*game.offers, *(game.attempt(opening.option).offers if opening else ())]
    assert not [each.text for each in offers if not description_of(each, RULESETS[game.scene.rules].turns)]


@pytest.mark.parametrize("rules", BOOKS)
def test_the_dice_of_a_shot_say_what_they_needed_and_the_log_how_it_came_out(rules):
    game = after_a_shot(activated(rules))
    rolls = [*rolls_in(game.scene, game.action.table.events)]
    assert any(each.words.removeprefix(f"{sum(each.faces)} in all") for each in rolls)
    outcome = outcome_of(game.log[-1])
    assert outcome
    assert " attacks " not in outcome


def test_a_name_that_starts_like_an_outcome_is_not_taken_for_one():
    lines = "The left wing activates.", "The left wing moves to (3, 4).", "The left wing is done."
    assert outcome_of(LogEntry(1, "red", "move", lines)) == lines[1]


@pytest.mark.parametrize(("rules", "is_summed"), [("star-breach", True), ("xenotactics-2", False)])
def test_only_dice_that_are_added_up_show_a_sum(rules, is_summed):
    game = after_a_shot(activated(rules))
    handfuls = [each for each in rolls_in(game.scene, game.action.table.events) if len(each.faces) > 1]
    assert {"in all" in each.words for each in handfuls} == {is_summed}


def test_a_model_walks_its_route_at_an_even_pace():
    scene, walk = table(model("a", 2, 2), B), Moved("a", ((2, 2, 0), (5, 2, 0), (5, 3, 0)))
    assert [scene_at(scene, walk, share).model("a").at for share in (0.5, 1)] == [(4, 2, 0), (5, 3, 0)]


def test_a_card_gives_wounds_weapons_and_a_line_for_each_rule():
    scene = skirmish("breachstorm")
    card = card_of(scene, replace(scene.model("red-1"), wounds=2))
    assert card.stats[0].startswith("health 20")
    assert [name for name, _ in card.weapons] == ["Gun"]
    assert card.rules
    assert all(text for _, text in card.rules)


def test_with_no_actions_left_enter_ends_the_activation_and_spends_no_command_die():
    game = activated("halo-flashpoint")
    die = next(each for each in game.counters if "advance" in each.name and "red" in each)
    game = game.with_counter(die, 1)
    for _ in ("Advance", "Shoot"):
        game = game.attempt(usual_offer(game, "red-1").option)
        while game.question:
            game = game.play(game.options()[0])
    assert any(each.is_scarce and not each.why_not for each in offers_for(game, "red-1"))
    assert usual_offer(game, "red-1").text == "End activation"


def test_teams_keep_their_order_whoever_is_on_the_table():
    red, blue = model("r", 5, 5, team="red"), model("b", 9, 9, team="blue")
    assert {tuple(teams_on_offer(table(*models))) for models in ((red,), (blue,), (blue, red))} == {("red", "blue")}


def test_a_reaction_shows_its_own_odds_and_not_those_of_another_model():
    gun = {"stats": PROFILES["xenotactics-2"][0]["stats"], "weapons": [{"name": "Rifle", "firepower": 2, "damage": 1}]}
    three = model("a", 9, 2, team="red", **gun), model("b", 4, 22, **gun), model("c", 14, 22, **gun)
    game = with_turn(begun(table(*three, rules="xenotactics-2", board={"size": [24, 24]})), "red")
    game = game.choose("activate", "a").choose("move", "a", (9, 4, 0))
    for reactor in "bc":
        assert f"How does {reactor} react" in game.question.text
        assert {answer: odds.attacker for answer, odds in odds_by_answer(game).items()} == {"attack": reactor}
        game = game.answer("attack")


def test_a_player_reads_the_risk_of_a_turnover_and_why_an_activation_ended():
    stats = PROFILES["xenotactics-2"][0]["stats"]
    things = box("mud", (4, 2, 0.1), (9, 9), "difficult"), model("a", 9, 2, team="red", stats=stats)
    wall = box("wall", (24, 0.5, 9), (12, 16))
    scene = table(*things, wall, model("b", 4, 22, stats=stats), rules="xenotactics-2", board={"size": [24, 24]})
    game = with_turn(begun(scene), "red").choose("activate", "a").choose("move", "a", (9, 4, 0))
    assert "turnover" not in game.prompt.text
    game = game.choose("move", "a", (9, 6, 0))
    assert "the chance of a turnover is 16%" in game.prompt.text
    assert any("Difficult terrain ends a's activation" in line for line in game.choose("move", "a", (9, 9, 0)).lines)


@pytest.mark.parametrize(("height", "words"), [(0, "(20.0, 20.0)."), (2, '(20.0, 20.0) and 2.0" up.')])
def test_the_log_tells_a_roof_from_the_ground(height, words):
    roofs = [box("hut", (4, 4, height), (20, 20))] if height else []
    pair = model("a", 4, 4, team="red", **SOLDIER), model("b", 4, 30, **SOLDIER)
    game = begun(table(*pair, *roofs)).choose("put-anywhere", "a").answer((20, 20, height))
    assert game.log[-1].lines[0].endswith(words)
