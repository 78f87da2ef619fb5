"""The points at which the centre of the base is just clear of an outline: round its corners, and along its sides."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from ..arrays import Floats, Ints
from ..footprint import rim
from ..tolerances import EPSILON, NOT_ZERO, SAG, STAND_OFF
from ..volume import Volume, inset
from .course import places_within

# A shorter edge is roughness. Along a longer one, points are at most `_APART`.
_SHORTEST_SIDE, _APART = 0.25, 2.0
_SHARPEST_NOOK = -0.95  # the cosine of the turn


class Corners(NamedTuple):
    points: Floats
    before: Floats  # the directions of the way round, into and out of each
    after: Floats
    edges: Ints  # the edge that ends at each


@lru_cache(maxsize=256)
def _polygon_round(base: Volume) -> tuple[Floats, Floats]:
    """A polygon that holds the base with at most SAG to spare, and the rising angles of the sides after its corners."""
    radius = max(base.half_width, base.half_depth)
    count = 4 * math.ceil(math.pi / math.acos(radius / (radius + SAG)) / 4)
    points = rim(inset(base, -STAND_OFF), count) / (1.0 if base.cornered else math.cos(math.pi / count))
    angles = _angles(np.roll(points, -1, axis=0) - points)
    return points[np.argsort(angles)], np.sort(angles)


def _angles(directions: Floats) -> Floats:
    return np.arctan2(directions[:, 1], directions[:, 0]) % math.tau


def _directions(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def _placed(offsets: Floats, spreads: Floats) -> Floats:
    """The offsets of a base that many times as wide. With no width, they still stand off a little."""
    return offsets * np.maximum(spreads, 5 * STAND_OFF)[:, None]


def outer_corners(edges: Floats, spreads: Floats, base: Volume) -> Corners:
    """The corners of the way round each end of an edge that juts out. `edges` are as in `Slabs`."""
    polygon, sides = _polygon_round(base)
    into, out = edges[:, 1] - edges[:, 0], edges[:, 2] - edges[:, 1]
    first = _angles(into)
    turns = np.where(into.any(axis=1), (_angles(out) - first) % math.tau, math.tau)
    juts = np.flatnonzero((turns > EPSILON) & ((turns <= math.pi + EPSILON) | (turns == math.tau)))
    first, last, sides = (
        first[juts],
        (first + turns)[juts],
        np.concatenate([sides + lap * math.tau for lap in range(3)]),
    )
    lowest = np.searchsorted(sides, first, side="right")
    owners, places = places_within(np.searchsorted(sides, last) - lowest + 1)
    corners, rows = lowest[owners] + places, juts[owners]
    points = edges[rows, 1] + _placed(polygon[corners % len(polygon)], spreads[rows])
    before, after = np.where(places, sides[corners - 1], first[owners]), np.minimum(sides[corners], last[owners])
    return Corners(points, _directions(before), _directions(after), rows)


def side_points(edges: Floats, spreads: Floats, base: Volume) -> tuple[Floats, Ints]:
    """Points spread along the outside of each long edge, and the edge of each."""
    (polygon, sides), along = _polygon_round(base), edges[:, 1] - edges[:, 0]
    lengths = np.hypot(*along.T)
    counts = np.ceil(lengths / _APART).astype(np.int64) * (lengths > _SHORTEST_SIDE)
    rows, places = places_within(counts)
    offsets = polygon[np.searchsorted(sides, _angles(along[rows])) % len(polygon)]
    return edges[rows, 0] + along[rows] * ((places + 0.5) / counts[rows])[:, None] + _placed(
        offsets, spreads[rows]
    ), rows


def inner_corners(edges: Floats, base: Volume) -> Corners:
    """The corners that a base cuts in the nooks of a floor, with its rim just on the floor. `edges` go round it."""
    rings = np.split(edges[:, 0], np.flatnonzero((edges[1:, 0] != edges[:-1, 1]).any(axis=1)) + 1)
    rings = CrossSection(rings).simplify(SAG).to_polygons() or [np.empty((0, 2))]
    last, points, following = (np.concatenate([np.roll(ring, by, axis=0) for ring in rings]) for by in (1, 0, -1))
    (before, first), (after, second) = _unit_and_length(points - last), _unit_and_length(following - points)
    turns = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]
    is_nook = (turns < -EPSILON) & ((before * after).sum(axis=1) > _SHARPEST_NOOK)
    rows = np.flatnonzero(is_nook & (np.minimum(first, second) > _SHORTEST_SIDE))
    before, after, inner = before[rows], after[rows], _polygon_round(inset(base, 2 * SAG))[0]
    out_before, out_after = ((each @ ((0, -1), (1, 0)) @ inner.T).max(axis=1)[:, None] for each in (before, after))
    return Corners(points[rows] + (before * out_after - after * out_before) / turns[rows, None], before, after, rows)


def _unit_and_length(offsets: Floats) -> tuple[Floats, Floats]:
    lengths = np.hypot(*offsets.T)
    return offsets / (lengths[:, None] + NOT_ZERO), lengths
