"""Starting a game, playing the computer, and what the table shows of it, in a real window."""

from dataclasses import replace

import pytest

import tabletop
from tabletop.games.halo_flashpoint.command_dice import EXTRA_DIE
from tabletop.play.players import computers_in, with_computers
from tabletop.render.label_layout import LabelLayout
from tabletop.render.marks import Label
from tests.app.gaming import answer, catch_up, game_of, reds_turn, skirmish
from tests.app.test_playing import in_the_first_round
from tests.play.players import BOOKS, PROFILES
from tests.tables import A, B, model, table
from tests.test_label_layout import are_apart


def against_the_computer(player, first="red"):
    in_the_first_round(player)
    game = game_of(player).choose("give-the-turn", None, first) if first != "red" else game_of(player)
    player.sit_down_at(with_computers(game.scene, {"blue": "normal"}))
    player.press("g")


def controller_of(player):
    return player.app.tool.controller


def go_down(player):
    player.click("red-1")
    player.use("Down")


def test_another_book_is_played_against_the_computer_with_a_ready_made_force(player):
    player.sit_down_at(tabletop.load("refinery"))
    player.use("Play a game", "Breachstorm")
    player.wait_for(lambda: "Start the game" in player.screen.captions)
    player.settle()
    player.use("##red's force", "Ready-made", "Start the game")
    player.wait_for(lambda: player.app.scene.game)
    scene = player.app.scene
    assert (scene.rules, computers_in(scene.game)) == ("breachstorm", {"blue": "normal"})
    assert all(each.id.startswith("red-") and each.cost for each in scene.everyone if each.team == "red")


def test_missing_stats_are_named_before_the_game_starts(player):
    player.sit_down_at(table(A, B))
    player.use("Play a game", "Start the game")
    player.wait_for(lambda: "Start anyway" in player.screen.captions)
    assert player.reads("a lacks its move")
    assert player.app.scene.game is None


def test_the_computer_says_why_and_undo_goes_back_to_the_players_last_choice(player):
    against_the_computer(player)
    before = player.app.scene
    go_down(player)
    catch_up(player)
    while question := game_of(player).question:
        answer(player, question)
        catch_up(player)
    assert any(entry.team == "blue" for entry in game_of(player).log[len(before.log) :])
    assert controller_of(player).computer.last
    player.press("ctrl+z")
    assert game_of(player).team == "red"
    assert not controller_of(player).is_waiting
    assert len(player.app.scene.log) < len(before.log) + 2


def test_a_paused_computer_leaves_its_turn_to_the_player(player):
    against_the_computer(player)
    player.press("p")
    go_down(player)
    game = game_of(player)
    assert game.team == "blue"
    assert player.reads("The computer is paused")
    player.press("p")
    player.wait_for(lambda: game_of(player) is not game)


def test_if_the_computer_fails_the_game_is_kept_and_the_player_may_go_on(player, monkeypatch):
    monkeypatch.setattr("tabletop.app.game.computer.advice_for", lambda *_: 1 / 0)
    monkeypatch.setattr("tabletop.app.game.computer._log.disabled", True)
    against_the_computer(player)
    go_down(player)
    player.wait_for(lambda: player.reads("The computer could not choose (ZeroDivisionError"))
    assert game_of(player).log[-1].action == "red-1: Down"
    player.click("blue-1")
    player.use("Down")
    assert game_of(player).log[-1].action == "blue-1: Down"


def test_a_hint_can_be_taken(player):
    in_the_first_round(player)
    before = game_of(player)
    player.press("k")
    player.wait_for(lambda: player.reads("Hint: "))
    player.use("Do that")
    assert game_of(player) is not before


@pytest.mark.parametrize("rules", BOOKS)
def test_a_move_and_a_shot_are_three_inputs(player, rules):
    scene = skirmish(rules)
    if rules.startswith("xenotactics"):  # or it would be shot at as it moves
        scene = scene.with_models(*(replace(each, weapons=()) for each in scene.models if each.team == "blue"))
    player.sit_down_at(reds_turn(scene.moved("blue-1", (10.5, 10.5))).scene)
    player.press("g")
    player.drag("red-1", (10.5, 4.5, 0), midway=lambda: catch_up(player))
    catch_up(player)
    while (question := game_of(player).question) and question.team == "blue":
        answer(player, question)
    player.click("blue-1")
    while (question := game_of(player).question).team != "red":
        answer(player, question)
    assert question.kind == "attack"
    assert (question.attack.attacker, question.attack.target) == ("red-1", "blue-1")
    assert game_of(player).shown.model("red-1").at[1] == pytest.approx(4.5, abs=0.5)


