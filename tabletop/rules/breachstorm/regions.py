"""The parts of the table that a unit sees, and where a target would be obscured from it."""

import numpy as np
import shapely

from ...geometry.arrays import Flags
from ...geometry.flat_sight import areas_of, region_behind, region_seen
from ...geometry.footprint import rim
from ...scene.model import Model
from ..columns import outline_of
from ..layout import Layout
from . import book
from .cover import templates_touched
from .sight import obscuring, obstructing, opaque_from

# A 30mm base drawn with this many corners is out by 0.003".
_CORNERS = 32


def base_of(model: Model, corners: int = _CORNERS) -> shapely.Polygon:
    return shapely.Polygon(rim(model.volume, corners))


def obstacles_flagged(layout: Layout, counted: Flags) -> list[shapely.Geometry]:
    """The outlines of the templates and bases flagged in a row over all obstacles."""
    units = [layout.scene.models[row] for row in np.flatnonzero(counted[layout.first_model :])]
    return [*map(outline_of, layout.scene.terrain.where(counted[: layout.first_model])), *map(base_of, units)]


def points_seen(layout: Layout, model: Model, within: shapely.Geometry) -> shapely.MultiPolygon:
    """A point in obscuring terrain is seen through that terrain, so each patch of it is worked out apart."""
    row, terrain, base = layout.row(model), layout.scene.terrain, base_of(model)
    opaque = layout.about_all(opaque_from, layout.scene.setting(book.OBSCURING_NEEDS))[row]
    solid = obstacles_flagged(layout, np.r_[obstructing(layout), layout.enemies[row]])
    woods = [outline_of(piece) for piece in terrain.where(opaque & obscuring(layout))]
    seen = [region_seen(base, [*solid, *woods], within)]
    for patch in shapely.get_parts(shapely.polygonize([shapely.union_all(shapely.boundary(woods))])):
        others = [wood for wood in woods if not wood.contains(patch.point_on_surface())]
        if len(others) < len(woods) and patch.intersects(within):
            seen.append(region_seen(base, [*solid, *others], patch.intersection(within)))
    return areas_of(shapely.union_all(seen))


def points_obscured(layout: Layout, model: Model, seen: shapely.Geometry) -> shapely.MultiPolygon:
    """Of the points seen, those behind a template that the unit does not touch, or in obscuring terrain."""
    terrain, base = layout.scene.terrain, base_of(model)
    apart = terrain.where(terrain.bodies & ~layout.about_all(templates_touched)[layout.row(model)])
    behind = [region_behind(base, outline_of(piece)).intersection(seen.envelope) for piece in apart]
    woods = [outline_of(piece) for piece in terrain.where(obscuring(layout))]
    return areas_of(seen.intersection(shapely.union_all([*behind, *woods])))
