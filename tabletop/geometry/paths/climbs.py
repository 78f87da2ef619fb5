"""Climbs: what a stride does when something is in its way."""

import math

from ..arrays import Record, Records
from ..compiler import kernel
from ..tolerances import AT_LIMIT, BUMP, LEDGE, OVERHANG, TOUCHING
from ..vectors import FAR
from .course import GROUND, Course
from .footing import NONE, covers, has_hatch, lowest_in_the_way
from .ledges import pass_ledge
from .spans import SAME_PLACE
from .stride_state import CLIMBED, Workspace, change_height


@kernel
def climb(course: Course, spans: Records, centres: Records, bound_for: float, work: Workspace) -> bool:
    """Raise the base onto whatever is in its way here. False if that is not allowed."""
    state = work.state[0]
    along, foot = state["along"], state["z"]
    while True:
        index = lowest_in_the_way(course, spans, along, state["z"])
        if index == NONE:
            index = _ledge_overhead(course, spans, state, bound_for)
            if index == NONE:
                return True
        slab = course.slabs[spans[index]["slab"]]
        clear_from = _clear_of_overhangs(course, spans, along, foot, slab["top"])
        if along < state["aloft"] - SAME_PLACE or clear_from < along - OVERHANG:
            return False
        if state["z"] == foot:
            pass_ledge(course, centres, state, spans[index]["facing"])
        rise, aid = slab["top"] - state["z"], course.slabs[_ladder_or(course, spans, state, spans[index]["slab"])]
        if not _may_scale(aid, rise, state):
            return False
        is_a_step = slab["summit"] <= foot + BUMP + AT_LIMIT and slab["summit"] <= slab["foot"] + BUMP + AT_LIMIT
        state["cost"] += rise * (1.0 if is_a_step else aid["rate"])
        change_height(work, slab["top"], CLIMBED)
        _draw_back(work, clear_from)


@kernel
def _may_scale(slab: Record, rise: float, state: Record) -> bool:
    """Add a rise to the climb in progress, and return whether the slab allows a climb so tall."""
    state["fallen"] = 0.0
    if slab["is_slope"] and slab["limit"] == math.inf:
        return True
    state["scaled"] += rise
    state["riser"] += rise
    return state["riser"] <= BUMP + AT_LIMIT or state["scaled"] <= slab["limit"] + AT_LIMIT


@kernel
def _clear_of_overhangs(course: Course, spans: Records, along: float, foot: float, top: float) -> float:
    """The last point of the line at which a climb from `foot` to `top` has nothing over the model's head."""
    height, nearest = course.mobility.height, along
    for index in range(len(spans)):
        slab = course.slabs[spans[index]["slab"]]
        is_met = slab["kind"] == GROUND and foot + height - TOUCHING <= slab["bottom"] < top + height - TOUCHING
        if is_met and covers(spans[index], along) and not has_hatch(course, spans, along, slab["top"]):
            nearest = min(nearest, spans[index]["enter"])
    return nearest


@kernel
def _draw_back(work: Workspace, along: float) -> None:
    """Move the end of the trail back to that point, so that a climb goes up outside an overhang."""
    state, furthest_back = work.state[0], FAR
    for row in range(state["marks"] - 1, -1, -1):
        furthest_back = min(furthest_back, work.trail[row, 0])
        work.trail[row, 0] = min(work.trail[row, 0], along)
    # Only going back past the start adds any length.
    state["cost"] += 2 * max(min(furthest_back, 0.0) - along, 0.0)


@kernel
def _ladder_or(course: Course, spans: Records, state: Record, climbed: int) -> int:
    """A ladder at hand that reaches the top of the slab, or else the slab."""
    for index in range(len(spans)):
        ladder = course.slabs[spans[index]["slab"]]
        is_at_hand = ladder["is_ladder"] and spans[index]["enter"] - LEDGE <= state["along"] < spans[index]["leave"]
        reaches = ladder["summit"] >= course.slabs[climbed]["top"] - BUMP
        if is_at_hand and reaches and ladder["foot"] < state["z"] + course.mobility.height:
            return spans[index]["slab"]
    return climbed


@kernel
def _ledge_overhead(course: Course, spans: Records, state: Record, bound_for: float) -> int:
    """The edge of an upper floor, if the model is on its way up there and may climb to it."""
    for index in range(len(spans)):
        slab = course.slabs[spans[index]["slab"]]
        is_edge = slab["kind"] == GROUND and abs(spans[index]["enter"] - state["along"]) <= SAME_PLACE
        rise, is_in_reach = slab["top"] - state["z"], slab["foot"] < state["z"] + course.mobility.height
        may_climb = slab["limit"] == math.inf or (is_in_reach and rise <= slab["limit"] + AT_LIMIT)
        if is_edge and may_climb and rise > BUMP and abs(slab["top"] - bound_for) <= BUMP:
            return index
    return NONE
