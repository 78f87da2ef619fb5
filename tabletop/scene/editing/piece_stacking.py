"""Finds the height at which a piece would rest on others."""

from collections.abc import Iterable

import numpy as np
import shapely

from ...geometry.arrays import Floats
from ...geometry.tolerances import TOUCHING
from ...geometry.topology import area_vectors
from ..terrain import Piece

_TRIANGLES_AT_ONCE = 256


def resting_height(piece: Piece, others: Iterable[Piece], ceiling: float) -> float:
    """The highest point, under the piece's outline, of the surfaces that start no higher than the ceiling."""
    outline, height = piece.footprint.buffer(-TOUCHING), 0.0
    if outline.is_empty:
        outline = piece.footprint
    shapely.prepare(outline)
    for other in others:
        low, high = other.placed.bounds
        if high[2] > height and outline.intersects(shapely.box(*low[:2], *high[:2])):
            height = _highest_under(
                outline, other.placed.to_table(other.placed.solid.vertices)[other.placed.solid.faces], height, ceiling
            )
    return round(height, 9)


def _highest_under(outline: shapely.Geometry, triangles: Floats, height: float, ceiling: float) -> float:
    low, high, (left, near, right, far) = triangles.min(axis=1), triangles.max(axis=1), outline.bounds
    may_matter = (low <= (right, far, ceiling)).all(axis=1) & (high > (left, near, height)).all(axis=1)
    triangles = triangles[may_matter][np.argsort(-high[may_matter, 2])]
    triangles = triangles[area_vectors(triangles)[:, 2] > 1e-12]
    for first in range(0, len(triangles), _TRIANGLES_AT_ONCE):
        batch = triangles[first : first + _TRIANGLES_AT_ONCE]
        if batch[0, :, 2].max() <= height:
            break
        shadows = shapely.polygons(batch[:, :, :2])
        is_under = shapely.intersects(outline, shadows)
        points, owners = shapely.get_coordinates(shapely.intersection(shadows[is_under], outline), return_index=True)
        corners, normals = batch[is_under][owners, 0], area_vectors(batch[is_under])[owners]
        rises = ((corners[:, :2] - points) * normals[:, :2]).sum(axis=1) / normals[:, 2]
        height = float((corners[:, 2] + rises).max(initial=height))
    return height
