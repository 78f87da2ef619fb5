"""One move that is straight when seen from above: the base climbs what it meets, and drops or jumps where it must."""

import math

from ..arrays import Record, Records
from ..compiler import kernel
from ..tolerances import LEDGE, RIM_OFFSET
from ..vectors import Vec, norm2d
from .climbs import climb
from .course import Course
from .drops import descend, leap_chasms
from .spans import NONE, SAME_PLACE, find_spans, is_barred, next_change, stands_in
from .stride_state import Workspace, rests_on


@kernel
def stride(course: Course, start: Vec, end: Vec, work: Workspace) -> float:
    """The cost of going from one resting place to the other, or infinity."""
    length, state = norm2d(end[0] - start[0], end[1] - start[1]), work.state[0]
    heading = ((end[0] - start[0]) / length, (end[1] - start[1]) / length, 0.0) if length else (1.0, 0.0, 0.0)
    spans = work.spans[: find_spans(course, start, heading, length, work.cuts, work.spans)]
    state["along"], state["z"], state["cost"], state["marks"], state["on"] = 0.0, start[2], length, 0, NONE
    state["scaled"], state["fallen"], state["changed"], state["aloft"] = 0.0, 0.0, -1.0, -1.0
    if len(spans) == len(work.spans):
        return math.inf
    if course.mobility.flies:
        return _flight(course, spans, start[2], end[2], length)
    while True:
        before = state["z"]
        if state["along"] - state["changed"] >= LEDGE:
            state["scaled"], state["fallen"] = 0.0, 0.0
        if not (climb(course, spans, end[2], work) and descend(course, spans, length, end[2], work)):
            return math.inf
        if is_barred(course, spans, state["along"], min(before, state["z"]), max(before, state["z"])):
            return math.inf
        if not leap_chasms(course, spans, length, work):
            return math.inf
        state["along"] = next_change(spans, state["along"])
        if state["along"] >= length:
            return state["cost"] if _has_arrived(course, state, end[2]) else math.inf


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
def _has_arrived(course: Course, state: Record, z: float) -> bool:
    if state["on"] == NONE:
        return abs(state["z"] - z) <= RIM_OFFSET
    return rests_on(course.hurdles[state["on"]], z, state["z"])
