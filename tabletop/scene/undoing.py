"""Takes the last action of a game's log back."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import TypeVar

from ..errors import SceneError
from .board import Zone
from .game import Change
from .marker import Marker
from .model import Model
from .scene import Scene
from .terrain import Piece, Terrain

Thing = TypeVar("Thing", Model, Marker, Piece, Zone)


def undone(scene: Scene) -> Scene:
    """The scene without its last action. A change to something that has since been edited away is passed over."""
    assert scene.game is not None
    *log, entry = scene.log
    for change in entry.changes:
        if change.lost_file:
            raise SceneError(
                f"cannot go back past {entry.action!r}: it removed {change.id}, and {change.lost_file} is gone. "
                "Put that file back, and open the game again"
            )
    changes = {change.id: change for change in entry.changes}
    pieces = _restored(scene.terrain.pieces, changes, Piece)
    models = _restored(scene.everyone, changes, Model)
    on_table = {model.id for model in models if not model.off_table}
    markers = _restored(scene.markers, changes, Marker)
    return replace(
        scene.with_everyone(models),
        markers=tuple(each if each.carried_by in on_table else replace(each, carried_by=None) for each in markers),
        zones=_restored(scene.zones, changes, Zone),
        terrain=scene.terrain if pieces == scene.terrain.pieces else Terrain(pieces),
        game=replace(scene.game, **entry.was),
        log=tuple(log),
    )


def _restored(things: Sequence[Thing], changes: Mapping[str, Change], kind: type[Thing]) -> tuple[Thing, ...]:
    now, names = {thing.id: thing for thing in things}, {each.name for each in fields(kind)}
    restored = [thing for thing in things if thing.id not in changes]
    for change in sorted(changes.values(), key=lambda change: change.index or 0):
        old = change.removed if isinstance(change.removed, kind) else now.get(change.id)
        if old is not None and change.index is not None:
            earlier = {key: was for key, was in change.fields.items() if key in names}
            restored.insert(change.index, replace(old, **earlier))
    return tuple(restored)
