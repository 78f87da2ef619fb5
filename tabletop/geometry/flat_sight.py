"""On a flat table, the region that a base sees, and the region that something stands in front of.

Take a clear line from the base to a point, and swing it about that point. It stops either at the edge of the base or
at a corner of an obstacle. So the region seen is exactly the union of the fans of clear lines through those places.
Points and directions are complex numbers here, so that turning one is a product.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import shapely
from manifold3d import CrossSection, JoinType

from .arrays import Flags, Floats, Ints
from .flat_regions import joined, region_of, remembered, rings_of
from .tolerances import CLEARANCE, EPSILON

Points = npt.NDArray[np.complex128]

_BEYOND_ANY_BOARD = 1e4


class _Outlines(NamedTuple):
    """Closed rings, end to end. An edge leaves each corner."""

    corners: Points
    following: Ints
    edges: Points
    bends: Floats  # the turn to the left at each corner

    @classmethod
    def of(cls, rings: Sequence[Floats]) -> "_Outlines":
        corners, ends = _points(np.vstack(rings)), np.cumsum([len(ring) for ring in rings])
        following = np.arange(1, len(corners) + 1)
        following[ends - 1] = 0, *ends[:-1]
        edges, bends = corners[following] - corners, np.empty(len(corners))
        bends[following] = np.angle(edges[following] / edges)
        return cls(corners, following, edges, bends)


class _Fans(NamedTuple):
    """Lines through each apex, from the direction `first` round to the left by `spread` radians."""

    apex: Points
    first: Points
    spread: Floats


def region_seen(base: Floats, obstacles: tuple[shapely.Geometry, ...]) -> CrossSection:
    """The points that some clear line joins to the base, whose corners are convex and anticlockwise.

    Cracks under 0.002" are closed. Whatever part of an obstacle lies under the base is not in the way.
    """
    rim, walls = _Outlines.of([base]), _walls_around(base, obstacles)
    round_the_rim = _Fans(rim.corners, rim.edges * np.exp(-1j * rim.bends), rim.bends)
    fans = _Fans._make(map(np.append, round_the_rim, _silhouettes(walls, rim.corners)))
    owners, ends = _far_ends(fans, walls, rim)
    # The fans round the rim lie side by side, so their far ends make one outline.
    starts = np.searchsorted(owners, np.arange(len(base), len(fans.apex)))
    all_round, *others = np.split(ends, starts)
    pairs = zip(others, fans.apex[len(base) :], strict=True)
    others = [np.append(each, apex) for each, apex in pairs if (each != apex).any()]
    return CrossSection([_coordinates(outline) for outline in (all_round, *others)])


def region_behind(base: Floats, obstacles: tuple[shapely.Geometry, ...]) -> CrossSection:
    """The points from which some line to the convex base crosses an obstacle. None may touch the base."""
    if not obstacles:
        return CrossSection()
    corners, starts = _convex_parts(obstacles)
    ahead, least, most = _directions_from(_points(base), corners)
    far = _BEYOND_ANY_BOARD * ahead[:, None] * np.exp(1j * np.stack([least, np.zeros(len(least)), most], axis=1))
    wedges = _coordinates(np.column_stack([corners, corners[:, None] + far]).ravel())
    return joined(map(CrossSection.hull_points, np.split(wedges, 4 * starts)))


@lru_cache(maxsize=64)
def _convex_parts(obstacles: tuple[shapely.Geometry, ...]) -> tuple[Points, Ints]:
    """The corners of each convex obstacle and of each edge of the others, and where each after the first starts."""
    parts: list[Floats] = []
    for shape in shapely.get_parts(obstacles):
        rings, is_convex = rings_of(shape), shape.convex_hull.area - shape.area < EPSILON
        parts += rings if is_convex else [edge for ring in rings for edge in np.stack([ring, np.roll(ring, 1, 0)], 1)]
    return _points(np.vstack(parts)), np.cumsum([len(part) for part in parts[:-1]], dtype=np.int64)


def _walls_around(base: Floats, obstacles: tuple[shapely.Geometry, ...]) -> _Outlines:
    """The outlines of the obstacles, less what is under the base, with the open table on their left."""
    table, sole = _open_table(obstacles), CrossSection([base]).offset(CLEARANCE, JoinType.Miter)
    return _Outlines.of((table + sole).to_polygons())


@remembered
def _open_table(obstacles: tuple[shapely.Geometry, ...]) -> CrossSection:
    """All that the obstacles leave free. It is cached, since they stay put while a base is dragged among them."""
    blocked = joined(map(region_of, obstacles)).offset(CLEARANCE, JoinType.Miter).simplify(CLEARANCE / 100)
    return CrossSection.square((2 * _BEYOND_ANY_BOARD, 2 * _BEYOND_ANY_BOARD), center=True) - blocked


def _directions_from(rim: Points, points: Points) -> tuple[Points, Floats, Floats]:
    """For each point, its direction from the middle of the base, and the least and greatest turn to another."""
    ahead = points - rim.mean()
    ahead /= np.abs(ahead)
    turns = np.angle((points[:, None] - rim) * ahead.conj()[:, None])
    return ahead, turns.min(axis=1), turns.max(axis=1)


def _silhouettes(walls: _Outlines, rim: Points) -> _Fans:
    """The lines from the base that brush a corner and keep its obstacle on their right."""
    ahead, least, most = _directions_from(rim, walls.corners)
    half = -walls.bends / 2
    centre = np.angle(walls.edges * np.exp(1j * half) * ahead.conj())
    first, last = np.maximum(least, centre - half), np.minimum(most, centre + half)
    kept = last > first + EPSILON
    return _Fans(walls.corners[kept], ahead[kept] * np.exp(1j * first[kept]), (last - first)[kept])


def _far_ends(fans: _Fans, walls: _Outlines, rim: _Outlines) -> tuple[Ints, Points]:
    """In order, the corners at which the lines of each fan stop, and whose they are. A blocked line stops at once."""
    owners, turns = _slices(fans, _corners_facing(walls, rim.corners))
    apex, first = fans.apex[owners], fans.first[owners]
    middles = first * np.exp(1j * turns.mean(axis=1))
    stops, room_behind = _cast(apex, middles, walls)
    past_corners = owners >= len(rim.corners)
    stops[past_corners] = np.where(
        _cast(apex[past_corners], middles[past_corners], rim)[1] < room_behind[past_corners], stops[past_corners], -1
    )
    # Slices that end on one wall need no corner between them.
    changes = (np.diff(owners) != 0) | (np.diff(stops) != 0)
    slices, sides = np.column_stack([np.append(True, changes), np.append(changes, True)]).nonzero()
    apex, stops, directions = apex[slices], stops[slices], first[slices] * np.exp(1j * turns[slices, sides])
    with np.errstate(all="ignore"):
        reach = np.where(stops < 0, 0.0, _reach(apex, directions, walls, stops))
    return owners[slices], apex + reach * directions


def _corners_facing(walls: _Outlines, rim: Points) -> Points:
    """The ends of the walls whose open side is towards some of the base. No line from it stops on another."""
    is_facing = _on_left(walls.corners, walls.edges, rim).any(axis=1)
    return walls.corners[np.union1d(np.flatnonzero(is_facing), walls.following[is_facing])]


def _slices(fans: _Fans, corners: Points) -> tuple[Ints, Floats]:
    """Cuts each fan wherever a line meets a corner. Returns each slice's fan, and its two turns from `first`."""
    last, count = fans.first * np.exp(1j * fans.spread), len(fans.apex)
    owners, met = (_on_left(fans.apex, fans.first, corners) != _on_left(fans.apex, last, corners)).nonzero()
    turns = np.angle((corners[met] - fans.apex[owners]) / fans.first[owners]) % np.pi
    owners = np.concatenate([owners, np.arange(count), np.arange(count)])
    turns = np.minimum(np.concatenate([turns, np.zeros(count), fans.spread]), fans.spread[owners])
    order = np.lexsort((turns, owners))
    owners, turns = owners[order], turns[order]
    kept = np.flatnonzero((np.diff(owners) == 0) & (np.diff(turns) > EPSILON))
    return owners[kept], np.column_stack([turns[kept], turns[kept + 1]])


