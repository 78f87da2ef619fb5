"""The public functions for playing a game."""

from numbers import Integral

from ..opponent.advice import advice_for
from ..opponent.levels import level_named
from ..play.game import Game
from ..scene import Option, Scene, SceneError, of_type

_SEEDS = 10**15


def start_game(scene: Scene, seed: int | None = None) -> Game:
    """A new game on the scene's table, in place of any that it holds. One seed always throws the same dice."""
    if seed is not None and (isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= seed < _SEEDS):
        raise SceneError(f"seed: expected a whole number from 0 to {_SEEDS - 1:,}, not {seed!r:.60}")
    return Game.start(of_type(scene, Scene, "scene"), seed and int(seed))


def resume_game(scene: Scene) -> Game:
    """The game that the scene holds, from where it stopped. Raises SceneError if it holds none."""
    return Game.resume(of_type(scene, Scene, "scene"))


def advise(game: Game, level: str = "normal") -> Option:
    """The one of `game.options()` that the computer would play, at the level "easy", "normal" or "hard".

    It sees no dice that are still to come, no face-down marker and no rival's secret, and one position always gets
    one answer. Raises SceneError if the game is over.
    """
    return advice_for(of_type(game, Game, "game"), level_named(of_type(level, str, "level"))).option
