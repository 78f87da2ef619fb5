"""One move that is straight when seen from above: the base climbs what it meets, and drops or jumps where it must."""

import math

from ..arrays import Record, Records
from ..compiler import kernel
from ..vectors import Vec, norm2d
from .climbs import climb
from .course import Course
from .drops import descend, leap_chasms
from .spans import (
    NONE,
    SAME_PLACE,
    find_spans,
    is_barred,
    next_change,
    stands_in,
)
from .stride_state import LEDGE, NEAR_ENOUGH, Scratch, rests_on


@kernel
def stride(course: Course, start: Vec, end: Vec, work: Scratch) -> float:
    """The cost of going from one resting place to the other, or infinity."""
    length, walker = norm2d(end[0] - start[0], end[1] - start[1]), work.walker[0]
    heading = ((end[0] - start[0]) / length, (end[1] - start[1]) / length, 0.0) if length else (1.0, 0.0, 0.0)
    spans = work.spans[: find_spans(course, start, heading, length, work.cuts, work.spans)]
    walker["along"], walker["z"], walker["cost"], walker["marks"], walker["on"] = 0.0, start[2], length, 0, NONE
    walker["scaled"], walker["fallen"], walker["changed"], walker["aloft"] = 0.0, 0.0, -1.0, -1.0
    if len(spans) == len(work.spans):
        return math.inf
    if course.mobility.flies:
        return _flight(course, spans, start[2], end[2], length)
    while True:
        before = walker["z"]
        if walker["along"] - walker["changed"] >= LEDGE:
            walker["scaled"], walker["fallen"] = 0.0, 0.0
        if not (climb(course, spans, end[2], work) and descend(course, spans, length, end[2], work)):
            return math.inf
        if is_barred(course, spans, walker["along"], min(before, walker["z"]), max(before, walker["z"])):
            return math.inf
        if not leap_chasms(course, spans, length, work):
            return math.inf
        walker["along"] = next_change(spans, walker["along"])
        if walker["along"] >= length:
            return walker["cost"] if _has_arrived(course, walker, end[2]) else math.inf


@kernel
def _flight(course: Course, spans: Records, start: float, end: float, length: float) -> float:
    slope = (end - start) / max(length, SAME_PLACE)
    for index in range(len(spans)):
        first = start + slope * max(spans[index]["enter"], 0.0)
        last = start + slope * min(spans[index]["leave"], length)
        if stands_in(
            course.hurdles[spans[index]["hurdle"]], min(first, last), max(first, last) + course.mobility.height
        ):
            return math.inf
    return norm2d(length, end - start)


@kernel
def _has_arrived(course: Course, walker: Record, z: float) -> bool:
    if walker["on"] == NONE:
        return abs(walker["z"] - z) <= NEAR_ENOUGH
    return rests_on(course.hurdles[walker["on"]], z, walker["z"])
