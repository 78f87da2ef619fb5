"""One move that is straight when seen from above: the base climbs what it meets, and drops or jumps where it must."""

import math

import numpy as np

from ...progress import stop_if_asked
from ..arrays import Floats, Record, Records
from ..compiler import EntryPoint, kernel
from ..tolerances import BUMP, RIM_OFFSET, SAME_HEIGHT
from ..vectors import Interval, Vec, norm2d, vec
from .climbs import climb
from .course import GROUND, Course
from .drops import descend, leap_chasms
from .footing import NONE, covers, floor_under_centre, is_barred, next_change, stands_in, top_of
from .spans import LOOK_BACK, SAME_PLACE, find_spans
from .stride_state import Workspace, new_workspace, rests_on
from .sweeps import line_between

# Kernels return to Python after so many strides, so that the work can be stopped.
STRIDES_AT_ONCE = 1000
_STOREY, _SKY = 1.5, 1000.0


def stride_costs(course: Course, starts: Floats, ends: Floats, work: Workspace | None = None) -> Floats:
    """The cost in inches from each start to its end; a lone one pairs with all. `work` keeps the last trail."""
    starts, ends = (np.array(each, float, order="C", ndmin=2) for each in np.broadcast_arrays(starts, ends))
    costs, work = np.empty(len(starts)), work or new_workspace()
    for first in range(0, len(costs), STRIDES_AT_ONCE):
        stop_if_asked()
        rows = slice(first, first + STRIDES_AT_ONCE)
        _stride_costs(course, starts[rows], ends[rows], costs[rows], work)
    return costs


def spans_between(course: Course, start: Floats, end: Floats) -> Records:
    """The spans in which the rim is over a slab, on the straight line from the start to the end."""
    work = new_workspace()
    stride_costs(course, start, end, work)
    return work.spans.rim[: work.state["spans"][0]]


@EntryPoint
def _stride_costs(course: Course, starts: Floats, ends: Floats, costs: Floats, work: Workspace) -> None:
    for row in range(len(costs)):
        costs[row] = stride(course, vec(starts[row]), vec(ends[row]), work)


@kernel
def stride(course: Course, start: Vec, end: Vec, work: Workspace) -> float:
    """The cost of going from one resting place to the other, or infinity."""
    line, state = line_between(course.base, start, end), work.state[0]
    # Most strides keep to one floor, and need not look at the storeys above it.
    highest = max(start[2], end[2]) + BUMP
    while True:
        rims, centres = find_spans(course, line, (-_SKY, highest + course.mobility.height), work.spans)
        state["along"], state["z"], state["cost"], state["marks"], state["on"] = 0.0, start[2], line.length, 0, NONE
        state["spans"] = rims
        if rims == len(work.spans.rim):
            return math.inf
        if course.mobility.flies:
            return _flight(course, work.spans.rim[:rims], start[2], end[2], line.length)
        cost, peak = _walk(course, work.spans.rim[:rims], work.spans.centre[:centres], line.length, end[2], work)
        if peak <= highest:
            return cost
        highest = peak + _STOREY


@kernel
def _walk(course: Course, spans: Records, centres: Records, length: float, end: float, work: Workspace) -> Interval:
    """The cost of following the spans to height `end`, and the greatest height that was gained on the way."""
    state = work.state[0]
    _set_out(course, spans, centres, state)
    peak = state["z"]
    while True:
        before = state["z"]
        if not climb(course, spans, centres, end, work):
            return math.inf, peak
        top, peak = state["z"], max(peak, state["z"])
        is_allowed = descend(course, spans, centres, length, end, work)
        if not is_allowed or is_barred(course, spans, state["along"], min(before, state["z"]), top):
            return math.inf, peak
        if not leap_chasms(course, spans, length, before, work):
            return math.inf, peak
        state["along"] = next_change(spans, state["along"])
        if state["along"] >= length:
            return state["cost"] if _has_arrived(course, state, end) else math.inf, peak


@kernel
def _set_out(course: Course, spans: Records, centres: Records, state: Record) -> None:
    """Lift the base to the height of its rim. If only its rim is carried, it is partway through a climb."""
    scaled = state["z"] - floor_under_centre(course, centres, 0.0, 0.0, state["z"] + BUMP)
    state["z"], state["changed"], state["aloft"] = _rim_height(course, spans, state["z"]), -LOOK_BACK, -1.0
    state["scaled"], state["riser"], state["fallen"] = 0.0, 0.0, 0.0
    if scaled > RIM_OFFSET:
        for index in range(len(spans)):
            if covers(spans[index], 0.0) and abs(top_of(course, spans[index]["slab"]) - state["z"]) <= SAME_HEIGHT:
                state["scaled"], state["riser"], state["changed"] = scaled, scaled, spans[index]["enter"]


@kernel
def _rim_height(course: Course, spans: Records, centre: float) -> float:
    rim = centre
    for index in range(len(spans)):
        slab = course.slabs[spans[index]["slab"]]
        if slab["kind"] == GROUND and covers(spans[index], 0.0) and rests_on(slab, centre, slab["top"]):
            rim = max(rim, slab["top"])
    return rim


@kernel
def _flight(course: Course, spans: Records, start: float, end: float, length: float) -> float:
    slope = (end - start) / max(length, SAME_PLACE)
    for index in range(len(spans)):
        first = start + slope * max(spans[index]["enter"], 0.0)
        last = start + slope * min(spans[index]["leave"], length)
        if stands_in(course.slabs[spans[index]["slab"]], min(first, last), max(first, last) + course.mobility.height):
            return math.inf
    return norm2d(length, end - start)


@kernel
def _has_arrived(course: Course, state: Record, z: float) -> bool:
    if state["on"] == NONE:
        return abs(state["z"] - z) <= RIM_OFFSET
    return rests_on(course.slabs[state["on"]], z, state["z"])
