"""Snaps clicked points and dragged pieces to the grid and to neighbouring walls."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import shapely

from ...geometry import TOUCHING, Floats, Point
from ...geometry.footprint import exact_base
from .. import parsers as read
from ..model import Model
from ..scene import Scene
from ..shapes import Wall
from ..terrain import Piece
from .things import piece_of, put
from .transforms import middle_of

REACH = 0.3
# Where an outline bends by less than this, in degrees, it is a curve and not a corner.
_LEAST_BEND = 30.0


def on_grid(point: Point, grid: float | None) -> Point:
    if not grid:
        return point
    step = read.size(grid)
    return round(round(point[0] / step) * step, 9), round(round(point[1] / step) * step, 9)


def snapped_point(scene: Scene, point: Point, grid: float | None = None, reach: float = REACH) -> Point:
    """The point moved to a piece's corner in reach, else onto a wall's centre line or a body's side, else the grid."""
    here = np.array(point[:2], float)
    guides = [_guide(piece) for piece in _within(scene.terrain, np.array([here, here]), reach)]
    step = _step_between(here[None], _corners(guides), reach) or _step_to_touch(shapely.Point(here), guides, reach)
    if step is None:
        return on_grid((point[0], point[1]), grid)
    return round(point[0] + step[0], 9), round(point[1] + step[1], 9)


def snapped_piece(scene: Scene, id: str, grid: float | None = None, reach: float = REACH) -> Scene:
    """Moves the piece corner to corner with a neighbour, else up against one, else its middle onto the grid."""
    piece = piece_of(scene, id)
    beside = (each for each in scene.terrain if each.id != id and each.at[2] <= piece.top and piece.at[2] <= each.top)
    others = _within(beside, piece.placed.bounds[:, :2], reach)
    step = _step_between(_corners([_guide(piece)]), _corners(map(_guide, others)), reach)
    apart = [other.footprint for other in others if not other.footprint.intersects(piece.footprint.buffer(-TOUCHING))]
    step = step or _step_to_touch(piece.footprint, apart, reach)
    if step is None:
        x, y, _ = middle_of(piece)
        goal = on_grid((x, y), grid)
        step = goal[0] - x, goal[1] - y
    x, y, z = piece.at
    return put(scene, replace(piece, at=(round(x + step[0], 9), round(y + step[1], 9), z)))


def in_the_clear(scene: Scene, thing: Piece | Model) -> Point:
    """The place nearest the board's middle where it would be clear of all others. The middle, if there is none."""
    board, own = scene.board, _ground_of(thing)
    left, near, right, far = np.subtract(own.bounds, thing.at[:2] * 2).tolist()
    across, along = (np.arange(-(side // 2), side // 2 + 1) + side / 2 for side in (board.width, board.depth))
    x, y = (each.ravel() for each in np.meshgrid(across, along))
    boxes = shapely.box(x + left, y + near, x + right, y + far)
    is_clear = shapely.covers(board.outline, boxes)
    others = [_ground_of(each) for each in (*scene.terrain, *scene.models) if each.id != thing.id]
    is_clear[shapely.STRtree(others).query(boxes, "intersects")[0]] = False
    best = np.lexsort((np.hypot(x - board.width / 2, y - board.depth / 2), ~is_clear))[0]
    return float(x[best]), float(y[best])


def _ground_of(thing: Piece | Model) -> shapely.Geometry:
    return thing.footprint if isinstance(thing, Piece) else shapely.buffer(*exact_base(thing.volume))


def _within(pieces: Iterable[Piece], box: Floats, reach: float) -> list[Piece]:
    boxed = ((piece, piece.placed.bounds[:, :2]) for piece in pieces if piece.is_body)
    return [piece for piece, (low, high) in boxed if (low - reach <= box[1]).all() and (high + reach >= box[0]).all()]


def _guide(piece: Piece) -> shapely.Geometry:
    """The lines that other things snap to."""
    if not isinstance(piece.shape, Wall):
        return shapely.boundary(shapely.multipolygons(shapely.get_parts(piece.footprint)))
    return shapely.LineString(piece.placed.to_table(np.pad(piece.shape.points, ((0, 0), (0, 1))))[:, :2])


def _corners(guides: Iterable[shapely.Geometry]) -> Floats:
    found = [np.empty((0, 2))]
    for line in shapely.get_parts(list(guides) or [shapely.LineString()]):
        points = shapely.get_coordinates(line)[: -1 if line.is_closed else None]
        headings = np.arctan2(*(np.roll(points, -1, axis=0) - points).T)
        is_corner = np.cos(headings - np.roll(headings, 1)) < math.cos(math.radians(_LEAST_BEND))
        found.append(points[is_corner] if line.is_closed else points)
    return np.concatenate(found)


def _step_between(ours: Floats, theirs: Floats, reach: float) -> Point | None:
    if not len(ours) or not len(theirs):
        return None
    return _step_to_touch(shapely.MultiPoint(ours), [shapely.MultiPoint(theirs)], reach)


def _step_to_touch(shape: shapely.Geometry, others: list[shapely.Geometry], reach: float) -> Point | None:
    near = [other for other in others if shape.distance(other) <= reach]
    if not near:
        return None
    start, end = shapely.get_coordinates(shapely.shortest_line(shape, min(near, key=shape.distance))).tolist()
    return end[0] - start[0], end[1] - start[1]
