"""Puts any piece, zone, marker or model on the table under a free id, or deletes it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from ...errors import SceneError
from ..board import Zone
from ..limits import within_limits
from ..marker import Marker
from ..model import Model
from ..names import unused
from ..references import check_ids, with_references_to
from ..scene import MOST, Scene, Thing
from ..terrain import Piece, Terrain
from .floors import with_terrain

Kind = TypeVar("Kind", Piece, Zone, Marker, Model)


def fresh_id(scene: Scene, like: str, also_taken: Iterable[str] = ()) -> str:
    """An id that the scene does not use: `like` if that is free, else with the next number."""
    return unused(like, (*(thing.id for thing in (*scene.things, *scene.tray)), *also_taken), "-")


def added_ids(before: Scene, after: Scene) -> list[str]:
    """The ids of the things that an edit made."""
    known = {thing.id for thing in before.things}
    return [thing.id for thing in after.things if thing.id not in known]


def piece_of(scene: Scene, id: str) -> Piece:
    thing = scene.thing(id)
    if not isinstance(thing, Piece):
        raise SceneError(f"{id!r} is not a piece of terrain")
    return thing


def put(scene: Scene, *things: Thing, instead_of: str | None = None) -> Scene:
    """The scene with each thing in place of the one with its id, or the one called `instead_of`, or else added."""

    def merged(old: Iterable[Kind], kind: type[Kind], key: str) -> tuple[Kind, ...]:
        new = {instead_of or thing.id: thing for thing in things if isinstance(thing, kind)}
        together = tuple(({thing.id: thing for thing in old} | new).values())
        if len(together) > MOST[key]:
            raise SceneError(f"a scene can hold no more than {MOST[key]:,} [[{key}]] tables")
        return together

    if any(isinstance(thing, Piece) for thing in things):
        scene = with_terrain(scene, Terrain(within_limits(merged(scene.terrain, Piece, "terrain"))))
    others = (thing for thing in things if not isinstance(thing, Piece))
    things = tuple(replace(thing, team=scene.team_named(thing.team)) if thing.team else thing for thing in others)
    scene = replace(
        scene,
        zones=merged(scene.zones, Zone, "zone"),
        markers=merged(scene.markers, Marker, "marker"),
        models=merged(scene.models, Model, "model"),
    )
    check_ids(scene)
    return _with_known_allies(scene)


def _with_known_allies(scene: Scene) -> Scene:
    """The scene without allies that have left it, which a file may not name."""
    sides = (tuple(team for team in side if team in scene.teams) for side in scene.allies)
    return replace(scene, allies=tuple(side for side in sides if len(side) > 1)) if scene.models else scene


def deleted(scene: Scene, *ids: str) -> Scene:
    """The scene without those things. A model drops what it carries."""
    gone = {scene.thing(id).id for id in ids}
    scene = with_references_to(scene, dict.fromkeys(gone))
    scene = replace(
        scene,
        zones=tuple(zone for zone in scene.zones if zone.id not in gone),
        markers=tuple(marker for marker in scene.markers if marker.id not in gone),
        models=tuple(model for model in scene.models if model.id not in gone),
    )
    pieces = tuple(piece for piece in scene.terrain if piece.id not in gone)
    return _with_known_allies(with_terrain(scene, Terrain(pieces)))
