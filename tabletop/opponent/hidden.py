"""Takes from a table what one team may not know: face-down markers, and its rivals' secrets."""

from collections.abc import Collection
from dataclasses import replace

from ..rules.turns import Table
from ..scene import Scene


def as_known_to(team: str, scene: Scene, turned_over: Collection[str] = ()) -> Scene:
    """The scene without them, or itself if it hides nothing. Markers that are `turned_over` have been seen since."""
    assert scene.game is not None
    secrets = tuple(Table.secret_of(rival) for rival in scene.game.teams if scene.are_rivals(team, rival))
    lists = {name: words for name, words in scene.game.lists.items() if not name.startswith(secrets)}
    markers = tuple(
        replace(each, name="", notes="") if each.face_down and each.id not in turned_over else each
        for each in scene.markers
    )
    if (lists, markers) == (scene.game.lists, scene.markers):
        return scene
    return replace(scene, markers=markers, game=replace(scene.game, lists=lists))
