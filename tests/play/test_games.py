"""Whole games, and what must hold after any run of actions."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop
from tabletop import SceneError, bundled
from tabletop.files.drafts import all_drafts, discard_draft
from tabletop.play.counters import Counter
from tabletop.play.game import Game
from tabletop.play.log import at_start
from tests.play.players import replayed

from ..tables import A, B, model, table
from .duels import anyone, by_default, counter, duel, under_way
from .players import BOOKS, Player, battlefield, played


@cache
def whole_game(rules):
    return played(battlefield(rules), seed=2)


@pytest.mark.parametrize("rules", BOOKS)
def test_a_seeded_game_runs_from_deployment_to_a_winner(rules):
    steps = whole_game(rules)
    end = steps[-1]
    assert not steps[0].scene.models
    assert "deployment" in [step.prompt.phase for step in steps]
    assert end.prompt.text == f"{end.state.winners[0]} wins."
    assert any(model.wounds or model.off_table for step in steps[len(steps) // 2 :] for model in step.scene.everyone)
    assert not end.offers
    assert not any(entry.forced for entry in end.log)


@pytest.mark.parametrize("rules", BOOKS)
def test_a_saved_game_replays_step_by_step(rules, tmp_path):
    steps = whole_game(rules)
    tabletop.save(steps[-1].scene, tmp_path / "game.tabletop")
    loaded = Game.resume(tabletop.load(tmp_path / "game.tabletop"))
    assert [game.scene for game in replayed(loaded)] == [game.scene for game in steps]


def meddled(rules, seed, actions):
    """A game in which the players also change whatever they like."""
    player, game = Player(seed), Game.start(battlefield(rules), seed)
    for _ in range(actions):
        if player.random.random() < 0.1:
            game = game.with_counter(player.random.choice(game.counters), player.random.randrange(4))
        elif game.state.is_over or player.random.random() < 0.15:
            game = player.force(game, player.random.choice((*game.overrides, *game.offers)))
        else:
            game = player.act(game, may_force=True)
    return game


@given(st.sampled_from(BOOKS), st.integers(0, 10**6), st.integers(1, 45))
def test_undoing_everything_gives_the_start_and_saving_loses_nothing(tmp_path_factory, rules, seed, actions):
    game, path = meddled(rules, seed, actions), tmp_path_factory.mktemp("games") / "game.toml"
    tabletop.save(game.scene, path)
    loaded = Game.resume(tabletop.load(path))
    assert loaded.scene == game.scene
    assert at_start(loaded.scene) == Game.start(battlefield(rules), seed).scene
    assert replayed(loaded)[actions].scene == game.scene


@pytest.mark.parametrize("name", bundled.maps())
def test_every_bundled_map_can_be_played(name):
    steps = played(tabletop.load(name), seed=1, actions=12)
    assert at_start(steps[-1].scene) == steps[0].scene


def test_undoing_does_not_roll_again():
    game = under_way(duel("star-breach")).choose("switch-dice")
    fired = by_default(game.choose("fire", "a"))
    assert any("2d6" in line for line in fired.lines)
    assert by_default(replayed(fired)[-2].choose("fire", "a")).scene == fired.scene == replayed(fired)[-1].scene


def test_a_forbidden_action_says_why_and_can_be_forced():
    game = under_way(duel("star-breach")).choose("run", "a", [4.5, 22])
    assert (game.question.kind, game.question.text) == ("force", 'The move costs 11.5", and a has 10".')
    assert game.answer(False).question.kind == "path"
    forced = game.answer(True)
    assert (anyone(forced, "a").at, forced.log[-1].forced) == ((4.5, 22, 0), True)
    assert forced.lines[0].startswith("Forced: The move costs")


def test_an_attack_asks_for_what_is_missing():
    game = under_way(table(A, B)).choose("fire", "a", False)
    assert game.question.text == "What is b's health?"
    game = game.answer(9)
    with pytest.raises(SceneError, match="give a's initiative"):
        game.answer({})
    game = game.answer({each.key: 2 for each in game.question.attack.missing}).answer("6 6").answer("3, 3")
    assert (anyone(game, "b").wounds, anyone(game, "b").stats) == (6, {"health": 9})


@pytest.mark.parametrize("faces", ["1", "1 2 3", "0 1", "7 1", "one two", 1.5, {}])
def test_typed_dice_must_be_possible(faces):
    game = under_way(duel("star-breach")).choose("fire", "a", False, {})
    with pytest.raises(SceneError, match="Roll 2d6"):
        game.answer(faces)


def test_any_counter_can_be_edited_or_made():
    game = under_way(duel("breachstorm"))
    for each in (*game.counters, Counter("team", "red", "intel"), Counter("model", "a", "fury")):
        assert counter(game.with_counter(each, 3), each.owner, each.name).value == 3


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (lambda: table(A), "two teams"),
        (lambda: table(A, B, allies=["red", "blue"]), "enemies"),
        (lambda: table(A, B, model("c", 1, 1, team="green"), rules="breachstorm"), "up to 2 teams"),
        (lambda: table(A, B, judged_under="breachstorm"), "are for star-breach"),
    ],
)
def test_a_table_that_cannot_be_played_says_why(scene, message):
    with pytest.raises(SceneError, match=message):
        Game.start(scene())


def test_saving_a_game_keeps_comments_and_a_model_in_the_tray_is_out_of_sight(tmp_path):
    path = tmp_path / "game.toml"
    tabletop.save(duel("star-breach"), path)
    path.write_text(path.read_text().replace('id = "a"', 'id = "a" # the hero'))
    game = under_way(tabletop.load(path)).choose("take-off-the-table", "a", "reserve")
    for _ in range(2):
        tabletop.save(game.scene, path)
        game = Game.resume(tabletop.load(path))
    assert (path.read_text().count("# the hero"), path.read_text().count("[game]")) == (1, 1)
    with pytest.raises(SceneError, match=r"'a' is off the table \(reserve\)"):
        tabletop.line_of_sight(game.scene, "b", "a")


@given(st.sampled_from(BOOKS), st.data())
def test_a_damaged_game_loads_or_names_the_cause(tmp_path_factory, rules, data):
    path = tmp_path_factory.mktemp("games") / "game.toml"
    tabletop.save(whole_game(rules)[:15][-1].scene, path)
    lines = path.read_text().splitlines()
    at = data.draw(st.integers(lines.index("[game]"), len(lines) - 1))
    lines[at] = lines[at].partition("=")[0] + data.draw(st.sampled_from(["", "= -1", '= "x"', "= [1]", "= {}", "= []"]))
    path.write_text("\n".join(lines))
    try:
        shown = [(game.prompt, game.offers, game.scores) for game in replayed(Game.resume(tabletop.load(path)))]
    except SceneError as error:
        shown = "game.toml" in str(error)
    assert shown


_PLAYS_UNTIL_KILLED = """
from tabletop.files.drafts import Draft, Note, new_draft, write_draft
from tabletop.play.game import Game
from tests.play.players import Player, battlefield
game, player, autosave = Game.start(battlefield("halo-flashpoint"), 2), Player(2), new_draft()
while True:
    game = player.act(game)
    write_draft(Draft(game.scene, Note()), autosave)
    print(len(game.log), flush=True)
"""


def test_a_killed_process_loses_at_most_the_action_under_way(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_DATA", str(tmp_path))
    root = Path(__file__).parents[2]
    command = [sys.executable, "-c", _PLAYS_UNTIL_KILLED]
    with subprocess.Popen(command, cwd=root, env=os.environ, stdout=subprocess.PIPE, text=True) as process:
        reported = [process.stdout.readline() for _ in range(15)]
        process.kill()
        finished = int([*reported, *process.stdout][-1])
    (path,) = all_drafts()
    recovered = Game.resume(tabletop.load(path))
    assert len(recovered.log) >= finished >= 15
    assert recovered.scene == whole_game("halo-flashpoint")[len(recovered.log)].scene
    discard_draft(path)
    assert not all_drafts()
