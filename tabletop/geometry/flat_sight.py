"""On a flat table, the region that a base sees, and the region that something stands in front of.

Take a clear line from the base to a point, and swing it about that point. It stops either at the edge of the base or
at a corner of an obstacle. So the region seen is exactly the union of the fans of clear lines through those places.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from .arrays import Floats
from .tolerances import CLEARANCE, SHELL

# Fans are grown by this much, so that rounding leaves no crack between neighbours.
_OVERLAP = 1e-5
_TINY = 1e-9
_BEYOND_ANY_BOARD = 1e5


def region_seen(
    base: shapely.Polygon, obstacles: Sequence[shapely.Geometry], within: shapely.Geometry
) -> shapely.Geometry:
    """The points of `within` that some clear line joins to the convex base. Cracks under 0.002" are closed."""
    frame = shapely.convex_hull(shapely.GeometryCollection([base, within])).buffer(0.1, join_style="bevel")
    near = np.array(obstacles, object)[shapely.intersects(frame, obstacles)]
    blocked = shapely.union_all(shapely.buffer(near, CLEARANCE, join_style="mitre"))
    free = shapely.get_parts(frame.difference(blocked.difference(base)))
    rings = shapely.get_rings(shapely.orient_polygons(free[shapely.contains(free, base.centroid)]))
    outlines = [_corners(ring) for ring in rings]
    rim = _corners(shapely.orient_polygons(base.buffer(-SHELL, join_style="mitre")))
    walls, rim_edges = np.vstack([_edges(outline) for outline in outlines]), _edges(rim)
    fans = [base]
    for apex, first, last in _turns_of_rim(rim):
        fans += _fans(apex, first, last, walls, None)
    for outline in outlines:
        for apex, first, last in _silhouette(outline, rim):
            fans += _fans(apex, first, last, walls, rim_edges)
    grown = shapely.buffer(fans, _OVERLAP, join_style="bevel")
    return areas_of(shapely.union_all(grown).simplify(10 * _OVERLAP).intersection(within))


def region_behind(base: shapely.Polygon, obstacle: shapely.Geometry) -> shapely.Geometry:
    """The points from which some line to the convex base crosses the obstacle. It reaches beyond any board."""
    rim, shadows = _corners(base), []
    for part in shapely.get_parts(obstacle):
        if part.convex_hull.area - part.area < _TINY:
            shadows.append(shapely.multipoints(_cast(_corners(part), rim).reshape(-1, 2)))
        else:
            casts = [_cast(_corners(ring), rim) for ring in shapely.get_rings(part)]
            shadows += [*shapely.multipoints(np.vstack([np.hstack([each, np.roll(each, 1, 0)]) for each in casts]))]
    return shapely.union_all([obstacle, *shapely.convex_hull(np.array(shadows, object))])


