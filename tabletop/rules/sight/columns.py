"""Upright obstacles: a model's volume, and a piece's outline at every height."""

import math
from functools import lru_cache

import numpy as np
import shapely

from ...geometry.extrusion import prism
from ...geometry.footprint import enclosing_ellipse, rectangle
from ...geometry.obstacles import Placed
from ...geometry.solid import Solid
from ...geometry.tolerances import NEAR_ZERO, ROUNDING
from ...geometry.volume import Volume, between_heights
from ...scene import Piece
from ...scene.shapes import Mesh, Shape, Wall

# "At any height" reaches this far above and below the table.
SKY = 500.0


def column_at(volume: Volume) -> Placed:
    """A volume as an obstacle."""
    turn = math.degrees(math.atan2(volume.sin, volume.cos))
    solid = _unit_column(volume.half_width, volume.half_depth, bool(volume.cornered))
    return Placed(solid, (volume.x, volume.y, volume.bottom), turn, volume.top - volume.bottom)


@lru_cache(maxsize=1024)
def _unit_column(half_width: float, half_depth: float, cornered: bool) -> Solid:
    return prism((rectangle if cornered else enclosing_ellipse)(half_width, half_depth), 1.0)


def at_any_height(volume: Volume) -> Volume:
    return between_heights(volume, -SKY, SKY)


def column_of(piece: Piece) -> Placed:
    """The piece's outline from above, at any height."""
    return Placed(_raised(piece.placed.solid, piece.shape), (*piece.at[:2], -SKY), piece.turn, 2 * SKY)


def outline_of(piece: Piece) -> shapely.Geometry:
    """The piece's outline on the table. Unlike its footprint, it is open where a gap runs all the way up a wall."""
    return _on_table(piece.placed, piece.shape)


@lru_cache(maxsize=4096)
def _on_table(placed: Placed, shape: Shape) -> shapely.Geometry:
    return shapely.transform(_outline(placed.solid, shape), lambda xy: xy @ placed.matrix[:2, :2].T + placed.at[:2])


@lru_cache(maxsize=4096)
def _raised(solid: Solid, shape: Shape) -> Solid:
    return prism(_outline(solid, shape), 1.0)


@lru_cache(maxsize=4096)
def _outline(solid: Solid, shape: Shape) -> shapely.Geometry:
    if isinstance(shape, Mesh):
        return _with_upright_sheets(shape.outline, solid).simplify(0.2 * ROUNDING)
    is_breached = isinstance(shape, Wall) and any(not opening.sill for opening in shape.openings)
    return solid.outline if is_breached else shape.outline


def _with_upright_sheets(shadow: shapely.Geometry, solid: Solid) -> shapely.Geometry:
    """The shadow, with a thin line added for each wall that was modelled with no thickness and so casts none."""
    surface = solid.surface
    corners = surface.triangles[~surface.faces["closed"], :, :2]
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    is_upright = np.abs(first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]) < 2 * NEAR_ZERO
    sheets = shapely.linestrings(corners[is_upright])
    around = shadow.buffer(ROUNDING)
    shapely.prepare(around)
    outside = sheets[~shapely.covers(around, sheets)]
    return shapely.union_all([shadow, *shapely.buffer(outside, ROUNDING / 2, quad_segs=1)]) if len(outside) else shadow
