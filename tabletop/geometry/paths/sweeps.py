"""Where a base that slides along a straight line meets one edge.

All is measured in a frame in which the base is a circle or a square of half-width 1, and slides along the first axis.
"""

import math
from typing import NamedTuple

from ..arrays import Floats
from ..compiler import kernel
from ..tolerances import NOT_ZERO
from ..vectors import FAR, PARALLEL, Point, Vec, clamp, norm2d
from ..volume import Volume


class Line(NamedTuple):
    """The line that the centre of a base follows, and the frame that goes with it."""

    start: Point
    heading: Point
    length: float
    ahead: Point  # these two turn an offset on the table into the frame
    side: Point
    unit: float  # inches along the line, for each unit of the frame
    axis: Point  # of the base, in the frame


@kernel
def line_between(base: Volume, start: Vec, end: Vec) -> Line:
    length = norm2d(end[0] - start[0], end[1] - start[1])
    x, y = ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1.0, 0.0)
    across = base.cos / base.half_width, base.sin / base.half_width
    deep = -base.sin / base.half_depth, base.cos / base.half_depth
    cos, sin = across[0] * x + across[1] * y, deep[0] * x + deep[1] * y
    unit = 1.0 / norm2d(cos, sin)
    cos, sin = cos * unit, sin * unit
    ahead = cos * across[0] + sin * deep[0], cos * across[1] + sin * deep[1]
    side = cos * deep[0] - sin * across[0], cos * deep[1] - sin * across[1]
    return Line((start[0], start[1]), (x, y), length, ahead, side, unit, (cos, -sin))


@kernel
def in_frame(line: Line, edges: Floats, edge: int, end: int) -> Point:
    """One end of an edge: how far ahead it is, and how far to the side."""
    x, y = edges[edge, end, 0] - line.start[0], edges[edge, end, 1] - line.start[1]
    return line.ahead[0] * x + line.ahead[1] * y, line.side[0] * x + line.side[1] * y


@kernel
def disc_meets(a: Point, b: Point, radius: float) -> Vec:
    """Where a disc first and last touches an edge in its path, and the cosine of the angle at which it first does."""
    ahead, aside = b[0] - a[0], b[1] - a[1]
    if abs(aside) < PARALLEL:
        first, last = (0.0, 1.0) if ahead > 0.0 else (1.0, 0.0)
    else:
        # It touches the whole line of the edge this far to one side on the way in, and to the other on the way out.
        offset = radius * ahead / math.copysign(norm2d(ahead, aside), aside)
        first, last = clamp((-offset - a[1]) / aside, 0.0, 1.0), clamp((offset - a[1]) / aside, 0.0, 1.0)
    before = math.sqrt(max(radius * radius - (a[1] + first * aside) ** 2, 0.0))
    beyond = math.sqrt(max(radius * radius - (a[1] + last * aside) ** 2, 0.0))
    return a[0] + first * ahead - before, a[0] + last * ahead + beyond, before / radius


@kernel
def square_meets(a: Point, b: Point, half_side: float, axis: Point) -> Vec:
    """`disc_meets`, for a square. They overlap where none of its axes, nor the edge's normal, parts them."""
    enter, leave, facing = -FAR, FAR, 1.0
    length = max(norm2d(b[0] - a[0], b[1] - a[1]), NOT_ZERO)
    for x, y in (axis, (-axis[1], axis[0]), ((a[1] - b[1]) / length, (b[0] - a[0]) / length)):
        reach = half_side * (abs(x * axis[0] + y * axis[1]) + abs(y * axis[0] - x * axis[1]))
        one, other = x * a[0] + y * a[1], x * b[0] + y * b[1]
        low, high = min(one, other) - reach, max(one, other) + reach
        if abs(x) >= PARALLEL:
            if min(low / x, high / x) > enter:
                enter, facing = min(low / x, high / x), abs(x)
            leave = min(leave, max(low / x, high / x))
        elif low > 0.0 or high < 0.0:
            return FAR, -FAR, 0.0
    return enter, leave, facing
