"""Adds things. Further keys are those of the thing's table in a file, and are checked in the same way."""

import math
from collections.abc import Sequence
from typing import Any

from ...geometry import Point
from ...scene import Scene, SceneError, Schema, Thing, reading
from ...scene import parsers as read
from ...scene.editing.things import fresh_id, put
from ...scene.editing.transforms import about_its_middle
from ...scene.names import plain
from ...scene.parsers import as_read
from ...scene.positions import GivenPlace
from ...scene.presets import preset_keys
from ..format.board import read_zone
from ..format.marker import read_marker
from ..format.model import read_model
from ..format.terrain import read_piece
from .keys import folder_of

# Clicks this near each other are one: a double click, or a return to the first point.
_SAME_CLICK = 0.02


def add_terrain(scene: Scene, like: str = "piece", /, **keys: Any) -> Scene:
    """Adds a piece with these [[terrain]] keys. Its id is made from `like`, unless they give one."""
    with reading(like):
        return _add(scene, about_its_middle(read_piece(as_read(keys), fresh_id(scene, like), folder_of(scene))))


def add_piece(scene: Scene, name: str, at: GivenPlace, **keys: Any) -> Scene:
    """Adds the kit's piece of that name."""
    return add_terrain(scene, plain(read.name(name)), piece=name, at=at, **keys)


def add_wall(scene: Scene, clicks: Sequence[Point], height: float = 3.0, z: float = 0.0, **keys: Any) -> Scene:
    """Adds a wall along the clicked points. Ending on the first one closes it into a ring."""
    points = _distinct(clicks)
    if len(points) > 3 and math.dist(points[0], points[-1]) < _SAME_CLICK:
        points[-1] = points[0]
    return add_terrain(scene, "wall", wall=points, height=height, at=(0, 0, z), **keys)


def add_outline(scene: Scene, clicks: Sequence[Point], height: float = 3.0, z: float = 0.0, **keys: Any) -> Scene:
    return add_terrain(scene, "block", outline=_corners(clicks), height=height, at=(0, 0, z), **keys)


def add_zone(scene: Scene, clicks: Sequence[Point], kind: str = "deployment", team: str | None = None) -> Scene:
    """Adds a zone with the clicks as its corners. Two clicks are the opposite corners of a rectangle."""
    with reading("zone"):
        table = {"kind": kind, "outline": _corners(clicks)} | ({"team": team} if team else {})
        return _add(scene, read_zone(as_read(table), fresh_id(scene, plain(f"{team or ''} {kind} zone"))))


def add_marker(scene: Scene, at: GivenPlace, kind: str = "objective", **keys: Any) -> Scene:
    with reading("marker"):
        table, id = as_read({"kind": kind, "at": at, **keys}), fresh_id(scene, read.word(kind))
        return _add(scene, read_marker(table, id, scene.board, scene.terrain))


def add_model(scene: Scene, schema: Schema, team: str, at: GivenPlace, preset: str | None = None, **keys: Any) -> Scene:
    """Adds a model of the size of one of MODEL_PRESETS or, with None, of the game's usual size."""
    with reading("model"):
        table = {"id": fresh_id(scene, f"{read.word(team)}-1"), "team": team, "at": at, **preset_keys(preset), **keys}
        return _add(scene, read_model(as_read(table), scene.board, scene.terrain, schema, folder_of(scene)))


def _add(scene: Scene, thing: Thing) -> Scene:
    if any(thing.id == other.id for other in scene.things):
        raise SceneError(f"id {thing.id!r} is already used")
    return put(scene, thing)


def _distinct(clicks: Sequence[Point]) -> list[Point]:
    points: list[Point] = []
    for point in read.points([as_read(click)[:2] for click in clicks]):
        if not points or math.dist(point, points[-1]) >= _SAME_CLICK:
            points.append(point)
    return points


def _corners(clicks: Sequence[Point]) -> list[Point]:
    points = _distinct(clicks)
    if len(points) == 2:
        (left, near), (right, far) = points
        return [(left, near), (right, near), (right, far), (left, far)]
    return points[:-1] if points and math.dist(points[0], points[-1]) < _SAME_CLICK else points
