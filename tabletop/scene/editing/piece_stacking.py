"""Rests a piece of terrain on those below it."""

import math
from dataclasses import replace

import numpy as np
import shapely

from ...geometry import TOUCHING
from ...geometry.obstacles import Placed
from ...geometry.topology import area_vectors
from ..scene import Scene
from ..units import inches
from .things import piece_of, put

_TRIANGLES_AT_ONCE = 256


def stacked(scene: Scene, id: str, from_height: float | str | None = None) -> Scene:
    """Drops the piece onto the highest body under its outline, or the table. What rests on the piece is ignored.

    `from_height` starts the drop there, so that it can land on a lower floor of a ruin.
    """
    piece, ceiling = piece_of(scene, id), math.inf if from_height is None else inches(from_height) + TOUCHING
    outline, height = piece.footprint.buffer(-TOUCHING), 0.0
    if outline.is_empty:
        outline = piece.footprint
    shapely.prepare(outline)
    for other in scene.terrain.where(scene.terrain.bodies):
        is_other = other.id != id and not math.isclose(other.at[2], piece.top, abs_tol=TOUCHING)
        low, high = other.placed.bounds
        if is_other and high[2] > height and outline.intersects(shapely.box(*low[:2], *high[:2])):
            height = _highest_under(outline, other.placed, height, ceiling)
    return put(scene, replace(piece, at=(*piece.at[:2], round(height, 9))))


def _highest_under(outline: shapely.Geometry, placed: Placed, height: float, ceiling: float) -> float:
    """The top of its faces within the outline, or `height` if higher. manifold3d would refuse a mesh with holes."""
    triangles = placed.to_trimesh().triangles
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
