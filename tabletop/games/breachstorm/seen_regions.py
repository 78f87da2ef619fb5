"""The parts of the table that a unit sees, and where a target would be obscured from it."""

from functools import lru_cache
from itertools import compress

import numpy as np
import shapely
from manifold3d import CrossSection

from ...geometry import Flags, Floats, Volume
from ...geometry.flat_regions import joined, region_of, remembered
from ...geometry.flat_sight import region_behind, region_seen
from ...geometry.footprint import rim, within_reach
from ...geometry.tolerances import CLEARANCE, ROUNDING
from ...rules.sight import Layout
from ...rules.sight.columns import outline_of
from ...scene import Model
from . import constants
from .blocking import obscuring, obstructing, opaque_from
from .cover import templates_touched

Outlines = tuple[shapely.Geometry, ...]

# A 30mm base drawn with this many corners is out by 0.003".
_CORNERS = 32


def base_of(volume: Volume) -> Floats:
    return rim(volume, _CORNERS)


@lru_cache(maxsize=1024)
def _outline_of_base(volume: Volume) -> shapely.Polygon:
    return shapely.Polygon(base_of(volume))


def obstacles_flagged(layout: Layout, counted: Flags) -> Outlines:
    """The outlines of the templates and bases flagged in a row over all obstacles."""
    units = [layout.scene.models[row].volume for row in np.flatnonzero(counted[layout.first_model :])]
    return *map(outline_of, layout.scene.terrain.where(counted[: layout.first_model])), *map(_outline_of_base, units)


def points_seen(layout: Layout, model: Model) -> CrossSection:
    """The points that the unit sees. One in obscuring terrain is seen through it, so each patch is done apart."""
    row, base = layout.row(model), base_of(model.volume)
    opaque = layout.about_all(opaque_from, layout.scene.setting(constants.OBSCURING_NEEDS))[row]
    solid = obstacles_flagged(layout, np.append(obstructing(layout.scene.terrain), layout.enemies[row]))
    woods = obstacles_flagged(layout, opaque & obscuring(layout))
    inside = (_seen_of(patch, base, solid + others) for patch, others in _patches(woods))
    return joined([region_seen(base, solid + woods), *inside])


def _seen_of(patch: shapely.Geometry, base: Floats, obstacles: Outlines) -> CrossSection:
    between = shapely.convex_hull(shapely.linestrings(np.vstack([base, shapely.get_coordinates(patch)])))
    return region_seen(base, tuple(compress(obstacles, shapely.intersects(between, obstacles)))) ^ region_of(patch)


@lru_cache(maxsize=64)
def _patches(woods: Outlines) -> list[tuple[shapely.Geometry, Outlines]]:
    """Each part of the table that lies in one set of woods, and the woods that it is not in."""
    parts = shapely.get_parts(shapely.polygonize([shapely.union_all(shapely.boundary(woods))]))
    outside = [tuple(wood for wood in woods if not wood.contains(part.point_on_surface())) for part in parts]
    # Sight from outside stops a hair short of a wood, so the patch is grown to meet it.
    grown = shapely.buffer(parts, 1.5 * CLEARANCE, join_style="mitre")
    return [(part, others) for part, others in zip(grown, outside, strict=True) if others != woods]


def points_obscured(layout: Layout, model: Model) -> CrossSection:
    """The points, seen or not, behind a template that the unit does not touch, or in obscuring terrain."""
    apart = layout.scene.terrain.bodies & ~layout.about_all(templates_touched)[layout.row(model)]
    woods = map(region_of, obstacles_flagged(layout, obscuring(layout)))
    return joined([region_behind(base_of(model.volume), obstacles_flagged(layout, apart)), *woods])


def points_within(volume: Volume, inches: float) -> CrossSection:
    return _around_origin(volume._replace(x=0.0, y=0.0, bottom=0.0, top=0.0), inches).translate(volume[:2])


@remembered
def _around_origin(volume: Volume, inches: float) -> CrossSection:
    return region_of(within_reach(volume, inches).simplify(ROUNDING))
