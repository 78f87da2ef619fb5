"""Keeps models and markers on a floor when the terrain changes, and finds what a piece would rest on."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

import numpy as np
import shapely

from ...geometry.arrays import Floats
from ...geometry.tolerances import TOUCHING
from ...geometry.topology import area_vectors
from ...geometry.volume import outer_radius
from ..marker import Marker
from ..model import Model
from ..placing import floors_at
from ..scene import Scene
from ..terrain import Piece, Terrain

Standing = TypeVar("Standing", bound=Model | Marker)

_TRIANGLES_AT_ONCE = 256


def with_terrain(scene: Scene, terrain: Terrain) -> Scene:
    """Whatever stood on changed terrain, or is now inside it, goes to the floor nearest its old height."""
    if terrain == scene.terrain:
        return scene
    changed = [bounds_of(piece) for piece in set(scene.terrain) ^ set(terrain) if piece.is_body]

    def restood(thing: Standing) -> Standing:
        (x, y, _), reach = thing.at, outer_radius(_as_model(thing).volume)
        is_near = any((low[:2] - reach <= (x, y)).all() and (high[:2] + reach >= (x, y)).all() for low, high in changed)
        is_affected = is_near and not np.array_equal(_floors(scene.terrain, thing), _floors(terrain, thing))
        return on_nearest_floor(terrain, thing) if is_affected else thing

    models, markers = tuple(map(restood, scene.models)), tuple(map(restood, scene.markers))
    return replace(scene, terrain=terrain, models=models, markers=markers)


def on_nearest_floor(terrain: Terrain, thing: Standing) -> Standing:
    (x, y, z), floors = thing.at, _floors(terrain, thing)
    return replace(thing, at=(x, y, float(floors[abs(floors - z).argmin()])))


def _as_model(thing: Model | Marker) -> Model:
    return thing if isinstance(thing, Model) else thing.as_model


def _floors(terrain: Terrain, thing: Model | Marker) -> Floats:
    return floors_at(terrain, _as_model(thing), *thing.at[:2])


def bounds_of(piece: Piece) -> Floats:
    """A box round it on the table: the lowest and highest corner."""
    low, high = piece.placed.solid.bounds
    corners = piece.placed.to_table(
        np.array([(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])])
    )
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def resting_height(piece: Piece, others: Iterable[Piece], ceiling: float) -> float:
    """The highest point, under the piece's outline, of the surfaces that start no higher than the ceiling."""
    outline, height = piece.footprint.buffer(-TOUCHING), 0.0
    if outline.is_empty:
        outline = piece.footprint
    shapely.prepare(outline)
    for other in others:
        low, high = bounds_of(other)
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
