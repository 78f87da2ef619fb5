"""Games played in a real window."""

import subprocess
import sys
from dataclasses import replace

import pytest

import tabletop
from tabletop.app.autosaver import Autosaver
from tabletop.app.game.tool import PlayTool
from tabletop.app.recovery import offer_recovery
from tabletop.files.drafts import all_drafts
from tabletop.play.game import Game
from tabletop.scene.terrain import Terrain
from tests.app.gaming import answer, catch_up, game_of, play_a_round, skirmish, start_between_friends
from tests.app.test_files import drop
from tests.play.players import BOOKS, replayed
from tests.tables import A, B, table

STAR = "star-breach"
OTHER_WINDOW = """
import time, tabletop
from tabletop.app.autosaver import Autosaver
from tabletop.files.drafts import Draft, Note, all_drafts

spare = Autosaver(None)
spare.keep(Draft(tabletop.start_game(tabletop.load("refinery")).scene, Note()))
while not all_drafts():
    time.sleep(0.01)
input("Playing\\n")
"""


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("tabletop.play.game.secrets.randbelow", lambda _: 3)


def in_the_first_round(player, scene=None):
    """With red to play."""
    game = Game.start(scene or skirmish(STAR), 3).choose("begin").choose("finish-deploying").choose("finish-deploying")
    player.sit_down_at(game.choose("give-the-turn", None, "red").scene)
    player.press("g")


def up_to_the_roll(player):
    player.click("red-1")
    player.click("blue-1")
    for _ in range(5):
        if game_of(player).question.kind != "attack":
            player.press("Return")
    assert game_of(player).question.kind == "attack", game_of(player).question


@pytest.mark.parametrize("rules", BOOKS)
def test_a_full_round_is_played_with_the_mouse_against_the_computer(player, rules):
    scene = skirmish(rules)
    player.sit_down_at(scene)
    player.use("Play a game", "Start the game")
    player.wait_for(lambda: player.app.scene.game)
    play_a_round(player)
    game = game_of(player)
    lines = [line for entry in game.log for line in entry.lines]
    assert game.state.round == 2 or game.state.is_over
    assert any(line.startswith("red") and " moves to " in line for line in lines)
    assert any(entry.action.startswith("blue-") for entry in game.log)
    assert any(" attacks " in line for line in lines)
    assert not any(entry.forced for entry in game.log)
    assert replayed(game)[0].scene.models == scene.models


def test_the_odds_follow_a_drag_in_the_ordinary_panel(player):
    scene = skirmish("breachstorm")
    player.sit_down_at(scene)
    player.click("red-1")
    player.click("blue-2")
    assert player.reads("No attack: blue-2 is")

    def look():
        odds = tabletop.attack_odds(player.app.scene, "red-1", "blue-2")
        assert odds.allowed
        assert player.reads(f"{odds.expected:.2f} wounds on average")
        assert player.reads("the Gun's accuracy")

    player.drag("red-1", (14, 8, 0), midway=look)


def test_missing_stats_are_a_quiet_line_and_an_attack_asks_for_them(player):
    player.sit_down_at(table(A, B))
    player.click("a")
    player.click("b")
    assert player.reads("No odds: a has no weapons")
    in_the_first_round(player, table(A, B))
    player.click("a")
    player.click("b")
    player.press("Return")
    assert player.reads("What is b's health?")
    player.type("9\n")
    assert player.reads("The attack needs")
    for missing in game_of(player).question.attack.missing:
        player.use(f"##{missing.key}")
        player.type("3\n")
    player.use("Roll")
    assert game_of(player).log[-1].action == "a: Fire"


def test_a_move_that_is_too_long_says_why_and_can_be_forced(player):
    in_the_first_round(player)

    def look():
        catch_up(player)
        assert player.reads('of 5": too far')

    player.drag("red-1", (10.5, 10, 0), midway=look)
    catch_up(player)
    assert player.reads('and red-1 has 5"')
    player.use("Do it anyway", "No")
    assert game_of(player).log[-1].forced
    assert player.app.scene.model("red-1").at[:2] == pytest.approx((10.5, 10), abs=0.3)


def test_a_move_that_is_too_long_can_stop_short(player):
    in_the_first_round(player)
    player.drag("red-1", (10.5, 12, 0))
    catch_up(player)
    player.press("Return")
    catch_up(player)
    assert game_of(player).question.kind == "yes-no"
    assert player.app.scene.model("red-1").at[:2] == pytest.approx((10.5, 6.5), abs=0.5)


def test_a_slight_overshoot_stops_at_the_allowance(player):
    in_the_first_round(player)
    player.drag("red-1", (10.5, 7, 0))
    catch_up(player)
    assert game_of(player).question.kind == "yes-no"
    assert player.app.scene.model("red-1").at[1] == pytest.approx(6.5, abs=0.02)


