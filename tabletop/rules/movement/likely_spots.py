"""The spots that a player would think of first: against terrain, and on the way to somewhere."""

import numpy as np
import shapely

from ...geometry import BUMP, TOUCHING, Floats, Volume
from ...geometry.growing import grown
from ...geometry.volume import outer_radius
from ...scene import Model
from ..sight import Layout
from ..spots import can_rest, floors_under, once_per_table, size_of
from .modes import STEP

_ALONG_A_PIECE = 0.75  # inches between spots


def against_terrain(layout: Layout, model: Model) -> Floats:
    """Spots all over the table where the base touches the foot of a solid piece. Do not change them."""
    return once_per_table(layout, _against_terrain, size_of(model))


def _against_terrain(layout: Layout, size: Volume) -> Floats:
    found, terrain = [np.empty((0, 3))], layout.scene.terrain
    for piece in terrain.where(terrain.bodies):
        edge = grown(piece.footprint, size, TOUCHING / 3).boundary
        points = shapely.line_interpolate_point(edge, np.arange(0, edge.length, _ALONG_A_PIECE))
        spots = floors_under(layout, size, shapely.get_coordinates(points))
        found.append(spots[layout.is_flat | (np.abs(spots[:, 2] - piece.at[2]) <= BUMP)])
    spots = np.concatenate(found)
    return spots[can_rest(layout, size, spots)]


def nearest_to(shape: shapely.Geometry, model: Model, reach: Floats) -> Floats:
    """The spot in reach that is nearest to the shape. If the grid only just misses it, a touching spot comes first."""
    gaps = shapely.distance(shape, shapely.points(reach[:, :2])) - outer_radius(model.volume)
    row = np.lexsort((np.linalg.norm(reach - model.at, axis=1), gaps.clip(min=-TOUCHING).round(3)))[0]
    spot, gap = reach[row], gaps[row]
    if not 0 < gap <= STEP:
        return spot[None]
    way = np.r_[shapely.shortest_line(shape, shapely.Point(spot[:2])).coords[0], spot[2]] - spot
    return np.array([spot + gap * way / np.linalg.norm(way), spot])
