"""Vectors as tuples, which compile to registers, and the half-spaces and segments made of them."""

import math
from typing import NamedTuple

from .arrays import Floats
from .compiler import kernel
from .tolerances import NOT_ZERO

Point = tuple[float, float]
Vec = tuple[float, float, float]
Triangle = tuple[Vec, Vec, Vec]
# A range of a parameter. It is empty when the first number is the greater.
Interval = tuple[float, float]

ZERO = (0.0, 0.0, 0.0)
UP = (0.0, 0.0, 1.0)
EMPTY = (1.0, 0.0)
FAR = 1e30
PARALLEL = 1e-14  # slopes that differ by less than this differ only by rounding


class Segment(NamedTuple):
    start: Vec
    end: Vec


NO_SEGMENT = Segment(ZERO, ZERO)


class HalfSpace(NamedTuple):
    """The points p with normal . p >= offset."""

    normal: Vec
    offset: float


@kernel
def vec(row: Floats) -> Vec:
    return row[0], row[1], row[2]


@kernel
def store(row: Floats, v: Vec) -> None:
    row[0], row[1], row[2] = v


@kernel
def add(a: Vec, b: Vec) -> Vec:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@kernel
def sub(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@kernel
def scale(v: Vec, factor: float) -> Vec:
    return v[0] * factor, v[1] * factor, v[2] * factor


@kernel
def step(start: Vec, direction: Vec, times: float) -> Vec:
    return start[0] + direction[0] * times, start[1] + direction[1] * times, start[2] + direction[2] * times


@kernel
def mix(a: Vec, b: Vec, share: float) -> Vec:
    """The point that is `share` of the way from `a` to `b`."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


@kernel
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def cross(a: Vec, b: Vec) -> Vec:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def norm(v: Vec) -> float:
    return math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2])


@kernel
def norm2d(x: float, y: float) -> float:
    """The length of (x, y). Several times faster than math.hypot, and the same to the last bit compiled or not."""
    return math.sqrt(x * x + y * y)


@kernel
def unit(v: Vec) -> Vec:
    """`v` at length one. Zero stays zero."""
    return scale(v, 1.0 / max(norm(v), NOT_ZERO))


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@kernel
def perpendiculars(direction: Vec) -> tuple[Vec, Vec]:
    """Two unit vectors that make a right-handed frame with `direction`. The first is level."""
    forward = unit(direction) if norm(direction) > 0.0 else UP
    level = norm2d(forward[0], forward[1])
    side = (-forward[1] / level, forward[0] / level, 0.0) if level > 0.0 else (1.0, 0.0, 0.0)
    return side, cross(forward, side)


@kernel
def normal_of(triangle: Triangle) -> Vec:
    """The triangle's normal: outward if it runs anticlockwise, and twice its area long."""
    return cross(sub(triangle[1], triangle[0]), sub(triangle[2], triangle[0]))


@kernel
def depth_in(half: HalfSpace, point: Vec) -> float:
    return dot(half.normal, point) - half.offset


@kernel
def where_not_negative(at_start: float, at_end: float, within: Interval) -> Interval:
    """The part of `within` where a quantity that runs linearly from 0 to 1 is at least zero."""
    if at_start >= 0.0 and at_end >= 0.0:
        return within
    if at_start < 0.0 and at_end < 0.0:
        return EMPTY
    zero = at_start / (at_start - at_end)
    return (max(within[0], zero), within[1]) if at_start < 0.0 else (within[0], min(within[1], zero))


@kernel
def part_of(segment: Segment, interval: Interval) -> Segment:
    return Segment(mix(segment.start, segment.end, interval[0]), mix(segment.start, segment.end, interval[1]))


@kernel
def clipped_side(triangle: Triangle, first: Vec, second: Vec, side: int) -> tuple[bool, Segment]:
    """One of the five sides left when two half-spaces clip a triangle, and whether that side exists.

    `first` and `second` hold each corner's depth in a half-space.
    Sides 0 to 2 start at those corners; 3 and 4 are the cuts.
    """
    if side < 3:
        following = (side + 1) % 3
        kept = where_not_negative(first[side], first[following], (0.0, 1.0))
        kept = where_not_negative(second[side], second[following], kept)
        return kept[0] <= kept[1], part_of(Segment(triangle[side], triangle[following]), kept)
    cutting, other = (first, second) if side == 3 else (second, first)
    for lone in range(3):
        left, right = (lone + 1) % 3, (lone + 2) % 3
        if (cutting[left] < 0.0) == (cutting[right] < 0.0) != (cutting[lone] < 0.0):
            to_left = cutting[lone] / (cutting[lone] - cutting[left])
            to_right = cutting[lone] / (cutting[lone] - cutting[right])
            cut = Segment(mix(triangle[lone], triangle[left], to_left), mix(triangle[lone], triangle[right], to_right))
            at_left = other[lone] + (other[left] - other[lone]) * to_left
            at_right = other[lone] + (other[right] - other[lone]) * to_right
            kept = where_not_negative(at_left, at_right, (0.0, 1.0))
            return kept[0] <= kept[1], part_of(cut, kept)
    return False, NO_SEGMENT


@kernel
def corner_depths(half: HalfSpace, triangle: Triangle) -> Vec:
    return depth_in(half, triangle[0]), depth_in(half, triangle[1]), depth_in(half, triangle[2])
