"""Windows and doors, put in and taken out at a clicked point on a wall, or on a wall within a compound piece."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import rotate, scale
from shapely.ops import substring

from ...errors import SceneError, reading
from ...geometry import Vec
from ...geometry.extrusion import Opening
from ...geometry.obstacles import Placed
from .. import parsers as read
from ..names import pick
from ..positions import position
from ..scene import Scene
from ..shape_scaling import checked
from ..shapes import Box, Compound, Part, Shape, Wall, solid_of
from ..terrain import Piece
from .things import fresh_id, piece_of, put
from .transforms import about_its_middle

# The usual width and height of each.
OPENINGS = {"window": (1.0, 1.0), "door": (1.5, 2.2)}

# A click may miss a wall's face, or an opening's edge, by this much.
_REACH = 0.3
# An opening leaves this much wall round it, where the wall is big enough.
_FRAME = 0.1


class _Spot(NamedTuple):
    """A clicked point, measured on one wall of a piece, in inches."""

    miss: float
    part: int
    wall: Wall
    along: float
    z: float


def add_opening(
    scene: Scene, id: str, point: Vec, kind: str = "window", width: float | None = None, height: float | None = None
) -> Scene:
    """Cuts a window centred on the point, or a doorway from the floor below it. Either slides to fit."""
    piece = piece_of(scene, id)
    with reading(repr(id)):
        kind, spot = pick(kind, OPENINGS, "opening"), _spot(piece, point)
        width = read.size(OPENINGS[kind][0] if width is None else width)
        height = read.size(OPENINGS[kind][1] if height is None else height)
        length = shapely.LineString(spot.wall.points).length
        wider, taller = _stretch_at(piece.shape, spot)
        if width > length * wider:
            raise SceneError(f'a {kind} {width:g}" wide does not fit a wall {length * wider:.3g}" long')
        width, height = width / wider, height / taller
        sill = _fitted(spot.z, height, spot.wall.height) - height / 2 if kind == "window" else _floor(piece.shape, spot)
        opening = Opening(_fitted(spot.along, width, length), width, max(sill, 0.0), height)
        return _with_openings(scene, piece, spot, (*spot.wall.openings, opening))


def add_door(scene: Scene, id: str, point: Vec, width: float | None = None, height: float | None = None) -> Scene:
    """Cuts a doorway and hangs a shut door in it. The door is a piece of its own, so that it can open."""
    spot = _spot(piece_of(scene, id), point)
    scene = add_opening(scene, id, point, "door", width, height)
    piece = piece_of(scene, id)
    part = _parts(piece.shape)[spot.part]
    assert isinstance(part.shape, Wall)
    doorway, line = part.shape.openings[-1], shapely.LineString(part.shape.points)
    span = substring(line, max(doorway.along - doorway.width / 2, 0.0), doorway.along + doorway.width / 2)
    stretch = piece.shape.scale if isinstance(piece.shape, Compound) else (1.0, 1.0, 1.0)
    sill = np.array([(x, y, doorway.sill) for x, y in span.coords])
    sill = piece.placed.to_table(Placed(solid_of(part.shape), part.at, part.turn).to_table(sill) * stretch).round(9)
    tall = min(doorway.height, part.shape.height - doorway.sill) * stretch[2]
    with reading("door"):
        leaf = checked(Wall(tuple(map(tuple, sill[:, :2].tolist())), tall, 0.6 * part.shape.thickness))
        door = Piece(fresh_id(scene, "door"), leaf, (0.0, 0.0, float(sill[0, 2])), traits=("door",))
        return put(scene, about_its_middle(door))


def remove_opening(scene: Scene, id: str, point: Vec) -> Scene:
    """Fills the window or doorway that the point is in, or on the edge of."""
    piece = piece_of(scene, id)
    with reading(repr(id)):
        spot = _spot(piece, point)
        misses = [_miss(opening, spot) for opening in spot.wall.openings]
        if min(misses, default=math.inf) > _REACH:
            raise SceneError("there is no window or door there")
        nearest = misses.index(min(misses))
        return _with_openings(scene, piece, spot, spot.wall.openings[:nearest] + spot.wall.openings[nearest + 1 :])


def _stretch_at(shape: Shape, spot: _Spot) -> tuple[float, float]:
    """How much longer and taller a scaled piece makes its wall there."""
    if not isinstance(shape, Compound):
        return 1.0, 1.0
    line = rotate(shapely.LineString(spot.wall.points), shape.parts[spot.part].turn)
    near = substring(line, max(spot.along - 0.01, 0.0), spot.along + 0.01)
    return round(scale(near, *shape.scale[:2]).length / near.length, 9), shape.scale[2]


def _miss(opening: Opening, spot: _Spot) -> float:
    rise = abs(spot.z - opening.sill - opening.height / 2) - opening.height / 2
    return max(abs(spot.along - opening.along) - opening.width / 2, rise)


def _fitted(middle: float, size: float, room: float) -> float:
    margin = min(size / 2 + _FRAME, room / 2)
    return round(min(max(middle, margin), room - margin), 3)


def _floor(shape: Shape, spot: _Spot) -> float:
    """The top of the highest slab of a compound piece below the spot, from the foot of its wall."""
    parts = _parts(shape)
    level = (part for part in parts if not (part.cut or part.tilt or isinstance(part.shape, Wall)))
    tops = [part.at[2] + part.shape.height - parts[spot.part].at[2] for part in level if part.shape.height < 0.5]
    return max((top for top in tops if top <= spot.z), default=0.0)


def _parts(shape: Shape) -> tuple[Part, ...]:
    if isinstance(shape, Compound):
        return shape.parts
    return (Part(shape),) if isinstance(shape, Wall | Box) else ()


def _as_wall(part: Part) -> Wall | None:
    """The part as a wall that can take an opening, or None. A box is a wall along its longer side."""
    shape = part.shape
    if part.cut or part.tilt or part.taper != 1 or part.copies > 1:
        return None
    if isinstance(shape, Box):
        x, y = (shape.width / 2, 0.0) if shape.width >= shape.depth else (0.0, shape.depth / 2)
        return Wall(((-x, -y), (x, y)), shape.height, min(shape.width, shape.depth))
    return shape if isinstance(shape, Wall) else None


def _spot(piece: Piece, point: Vec) -> _Spot:
    inside = np.linalg.solve(piece.placed.matrix, (*position(point), 1.0))
    inside[:3] /= piece.shape.scale if isinstance(piece.shape, Compound) else 1.0
    spots = []
    for index, part in enumerate(_parts(piece.shape)):
        if wall := _as_wall(part):
            x, y, z, _ = np.linalg.solve(Placed(solid_of(wall), part.at, part.turn).matrix, inside).tolist()
            line, flat = shapely.LineString(wall.points), shapely.Point(x, y)
            miss = max(line.distance(flat) - wall.thickness / 2, -z, z - wall.height)
            spots.append(_Spot(miss, index, wall, line.project(flat), z))
    near = [spot for spot in spots if spot.miss <= _REACH]
    if not near:
        raise SceneError("that point is not on a wall. Windows and doors go in walls and boxes")
    return min(near, key=lambda spot: (not isinstance(_parts(piece.shape)[spot.part].shape, Wall), spot.miss))


def _with_openings(scene: Scene, piece: Piece, spot: _Spot, openings: tuple[Opening, ...]) -> Scene:
    wall = replace(spot.wall, openings=openings)
    if not isinstance(piece.shape, Compound):
        return put(scene, replace(piece, shape=checked(wall)))
    parts = (replace(part, shape=wall) if index == spot.part else part for index, part in enumerate(piece.shape.parts))
    return put(scene, replace(piece, shape=checked(replace(piece.shape, parts=tuple(parts)))))
