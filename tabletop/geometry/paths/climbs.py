"""Climbs: what a stride does when something is in its way."""

import math

from ..arrays import Record, Records
from ..compiler import kernel
from ..tolerances import AT_LIMIT, BUMP, LEDGE, OVERHANG, TOUCHING
from .course import GROUND, Course
from .spans import NONE, SAME_PLACE, covers, has_hatch, lowest_in_the_way
from .stride_state import CLIMBED, Workspace, change_height, rests_on


@kernel
def climb(course: Course, spans: Records, bound_for: float, work: Workspace) -> bool:
    """Raise the base onto whatever is in its way here. False if that is not allowed."""
    state = work.state[0]
    along, foot = state["along"], state["z"]
    while True:
        index = lowest_in_the_way(course, spans, along, state["z"])
        if index == NONE:
            index = _ledge_overhead(course, spans, state, bound_for)
            if index == NONE:
                return True
        hurdle = course.hurdles[spans[index]["hurdle"]]
        if along == 0.0 and rests_on(hurdle, foot, hurdle["top"]):
            state["z"] = hurdle["top"]
            continue
        if along < state["aloft"] - SAME_PLACE or _meets_ceiling(course, spans, along, foot, hurdle["top"]):
            return False
        rise, aid = hurdle["top"] - state["z"], _ladder_or(course, spans, state, spans[index]["hurdle"])
        limit, rate = course.hurdles[aid]["limit"], course.hurdles[aid]["rate"]
        if limit < math.inf:
            state["scaled"] += rise
            if state["scaled"] > max(limit, BUMP) + AT_LIMIT:
                return False
        is_a_step = hurdle["summit"] <= foot + BUMP + AT_LIMIT and hurdle["summit"] <= hurdle["foot"] + BUMP + AT_LIMIT
        state["cost"] += rise * (1.0 if is_a_step else rate)
        change_height(work, hurdle["top"], CLIMBED)


@kernel
def _meets_ceiling(course: Course, spans: Records, along: float, foot: float, top: float) -> bool:
    """Whether a climb from `foot` to `top` would go through a floor that the model was already well under."""
    for index in range(len(spans)):
        hurdle, height = course.hurdles[spans[index]["hurdle"]], course.mobility.height
        is_under = spans[index]["enter"] < along - OVERHANG and covers(spans[index], along)
        is_met = hurdle["kind"] == GROUND and foot + height - TOUCHING <= hurdle["bottom"] < top + height - TOUCHING
        if is_under and is_met and not has_hatch(course, spans, along, hurdle["top"]):
            return True
    return False


@kernel
def _ladder_or(course: Course, spans: Records, state: Record, climbed: int) -> int:
    """A ladder at hand that reaches the top of the hurdle, or else the hurdle."""
    for index in range(len(spans)):
        ladder = course.hurdles[spans[index]["hurdle"]]
        is_at_hand = ladder["is_ladder"] and spans[index]["enter"] - LEDGE <= state["along"] < spans[index]["leave"]
        reaches = ladder["summit"] >= course.hurdles[climbed]["top"] - BUMP
        if is_at_hand and reaches and ladder["foot"] < state["z"] + course.mobility.height:
            return spans[index]["hurdle"]
    return climbed


@kernel
def _ledge_overhead(course: Course, spans: Records, state: Record, bound_for: float) -> int:
    """The edge of an upper floor, if the model is on its way up there and may climb to it."""
    for index in range(len(spans)):
        hurdle = course.hurdles[spans[index]["hurdle"]]
        is_edge = hurdle["kind"] == GROUND and abs(spans[index]["enter"] - state["along"]) <= SAME_PLACE
        rise, is_in_reach = hurdle["top"] - state["z"], hurdle["foot"] < state["z"] + course.mobility.height
        may_climb = hurdle["limit"] == math.inf or (is_in_reach and rise <= hurdle["limit"] + AT_LIMIT)
        if is_edge and may_climb and rise > BUMP and abs(hurdle["top"] - bound_for) <= BUMP:
            return index
    return NONE
