"""Who plays each team. It is kept with the game, so that a saved one goes on against the same opponent."""

from collections.abc import Mapping
from dataclasses import replace

from ..scene import GameState, Scene


def with_computers(scene: Scene, levels: Mapping[str, str]) -> Scene:
    """The scene, whose game has just started, with the computer playing those teams at those levels."""
    assert scene.game is not None
    lists = {**scene.game.lists, **{_list_for(team): (level,) for team, level in levels.items()}}
    return replace(scene, game=replace(scene.game, lists=lists))


def computers_in(game: GameState) -> dict[str, str]:
    return {team: level for team in game.teams for level in game.lists.get(_list_for(team), ())}


def _list_for(team: str) -> str:
    return f"the computer plays {team}"