def areas_of(shape: shapely.Geometry) -> shapely.MultiPolygon:
    """Without the stray lines and points that cutting shapes can leave."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon(list(parts[shapely.area(parts) > _TINY]))


def _corners(ring: shapely.Geometry) -> Floats:
    return shapely.get_coordinates(ring)[:-1]


def _edges(corners: Floats) -> Floats:
    return np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)


def _bearings(vectors: Floats) -> Floats:
    return np.arctan2(vectors[..., 1], vectors[..., 0])


def _wrapped(angles: Floats) -> Floats:
    return (angles + np.pi) % (2 * np.pi) - np.pi


def _bearings_from(rim: Floats, points: Floats) -> tuple[Floats, Floats, Floats]:
    """For each point, its bearing from the middle of the base, and the least and greatest turn from that to another."""
    middle = _bearings(points - rim.mean(axis=0))
    turns = _wrapped(_bearings(points[:, None] - rim) - middle[:, None])
    return middle, turns.min(axis=1), turns.max(axis=1)


def _cast(points: Floats, rim: Floats) -> Floats:
    """Each point, and three more far out in the wedge behind it. Shape (n, 4, 2)."""
    middle, least, most = _bearings_from(rim, points)
    angles = middle[:, None] + np.c_[least, np.zeros(len(points)), most]
    far = points[:, None] + _BEYOND_ANY_BOARD * np.stack([np.cos(angles), np.sin(angles)], axis=2)
    return np.hstack([points[:, None], far])


def _turns_of_rim(rim: Floats) -> Iterator[tuple[Floats, float, float]]:
    """Each corner of the base, with the bearings of the lines that touch it there and keep it on their left."""
    leaving = _bearings(np.roll(rim, -1, axis=0) - rim)
    arriving = np.roll(leaving, 1)
    return zip(rim, arriving, arriving + _wrapped(leaving - arriving), strict=True)


def _silhouette(outline: Floats, rim: Floats) -> Iterator[tuple[Floats, float, float]]:
    """Each corner, with the bearings of the lines from the base that brush it and keep the obstacle on their right."""
    middle, least, most = _bearings_from(rim, outline)
    leaving = _bearings(np.roll(outline, -1, axis=0) - outline)
    bend = _wrapped(np.roll(leaving, 1) - leaving)
    centre = _wrapped(leaving + bend / 2 - middle)
    first, last = np.maximum(least, centre - bend / 2), np.minimum(most, centre + bend / 2)
    kept = last > first + _TINY
    return zip(outline[kept], (middle + first)[kept], (middle + last)[kept], strict=True)


def _fans(apex: Floats, first: float, last: float, walls: Floats, rim: Floats | None) -> list[shapely.Polygon]:
    """What the lines through the apex between two bearings reach, of those that get back to the rim unblocked."""
    cos, sin, spread = np.cos((first + last) / 2), np.sin((first + last) / 2), np.tan((last - first) / 2)
    turning = np.array([[cos, -sin], [sin, cos]])
    walls = _in_wedge((walls - apex) @ turning, spread)
    with np.errstate(all="ignore"):
        slopes = (walls[..., 1] / walls[..., 0]).ravel()
        limits = np.unique(np.r_[-spread, slopes[np.abs(slopes) < spread], spread])
        middles = (limits[:-1] + limits[1:]) / 2
        meetings = _meetings(walls, middles)
        ahead = np.where(meetings > _TINY, meetings, np.inf)
        is_clear = np.isfinite(ahead.min(axis=1, initial=np.inf)) & (np.diff(limits) > _TINY)
        if rim is not None:
            behind = np.where(meetings < -_TINY, meetings, -np.inf).max(axis=1, initial=-np.inf)
            is_clear &= np.fmax.reduce(_meetings((rim - apex) @ turning, middles), axis=1) > behind
    kept = np.flatnonzero(is_clear)
    fans = []
    for run in np.split(kept, np.flatnonzero(limits[kept[1:]] - limits[kept[:-1] + 1] > 10 * _TINY) + 1):
        if len(run):
            sides = np.c_[limits[run], limits[run + 1]].ravel()
            reach = _reach(np.repeat(walls[ahead[run].argmin(axis=1)], 2, axis=0), sides)
            fans.append(shapely.polygons(np.r_[[(0.0, 0.0)], np.c_[reach, reach * sides]] @ turning.T + apex))
    return fans


def _in_wedge(walls: Floats, spread: float) -> Floats:
    """The walls that some line through the origin meets, of those with a slope of at most `spread` either way."""
    above, below = walls[..., 1] > spread * np.abs(walls[..., 0]), walls[..., 1] < -spread * np.abs(walls[..., 0])
    return walls[~above.all(axis=1) & ~below.all(axis=1)]


def _reach(walls: Floats, slopes: Floats) -> Floats:
    """The x at which lines through the origin meet the lines of these walls."""
    x, y, dx, dy = *walls[:, 0].T, *(walls[:, 1] - walls[:, 0]).T
    return (x * dy - y * dx) / (dy - slopes * dx)


def _meetings(walls: Floats, slopes: Floats) -> Floats:
    """For each slope and wall, the x at which they cross, or NaN."""
    sides = walls[..., 1] > slopes[:, None, None] * walls[..., 0]
    return np.where(sides[..., 0] != sides[..., 1], _reach(walls, slopes[:, None]), np.nan)
