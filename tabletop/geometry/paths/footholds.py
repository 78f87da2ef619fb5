"""The heights at which a base can pass over a point, though it may be unable to stop there."""

import numpy as np

from ...progress import stop_if_asked
from ..arrays import Floats, Ints, Records
from ..compiler import EntryPoint, kernel
from ..tolerances import RIM_ON_SLOPE, SAME_LEVEL, TOUCHING
from ..volume import outer_radius
from .course import GROUND, Course
from .drops import is_in_chasm
from .footing import NONE, floor_under_centre, is_barred, lowest_in_the_way, stands_in, top_of
from .spans import Spans, edge_met, find_spans, room_for_spans
from .stride import STRIDES_AT_ONCE
from .sweeps import Line, line_between

_MOST_HEIGHTS, _NEIGHBOURS, _SKY = 6, 3, 1000.0


def footholds(course: Course, points: Floats, edges: Ints, slabs: Ints, highest: float) -> tuple[Floats, Ints]:
    """Each [x, y, z] over the points, up to `highest`, at which the base is carried and clear; and its point's row.

    A point may be beside an edge of a slab, or else both are NONE. Only heights at which that is in the way count.
    """
    heights, room, batch = np.full((len(points), _MOST_HEIGHTS), np.nan), room_for_spans(), 8 * STRIDES_AT_ONCE
    for first in range(0, len(points), batch):
        stop_if_asked()
        rows = slice(first, first + batch)
        _footholds(course, np.ascontiguousarray(points[rows]), edges[rows], slabs[rows], highest, room, heights[rows])
    found, columns = np.nonzero(heights >= 0.0)
    return np.column_stack([points[found], heights[found, columns]]), found


@EntryPoint
def _footholds(course: Course, points: Floats, edges: Ints, slabs: Ints, most: float, room: Spans, out: Floats) -> None:
    for row in range(len(points)):
        point = points[row, 0], points[row, 1], 0.0
        line, beside = line_between(course.base, point, point), slabs[row]
        if beside != NONE and _is_walled_in(course, beside, edges[row], line):
            continue
        highest = min(most, _SKY if beside == NONE else course.slabs[beside]["top"])
        rims, under = find_spans(course, line, (-_SKY, highest + course.mobility.height), room)
        spans, found = room.rim[:rims], 0
        for index in range(NONE, rims):
            slab = NONE if index == NONE else spans[index]["slab"]
            z = top_of(course, slab)
            is_ground = slab == NONE or (course.slabs[slab]["kind"] == GROUND and z > 0.0)
            if is_ground and z <= highest and found < out.shape[1] and _is_beside(course, beside, z):
                is_carried = z - floor_under_centre(course, room.centre[:under], 0.0, 0.0, z) <= RIM_ON_SLOPE
                if is_carried and _is_clear(course, spans, z):
                    out[row, found], found = z, found + 1


@kernel
def _is_walled_in(course: Course, index: int, edge: int, line: Line) -> bool:
    """Whether the base meets the slab, or one above it that is then in the way too, as at most corners of a rough wall.

    This only saves time, so it tries the likeliest edges first.
    """
    slab = course.slabs[index]
    first, last = course.runs[slab["first"]]["first"], course.runs[slab["last"] - 1]["last"]
    if _meets_edges(course, max(first, edge - _NEIGHBOURS), min(last, edge + _NEIGHBOURS), line, slab["spread"]):
        return True
    reach, head = slab["spread"] * outer_radius(course.base), course.mobility.height - TOUCHING
    for other in range(index, len(course.slabs)):
        above = course.slabs[other]
        if other != index and (
            above["hurdle"] != slab["hurdle"] or above["top"] < slab["top"] or above["bottom"] >= head
        ):
            break
        for row in range(above["first"], above["last"]):
            run = course.runs[row]
            is_near = (run["x"] - line.start[0]) ** 2 + (run["y"] - line.start[1]) ** 2 < (run["radius"] + reach) ** 2
            if is_near and _meets_edges(course, run["first"], run["last"], line, slab["spread"]):
                return True
    return False


@kernel
def _meets_edges(course: Course, first: int, last: int, line: Line, spread: float) -> bool:
    for edge in range(first, last if spread else first):
        enter, leave, _ = edge_met(course, edge, line, spread, 0.0)
        if enter < 0.0 < leave:
            return True
    return False


@kernel
def _is_beside(course: Course, index: int, z: float) -> bool:
    if index == NONE:
        return True
    slab = course.slabs[index]
    return stands_in(slab, z + SAME_LEVEL * (slab["kind"] == GROUND), z + course.mobility.height)


@kernel
def _is_clear(course: Course, spans: Records, z: float) -> bool:
    for index in range(len(spans)):
        if is_in_chasm(course.slabs[spans[index]["slab"]], z):
            return False
    return lowest_in_the_way(course, spans, 0.0, z) == NONE and not is_barred(course, spans, 0.0, z, z)
