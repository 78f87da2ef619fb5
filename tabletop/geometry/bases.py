"""Measurements of many bases at a time. Each base is a row of a batch of volumes."""

import math
from functools import lru_cache

import numpy as np
import shapely

from .arrays import Flags, Floats
from .footprint import flat_gap, rim
from .tolerances import TOUCHING
from .volume import Volume, inset, is_round

X, Y, BOTTOM, TOP, HALF_WIDTH, HALF_DEPTH, COS, SIN, CORNERED = range(9)


def soles(volumes: Floats, half_thickness: float = 0.0) -> Floats:
    """The undersides of the bases, as volumes that reach `half_thickness` inches above and below them."""
    thin = volumes.copy()
    thin[:, BOTTOM], thin[:, TOP] = volumes[:, BOTTOM] - half_thickness, volumes[:, BOTTOM] + half_thickness
    return thin


def insets(volumes: Floats, by: float) -> Floats:
    """The volumes, made `by` inches smaller on every side. A point stays a point."""
    return volumes + np.outer(by * (volumes[:, HALF_WIDTH] > 0), (0, 0, 1, -1, -1, -1, 0, 0, 0))


def points_at(volumes: Floats, heights: Floats) -> Floats:
    """The point of each volume's axis at a height, as a volume."""
    points = volumes.copy()
    points[:, BOTTOM], points[:, TOP], points[:, HALF_WIDTH:] = heights, heights, (0.0, 0.0, 1.0, 0.0, 0.0)
    return points


def _are_round(volumes: Floats) -> Flags:
    return (volumes[:, HALF_WIDTH] == volumes[:, HALF_DEPTH]) & (volumes[:, CORNERED] == 0)


def wholly_inside(outline: shapely.Geometry, volumes: Floats) -> Flags:
    """Seen from above, whether no part of each base sticks out of the outline by more than a touch."""
    inside, are_round = shapely.contains_xy(outline, volumes[:, X], volumes[:, Y]), _are_round(volumes)
    discs = np.flatnonzero(inside & are_round)
    room = shapely.distance(outline.boundary, shapely.points(volumes[discs, :2]))
    inside[discs] = room >= volumes[discs, HALF_WIDTH] - TOUCHING
    for row in np.flatnonzero(inside & ~are_round):
        inside[row] = outline.covers(shapely.Polygon(rim(inset(Volume(*volumes[row]), TOUCHING))))
    return inside


# Ovals are slow to measure, and most pairs of them stay put from one frame to the next.
_remembered_gap = lru_cache(maxsize=4096)(flat_gap)


def flat_gaps(volumes: Floats) -> Floats:
    """`flat_gap` between every two bases, shape (n, n)."""
    x, y, radius = volumes[:, X], volumes[:, Y], volumes[:, HALF_WIDTH]
    gaps = np.maximum(np.hypot(x[:, None] - x, y[:, None] - y) - radius[:, None] - radius, 0.0)
    for row in np.flatnonzero(~_are_round(volumes)):
        one = Volume(*volumes[row].tolist())
        gaps[row] = gaps[:, row] = [
            _remembered_gap(*sorted((one, other))) if other != one else 0.0
            for other in map(Volume._make, volumes.tolist())
        ]
    return gaps


def volume_gap(one: Volume, other: Volume) -> float:
    """Inches between the nearest points of two volumes."""
    return math.hypot(flat_gap(one, other), max(one.bottom - other.top, other.bottom - one.top, 0.0))


def volume_gaps(volumes: Floats) -> Floats:
    """`volume_gap` between every two volumes, shape (n, n)."""
    above = volumes[:, BOTTOM, None] - volumes[:, TOP]
    return np.hypot(flat_gaps(volumes), np.maximum(np.maximum(above, above.T), 0.0))


def furthest_gap(one: Volume, other: Volume) -> float:
    """Inches from the edge of one base to the furthest part of the other, seen from above."""
    if is_round(other):
        return flat_gap(one, other._replace(half_width=0.0, half_depth=0.0)) + other.half_width
    return max(flat_gap(one, Volume(x, y, 0.0, 0.0, 0.0, 0.0)) for x, y in rim(other, 360))
