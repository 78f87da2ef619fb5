"""The public functions for playing a game."""

from numbers import Integral

from ..play.game import Game
from ..scene import Scene, SceneError, of_type

_SEEDS = 10**15


def start_game(scene: Scene, seed: int | None = None) -> Game:
    """A new game on the scene's table, in place of any that it holds. One seed always throws the same dice."""
    if seed is not None and (isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= seed < _SEEDS):
        raise SceneError(f"seed: expected a whole number from 0 to {_SEEDS - 1:,}, not {seed!r:.60}")
    return Game.start(of_type(scene, Scene, "scene"), seed and int(seed))


def resume_game(scene: Scene) -> Game:
    """The game that the scene holds, from where it stopped. Raises SceneError if it holds none."""
    return Game.resume(of_type(scene, Scene, "scene"))
