"""Starts a game on the open table."""

from collections.abc import Mapping
from dataclasses import replace

from ...play.game import Game
from ...play.log import at_start
from ...play.players import with_computers
from ...scene import Scene
from ..state import AppState


def start_game(app: AppState, table: Scene, computers: Mapping[str, str], real_dice: bool) -> None:
    game = Game(with_computers(Game.start(table, real_dice=real_dice).scene, computers))
    app.document.cancel_action()
    app.commit("the start of the game", game.scene)
    app.document.play(game.attempt(game.offers[0].option))


def before_the_game(scene: Scene) -> Scene:
    """The table as it was before the first action of any game on it."""
    return replace(at_start(scene), game=None, log=())