def test_a_command_die_is_a_button_with_the_roll(player):
    game = reds_turn(skirmish("halo-flashpoint").moved("blue-1", (10.5, 7.5)))
    for counter in (each for each in game.counters if each.name == EXTRA_DIE):
        game = game.with_counter(counter, int(counter.owner == "red"))
    player.sit_down_at(game.scene)
    player.press("g")
    player.click("red-1")
    player.click("blue-1")
    dice = game_of(player).question.attack.figures["dice"]
    player.use("Add a command die")
    assert game_of(player).question.attack.figures["dice"] == dice + 1
    assert "Add a command die" not in player.screen.captions


def test_a_move_is_labelled_with_names_and_leaves_no_line_behind(player):
    scene = skirmish("breachstorm")
    player.sit_down_at(reds_turn(scene.with_models(replace(scene.model("blue-1"), name="Big Ox"))).scene)
    player.press("g")
    labels = []

    def read_the_labels():
        catch_up(player)
        labels.extend(each.text for each in player.app.tool.marks() if isinstance(each, Label))

    player.drag("red-1", (10.5, 4.5, 0), midway=read_the_labels)
    catch_up(player)
    assert any(each.startswith("Big Ox") for each in labels)
    assert "moves to" in game_of(player).lines[-1]
    assert not controller_of(player).declared


def test_no_label_lies_under_the_score(player, monkeypatch):
    placed, place = {}, LabelLayout.place

    def watched(layout, *label):
        placed[label] = place(layout, *label)
        return placed[label]

    monkeypatch.setattr(LabelLayout, "place", watched)
    player.sit_down_at(reds_turn(tabletop.load("cargo-deck")).scene)
    player.press("g")
    placed.clear()
    player.click("anvil")
    score = player.app.covered[0]
    assert not all(are_apart(score, place(LabelLayout((1280, 720), [], []), *label)) for label in placed)
    assert all(are_apart(score, each) for each in placed.values())


def test_going_down_shows_the_odds_either_way(player):
    in_the_first_round(player)
    player.click("red-1")
    player.click("blue-1")
    assert "down" in game_of(player).question.text.lower()
    assert player.reads("Yes: ")
    assert player.reads("No: ")


def test_a_key_skips_an_animation(player, monkeypatch):
    from tests.app.player import xdotool

    monkeypatch.setattr("tabletop.app.game.storyteller.seconds_for", lambda _: 1000.0)
    in_the_first_round(player)
    player.drag("red-1", (10.5, 5, 0), midway=lambda: catch_up(player))
    catch_up(player)
    controller, game = controller_of(player), game_of(player)
    player.app.settings = replace(player.app.settings, animations=True)
    controller.play(game.back())
    controller.go_on(game)
    assert controller.story.scene().model("red-1").at[1] < 2
    player.window.wake()
    player.wait_for(lambda: not controller.story.is_fresh)
    xdotool("key", "F9")
    player.wait_for(lambda: controller.story.scene() is None)
    assert game_of(player).shown == game.shown


def test_the_game_ends_on_a_summary_and_can_be_played_again(player):
    in_the_first_round(player)
    game = game_of(player)
    while not game.result:
        game = game.play(game.options()[-1])
    player.sit_down_at(game.scene)
    player.press("g")
    assert player.reads("Red: ")
    assert player.reads("Lost ")
    player.use("Play again")
    assert not game_of(player).result


def test_a_click_on_an_enemy_aims_a_grenade_to_catch_him(player):
    thrower = model("red-1", 10.5, 1.5, team="red", **PROFILES["breachstorm"][2])
    scene = skirmish("breachstorm").moved("blue-1", (10.5, 7))
    scene = scene.with_models(*table(thrower, rules="breachstorm").models)
    player.sit_down_at(reds_turn(scene).scene)
    player.press("g")
    player.click("red-1")
    player.click("blue-1")
    catch_up(player)
    question = game_of(player).question
    assert (question.attack.attacker, question.attack.target) == ("red-1", "blue-1")


def test_a_model_caught_in_a_blast_is_given_no_odds_of_a_roll_that_is_over(player):
    game = reds_turn(skirmish("xenotactics-2").moved("blue-1", (10.5, 10)).moved("blue-2", (11.8, 10)))
    player.sit_down_at(game.choose("switch-dice").scene)
    player.press("g")
    player.click("red-2")
    player.click("blue-1")
    while (question := game_of(player).question).kind != "roll":
        if question.kind == "dice":
            player.type(" ".join(["2" if question.team == "red" else "9"] * question.dice[0]) + "\n")
        else:
            answer(player, question)
    assert question.attack.target == "blue-2"
    assert player.reads("no odds are given")
    assert not player.reads("to kill")
