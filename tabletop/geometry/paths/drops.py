"""Drops and jumps: what a stride does when the ground falls away."""

import math

from ..arrays import Records
from ..compiler import kernel
from ..tolerances import AT_LIMIT, BUMP, LEDGE, SAME_HEIGHT
from .course import CHASM, GROUND, Course
from .spans import NONE, SAME_PLACE, covers, lowest_in_the_way, support
from .stride_state import CLIMBED, DROPPED, JUMPED, WALKED, Workspace, change_height, mark


@kernel
def descend(course: Course, spans: Records, length: float, bound_for: float, work: Workspace) -> bool:
    """Drop, jump or climb down if there is nothing under the base. False if none of those is allowed."""
    state = work.state[0]
    if state["along"] < state["aloft"] - SAME_PLACE:
        return True
    left, state["on"] = state["on"], support(course, spans, state["along"], state["z"], bound_for)
    floor = 0.0 if state["on"] == NONE else course.hurdles[state["on"]]["top"]
    drop = state["z"] - floor
    if drop <= SAME_HEIGHT or (drop > BUMP and _jump(course, spans, length, floor, work)):
        return True
    state["fallen"] += drop
    if state["fallen"] < course.mobility.longest_fall - AT_LIMIT:
        change_height(work, floor, DROPPED)
        return True
    if left == NONE or course.hurdles[left]["limit"] < state["fallen"]:
        return False
    state["cost"] += state["fallen"] * course.hurdles[left]["rate"]
    state["fallen"] = 0.0
    change_height(work, floor, CLIMBED)
    return True


@kernel
def _jump(course: Course, spans: Records, length: float, floor: float, work: Workspace) -> bool:
    """Jump to the next ground that is no higher, if that is cheaper than going down and up. Returns whether it did."""
    state, mobility = work.state[0], course.mobility
    landing, toll = math.inf, 0.0
    for index in range(len(spans)):
        hurdle, enter = course.hurdles[spans[index]["hurdle"]], spans[index]["enter"]
        gap, climb = enter - state["along"] + mobility.bridges, hurdle["top"] - floor
        is_ahead = hurdle["kind"] == GROUND and state["along"] < enter < min(length, landing)
        if is_ahead and gap <= mobility.jump + AT_LIMIT and climb > BUMP and hurdle["top"] <= state["z"] + BUMP:
            is_worth_it = climb > hurdle["limit"] or gap * (mobility.jump_rate - 1.0) < climb * hurdle["rate"]
            if is_worth_it and lowest_in_the_way(course, spans, min(enter + LEDGE, length), hurdle["top"]) == NONE:
                landing, toll = enter, gap * (mobility.jump_rate - 1.0)
    if landing == math.inf:
        return False
    mark(work, state["along"], state["z"], WALKED)
    mark(work, landing, state["z"], JUMPED)
    state["aloft"], state["cost"] = landing, state["cost"] + toll
    return True


@kernel
def leap_chasms(course: Course, spans: Records, length: float, work: Workspace) -> bool:
    """Pay for each chasm whose brink the base is at. False if one is too wide, or the stride ends in it."""
    state = work.state[0]
    for index in range(len(spans)):
        span, hurdle = spans[index], course.hurdles[spans[index]["hurdle"]]
        is_brink = covers(span, state["along"]) and max(span["enter"], 0.0) >= state["along"] - SAME_PLACE
        if is_brink and hurdle["kind"] == CHASM and state["z"] <= hurdle["top"]:
            width = span["leave"] - max(span["enter"], 0.0)
            if width > hurdle["limit"] + AT_LIMIT or span["leave"] > length:
                return False
            state["cost"] += width * (hurdle["rate"] - 1.0)
            mark(work, state["along"], state["z"], WALKED)
            mark(work, span["leave"], state["z"], JUMPED)
    return True
