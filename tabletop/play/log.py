"""What an action changed, kept in its log entry so that it can be undone, in this sitting or any later one."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

from ..scene import Model, Scene, Zone
from ..scene.game import Change, LogEntry
from ..scene.undoing import Thing, undone

# The log holds these one by one. A piece or marker that changes in any other way is logged whole.
_SLIGHT_CHANGES = {"at", "turn", "is_open", "breached_for", "face_down", "carried_by", "team", "outline"}


def logged(before: Scene, after: Scene, entry: LogEntry) -> Scene:
    """`after`, with the entry added to its log, holding what it takes to get back to `before`."""
    changes = (
        *_changes(before.everyone, after.everyone),
        *_changes(before.markers, after.markers),
        *_changes(before.zones, after.zones),
        *_changes(before.terrain.pieces, after.terrain.pieces),
    )
    return replace(after, log=(*before.log, replace(entry, was=_as_it_was(before.game, after.game), changes=changes)))


def with_edit_logged(before: Scene, after: Scene, title: str) -> Scene:
    """`after`, with a log entry if in a game only terrain, markers, or models' places, turns or statuses changed."""
    if before.game is None or after.log is not before.log or [*before.model_index] != [*after.model_index]:
        return after
    pairs = zip(before.models, after.models, strict=True)
    put_back = tuple(replace(new, at=old.at, turn=old.turn, status=old.status) for old, new in pairs)
    if replace(after, models=put_back, terrain=before.terrain, markers=before.markers) != before:
        return after
    return logged(before, after, LogEntry(before.game.round, before.game.turn, f"By hand: {title}"))


def _as_it_was(old: Any, new: Any) -> dict[str, Any]:
    names = (each.name for each in fields(old))
    return {name: getattr(old, name) for name in names if getattr(old, name) != getattr(new, name)}


def _changes(before: Sequence[Thing], after: Sequence[Thing]) -> Iterator[Change]:
    now, known = {thing.id: thing for thing in after}, {thing.id for thing in before}
    kept = [thing.id for thing in before if now.get(thing.id) == thing]
    # A model that left the table and came back in one action is unchanged, but is now last.
    is_shuffled = kept != [thing.id for thing in after if thing.id in kept]
    for index, old in enumerate(before):
        if old.id not in now:
            assert not isinstance(old, Model | Zone), "models go to the tray, and neither they nor zones are removed"
            yield Change(old.id, index, removed=old)
        elif is_shuffled or old.id not in kept:
            was = _as_it_was(old, now[old.id])
            if isinstance(old, Model | Zone) or was.keys() <= _SLIGHT_CHANGES:
                yield Change(old.id, index, was)
            else:
                yield Change(old.id, index, removed=old)
    yield from (Change(thing.id, None) for thing in after if thing.id not in known)


def settled(scene: Scene) -> Scene:
    """The scene without any action that is still waiting for an answer."""
    return undone(scene) if scene.log and scene.log[-1].unfinished else scene


def at_start(scene: Scene) -> Scene:
    """The scene without any of the actions in its log."""
    while scene.log:
        scene = undone(scene)
    return scene
