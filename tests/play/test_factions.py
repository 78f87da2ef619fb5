"""Every faction can be played, with whatever its lists sell. A benchmark plays these games to their ends."""

import pytest

import tabletop
from tabletop.play.log import at_start

from .warbands import FACTIONS, game_of


@pytest.mark.parametrize(("rules", "faction"), FACTIONS)
def test_a_faction_plays_and_its_game_is_saved_whole(rules, faction, tmp_path):
    game = game_of(rules, faction, seed=1, actions=18)
    assert game.state.round >= 1
    tabletop.save(game.scene, tmp_path / "game.toml")
    again = tabletop.load(tmp_path / "game.toml")
    assert (again.everyone, again.game, at_start(again).everyone) == (
        game.scene.everyone,
        game.state,
        at_start(game.scene).everyone,
    )