def _cast(origins: Points, directions: Points, walls: _Outlines) -> tuple[Ints, Floats]:
    """For each line, the first wall ahead (or -1), and how far it is to the first behind."""
    sides = _on_left(origins, directions, walls.corners)
    lines, crossed = np.divmod(np.flatnonzero(sides != sides[:, walls.following]), len(walls.corners))
    reach = _reach(origins[lines], directions[lines], walls, crossed)
    ahead, behind, stops = *np.full((2, len(origins)), np.inf), np.full(len(origins), -1)
    np.minimum.at(ahead, lines, np.where(reach > EPSILON, reach, np.inf))
    np.minimum.at(behind, lines, np.where(reach < -EPSILON, -reach, np.inf))
    is_first = reach == ahead[lines]
    stops[lines[is_first]] = crossed[is_first]
    return stops, behind


def _on_left(origins: Points, directions: Points, corners: Points) -> Flags:
    """For each line and corner, whether the corner is to the left of the line."""
    return _coordinates(1j * directions) @ _coordinates(corners).T > _cross(directions, origins)[:, None]


def _reach(origins: Points, directions: Points, walls: _Outlines, which: Ints) -> Floats:
    """How many times its direction each line runs to meet the line of that wall."""
    return _cross(walls.corners[which] - origins, walls.edges[which]) / _cross(directions, walls.edges[which])


def _cross(one: Points, other: Points) -> Floats:
    return (one.conj() * other).imag


def _points(coordinates: Floats) -> Points:
    return coordinates[:, 0] + 1j * coordinates[:, 1]


def _coordinates(points: Points) -> Floats:
    return np.ascontiguousarray(points).view(float).reshape(-1, 2)
