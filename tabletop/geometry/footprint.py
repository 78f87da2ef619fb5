"""Flat shapes: bases and the outlines of pieces, seen from above."""

import math

import numpy as np
import shapely

from .arrays import Floats
from .tolerances import ROUNDING
from .volume import Volume, is_round

# With this many corners, an oval's polygon measures to about a millionth of an inch.
_EXACT_CORNERS = 2048


def enclosing_ellipse(half_width: float, half_depth: float) -> shapely.Polygon:
    """A polygon around the origin that contains the ellipse, and stands at most ROUNDING proud of it."""
    radius = max(half_width, half_depth)
    corners = 4 * math.ceil(math.pi / math.acos(radius / (radius + ROUNDING)) / 4)
    angles = (np.arange(corners) + 0.5) * math.tau / corners
    return shapely.Polygon(_on_ellipse(angles, half_width, half_depth) / math.cos(math.pi / corners))


def rectangle(half_width: float, half_depth: float) -> shapely.Polygon:
    return shapely.box(-half_width, -half_depth, half_width, half_depth)


def _on_ellipse(angles: Floats, half_width: float, half_depth: float) -> Floats:
    return np.c_[half_width * np.cos(angles), half_depth * np.sin(angles)]


def rim(volume: Volume, corners: int = 96) -> Floats:
    """Points on the edge of the base, anticlockwise."""
    if volume.cornered:
        points = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (volume.half_width, volume.half_depth)
    else:
        points = _on_ellipse(np.arange(corners) * math.tau / corners, volume.half_width, volume.half_depth)
    return points @ ((volume.cos, volume.sin), (-volume.sin, volume.cos)) + (volume.x, volume.y)


def exact_base(volume: Volume) -> tuple[shapely.Geometry, float]:
    """The base as a shape and a radius to add all round it, so that round bases are measured exactly."""
    if is_round(volume):
        return shapely.Point(volume.x, volume.y), volume.half_width
    return shapely.Polygon(rim(volume, _EXACT_CORNERS)), 0.0


def flat_gap(one: Volume, other: Volume) -> float:
    """Inches from base edge to base edge, seen from above. Zero where they overlap."""
    if is_round(one) and is_round(other):
        return max(0.0, math.hypot(one.x - other.x, one.y - other.y) - one.half_width - other.half_width)
    (first, first_radius), (second, second_radius) = exact_base(one), exact_base(other)
    return max(0.0, first.distance(second) - first_radius - second_radius)


def nearest_edges(one: Volume, other: Volume) -> Floats:
    """The two points, shape (2, 2), between which `flat_gap` is measured."""
    (first, first_radius), (second, second_radius) = exact_base(one), exact_base(other)
    start, end = shapely.get_coordinates(shapely.shortest_line(first, second))
    length = math.dist(start, end)
    if length <= first_radius + second_radius:
        return np.array([(start + end) / 2] * 2)
    direction = (end - start) / length
    return np.array([start + direction * first_radius, end - direction * second_radius])


def base_to_base(one: Volume, other: Volume) -> float:
    """Inches from the edge of one base to the edge of the other, through the air."""
    return math.hypot(flat_gap(one, other), one.bottom - other.bottom)


def within_reach(volume: Volume, inches: float) -> shapely.Polygon:
    """All the table within that distance of the base, for drawing."""
    return shapely.Polygon(rim(volume)).buffer(inches, quad_segs=32)
