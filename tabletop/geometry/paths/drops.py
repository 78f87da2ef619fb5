"""Drops and jumps: what a stride does when the ground falls away."""

import math

from ..arrays import Record, Records
from ..compiler import kernel
from ..tolerances import AT_LIMIT, BUMP, LEDGE, SAME_HEIGHT
from .course import CHASM, GROUND, Course
from .footing import NONE, covers, lowest_in_the_way, support, top_of
from .ledges import pass_ledge
from .spans import SAME_PLACE
from .stride_state import CLIMBED, DROPPED, FELL_ON, JUMPED, WALKED, Workspace, change_height, mark


@kernel
def descend(course: Course, spans: Records, centres: Records, length: float, bound_for: float, work: Workspace) -> bool:
    """Drop, jump or climb down if there is nothing under the base. False if none of those is allowed."""
    state = work.state[0]
    if state["along"] < state["aloft"] - SAME_PLACE:
        return True
    left, state["on"] = state["on"], support(course, spans, state["along"], state["z"], bound_for)
    floor = top_of(course, state["on"])
    drop = state["z"] - floor
    if drop <= SAME_HEIGHT or _jump(course, spans, length, bound_for, work):
        return True
    pass_ledge(course, centres, state, 1.0)
    how = FELL_ON if state["fallen"] else DROPPED
    state["riser"] = drop + (state["riser"] if state["fallen"] or state["scaled"] > drop else 0.0)
    state["fallen"], state["scaled"] = state["fallen"] + drop, max(state["scaled"] - drop, 0.0)
    if state["fallen"] < course.mobility.longest_fall - AT_LIMIT:
        change_height(work, floor, how)
        return True
    if left == NONE or course.slabs[left]["limit"] < state["fallen"]:
        return False
    state["cost"] += state["fallen"] * course.slabs[left]["rate"]
    state["fallen"] = 0.0
    change_height(work, floor, CLIMBED)
    return True


@kernel
def _jump(course: Course, spans: Records, length: float, bound_for: float, work: Workspace) -> bool:
    """Jump to the next ground that is no higher, if that is cheaper than going down and up. Returns whether it did."""
    state, mobility = work.state[0], course.mobility
    # A rough wall falls away in many small steps, so the drop is judged a little further on.
    floor = top_of(course, support(course, spans, min(state["along"] + LEDGE, length), state["z"], bound_for))
    landing, toll = math.inf, 0.0
    for index in range(len(spans) if state["z"] - floor > BUMP else 0):
        slab, enter = course.slabs[spans[index]["slab"]], spans[index]["enter"]
        gap, climb = enter - state["along"] + mobility.bridges, slab["top"] - floor
        is_ahead = slab["kind"] == GROUND and state["along"] < enter < min(length, landing)
        if is_ahead and gap <= mobility.jump + AT_LIMIT and climb > BUMP and slab["top"] <= state["z"] + BUMP:
            is_worth_it = climb > slab["limit"] or gap * (mobility.jump_rate - 1.0) < climb * slab["rate"]
            if is_worth_it and lowest_in_the_way(course, spans, min(enter + LEDGE, length), slab["top"]) == NONE:
                landing, toll = enter, gap * (mobility.jump_rate - 1.0)
    if landing == math.inf:
        return False
    mark(work, state["along"], state["z"], WALKED)
    mark(work, landing, state["z"], JUMPED)
    state["aloft"], state["cost"] = landing, state["cost"] + toll
    return True


@kernel
def is_in_chasm(slab: Record, z: float) -> bool:
    """Whether the slab is a chasm that would swallow a base at that height."""
    return slab["kind"] == CHASM and slab["bottom"] <= z + SAME_HEIGHT < slab["top"]


@kernel
def leap_chasms(course: Course, spans: Records, length: float, before: float, work: Workspace) -> bool:
    """Pay for each chasm that the base comes into here, from height `before`. False if one cannot be leapt."""
    state = work.state[0]
    for index in range(len(spans)):
        span, slab = spans[index], course.slabs[spans[index]["slab"]]
        if not (is_in_chasm(slab, state["z"]) and covers(span, state["along"])):
            continue
        if max(span["enter"], 0.0) < state["along"] - SAME_PLACE:
            if not is_in_chasm(slab, before):
                return False  # off the side of a bridge
            continue
        width = span["leave"] - state["along"]
        if width > slab["limit"] + AT_LIMIT or span["leave"] > length:
            return False
        state["cost"] += width * (slab["rate"] - 1.0)
        mark(work, state["along"], state["z"], WALKED)
        mark(work, span["leave"], state["z"], JUMPED)
    return True
