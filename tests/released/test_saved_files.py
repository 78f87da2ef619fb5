"""Whatever a release saved opens, whole, in every later one. The files beside this test are never written again."""

import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import tabletop
from tabletop.files.kit import kit_piece, own_kit_folder
from tabletop.games import RULESETS
from tabletop.play.game import Game
from tabletop.play.log import at_start
from tabletop.scene.picture import straightened
from tabletop.scene.shapes import size_of
from tests.play.players import replayed
from tests.rosters import read_roster

FORMAT_1 = Path(__file__).with_name("format-1")
# The actions played, and the round and the team whose turn it is.
GAMES = {
    "star-breach": (14, 2, "blue"),
    "xenotactics-0.9": (12, 1, "red"),
    "xenotactics-2": (14, 2, "blue"),
    "breachstorm": (14, 1, "red"),
    "halo-flashpoint": (14, 1, "red"),
}


@pytest.mark.parametrize("name", ["table.toml", "table.tabletop"])
def test_a_table_opens_with_all_that_is_on_it(name):
    scene = tabletop.load(FORMAT_1 / name)
    assert [type(piece.shape).__name__ for piece in scene.terrain] == ["Box", "Cylinder", "Outline", "Wall", "Mesh"]
    assert [model.id for model in scene.models] == ["sarge", "Zoë", "bike"]
    assert (len(scene.zones), len(scene.markers), [plan.name for plan in scene.plans]) == (1, 1, ["careful"])
    assert (scene.allies, scene.house_rules) == ((("red", "green"),), {"short_storeys_count": True})
    assert straightened(scene.board).getpixel((9, 9)) == (0, 128, 0)


@pytest.mark.parametrize("rules", GAMES)
def test_a_game_carries_on_and_can_be_undone_to_its_start(rules, tmp_path):
    scene = tabletop.load(FORMAT_1 / f"game-{rules}.toml")
    game = Game.resume(scene)
    assert (len(game.log), game.prompt.round, game.prompt.team) == GAMES[rules]
    assert game.offers
    steps = replayed(game)
    assert (steps[0].log, steps[-1].scene) == ((), scene)
    tabletop.save(replace(scene, source=None), tmp_path / "again.toml")
    assert tabletop.load(tmp_path / "again.toml") == scene


@pytest.mark.parametrize("rules", GAMES)
def test_a_game_goes_on_by_options_and_is_still_undone_through_its_old_log(rules, tmp_path):
    scene = tabletop.load(FORMAT_1 / f"game-{rules}.toml")
    game, dice = tabletop.resume_game(replace(scene, source=None)), random.Random(1)
    while len(game.log) < len(scene.log) + 5 and not game.result:
        game = game.play(dice.choice(game.options()))
    tabletop.save(game.scene, tmp_path / "later.toml")
    steps = replayed(tabletop.resume_game(tabletop.load(tmp_path / "later.toml")))
    assert (steps[0].scene, steps[len(scene.log)].scene, steps[-1].scene) == (at_start(scene), scene, game.scene)


def test_a_roster_opens():
    roster = read_roster(FORMAT_1 / "roster.toml")
    assert [(each.name, each.count) for each in roster.members] == [("Sergeant", 1), ("Private", 3), ("Dog", 1)]
    assert RULESETS[roster.rules].costing.spent_on(roster) == 35


def test_a_users_kit_piece_opens():
    shutil.copytree(FORMAT_1 / "kit", own_kit_folder())
    assert size_of(kit_piece("shed").piece.shape) == (3, 2, 2.5)