def test_undoing_never_rolls_again_and_a_roll_can_be_changed(player):
    in_the_first_round(player)
    before = player.app.scene
    up_to_the_roll(player)
    player.press("ctrl+z")
    assert player.app.scene == before
    throws = []
    for _ in range(2):
        up_to_the_roll(player)
        player.use("##damage: the Rifle's damage")
        player.type("4\n")
        player.press("Return")
        throws.append(game_of(player).lines)
        player.press("ctrl+z")
    assert throws[0] == throws[1]
    assert "Edited: damage: the Rifle's damage is 4." in throws[0]
    player.press("ctrl+y")
    player.use("##roll 0 die 0")
    player.type("6 6\n")
    assert any("changed from" in line and line.endswith(": 6 6") for line in game_of(player).lines)
    assert len(game_of(player).log) == len(before.log) + 1


def test_real_dice_are_typed_in(player):
    in_the_first_round(player)
    player.use("Game", "Type in real dice")
    up_to_the_roll(player)
    player.press("Return")
    player.type("6 7\n")
    assert "from 1 to 6" in player.app.notice.text
    player.type("6 5\n")
    player.type("1 1\n")
    assert [line[-3:] for line in game_of(player).lines if "typed in" in line][:2] == ["6 5", "1 1"]


def test_counters_moves_by_hand_and_the_replay(player):
    in_the_first_round(player)
    player.use("Score", "+##red's victory points")
    assert player.reads("Red  1")
    player.press("v")
    player.drag("blue-1", (6, 12, 0))
    latest = player.app.scene
    assert latest.log[-1].action == "By hand: move blue-1"
    player.press("comma")
    assert player.app.scene.model("blue-1").at[1] == 16.5
    player.use("Start")
    assert player.reads(f"Action 0 of {len(latest.log)}")
    player.use("Latest")
    assert player.app.scene == latest


def test_a_game_is_autosaved_offered_again_saved_and_carried_on(player, tmp_path):
    in_the_first_round(player)
    player.click("red-1")
    player.use("Down")
    played, crashed = player.app.scene, player.app.document.autosaver
    crashed.close(is_wanted=True)
    crashed.close = lambda: None
    player.sit_down_at(table(A, B))
    offer_recovery(player.app)
    player.window.wake()
    player.settle()
    player.use("Carry on")
    player.wait_for(lambda: player.app.scene.game)
    assert player.app.scene == played
    player.press("ctrl+shift+s")
    player.type("ours\n")
    player.wait_for(lambda: not all_drafts())
    player.sit_down_at(table(A, B))
    drop(player, tmp_path / "ours.toml")
    player.wait_for(lambda: isinstance(player.app.tool, PlayTool))
    player.press("ctrl+z")
    assert player.app.scene.log == played.log[:-1]
    assert "down" not in player.app.scene.model("red-1").status


def test_a_game_is_offered_again_only_once_its_window_has_gone(player):
    player.sit_down_at(table(A, B))
    with subprocess.Popen([sys.executable, "-c", OTHER_WINDOW], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        (path,) = all_drafts()
        offer_recovery(player.app)
        assert player.app.dialog is None
        Autosaver(path).close()
        assert path.exists()
        other.kill()
    offer_recovery(player.app)
    player.window.wake()
    player.settle()
    player.use("Throw it away")
    assert not [*path.parent.iterdir()]


def test_terrain_is_drafted_on_an_empty_table(player):
    scene = skirmish("breachstorm")
    player.sit_down_at(replace(scene, terrain=Terrain()))
    start_between_friends(player)
    player.press("Return")
    player.use("Long low", "Turn left")
    player.point_at((3, 9, 0))
    catch_up(player)
    assert player.reads("from an edge")
    player.click((12, 9, 0))
    catch_up(player)
    (piece,) = player.app.scene.terrain
    assert (*piece.at[:2], piece.turn) == pytest.approx((12, 9, 15), abs=0.2)


def test_an_assault_takes_the_shortest_way_and_is_fought_out(player):
    in_the_first_round(player)
    player.app.commit("a head start", player.app.scene.moved("blue-1", (12, 8)))
    player.click("red-1")
    player.use("Assault")
    player.use("Take the shortest way")
    catch_up(player)
    while question := game_of(player).question:
        answer(player, question)
        catch_up(player)
    entry = game_of(player).log[-1]
    assert (entry.action, entry.forced) == ("red-1: Assault", False)
    assert any("red-1 moves to" in line for line in entry.lines)
    assert any("the round" in line.lower() for line in entry.lines)
