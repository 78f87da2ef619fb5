"""What a stride does when the ground falls away."""

import math

from ..arrays import Records
from ..compiler import kernel
from ..tolerances import AT_LIMIT, BUMP
from .course import CHASM, GROUND, Course
from .spans import (
    NONE,
    SAME_HEIGHT,
    SAME_PLACE,
    covers,
    lowest_in_the_way,
    support,
)
from .stride_state import CLIMBED, DROPPED, JUMPED, LEDGE, WALKED, Scratch, change_height, mark


@kernel
def descend(course: Course, spans: Records, length: float, bound_for: float, work: Scratch) -> bool:
    """Drop, jump or climb down if there is nothing under the base. False if none of those is allowed."""
    walker = work.walker[0]
    if walker["along"] < walker["aloft"] - SAME_PLACE:
        return True
    left, walker["on"] = walker["on"], support(course, spans, walker["along"], walker["z"], bound_for)
    floor = 0.0 if walker["on"] == NONE else course.hurdles[walker["on"]]["top"]
    drop = walker["z"] - floor
    if drop <= SAME_HEIGHT or (drop > BUMP and _jump(course, spans, length, floor, work)):
        return True
    walker["fallen"] += drop
    if walker["fallen"] < course.mobility.longest_fall - AT_LIMIT:
        change_height(work, floor, DROPPED)
        return True
    if left == NONE or course.hurdles[left]["limit"] < walker["fallen"]:
        return False
    walker["cost"] += walker["fallen"] * course.hurdles[left]["rate"]
    walker["fallen"] = 0.0
    change_height(work, floor, CLIMBED)
    return True


@kernel
def _jump(course: Course, spans: Records, length: float, floor: float, work: Scratch) -> bool:
    """To the next ground that is no higher, if that is cheaper than going down and up again."""
    walker, mobility = work.walker[0], course.mobility
    landing, toll = math.inf, 0.0
    for index in range(len(spans)):
        hurdle, enter = course.hurdles[spans[index]["hurdle"]], spans[index]["enter"]
        gap, climb = enter - walker["along"] + mobility.bridges, hurdle["top"] - floor
        is_ahead = hurdle["kind"] == GROUND and walker["along"] < enter < min(length, landing)
        if is_ahead and gap <= mobility.jump + AT_LIMIT and climb > BUMP and hurdle["top"] <= walker["z"] + BUMP:
            is_worth_it = climb > hurdle["limit"] or gap * (mobility.jump_rate - 1.0) < climb * hurdle["rate"]
            if is_worth_it and lowest_in_the_way(course, spans, min(enter + LEDGE, length), hurdle["top"]) == NONE:
                landing, toll = enter, gap * (mobility.jump_rate - 1.0)
    if landing == math.inf:
        return False
    mark(work, walker["along"], walker["z"], WALKED)
    mark(work, landing, walker["z"], JUMPED)
    walker["aloft"], walker["cost"] = landing, walker["cost"] + toll
    return True


@kernel
def leap_chasms(course: Course, spans: Records, length: float, work: Scratch) -> bool:
    walker = work.walker[0]
    for index in range(len(spans)):
        span, hurdle = spans[index], course.hurdles[spans[index]["hurdle"]]
        is_brink = covers(span, walker["along"]) and max(span["enter"], 0.0) >= walker["along"] - SAME_PLACE
        if is_brink and hurdle["kind"] == CHASM and walker["z"] <= hurdle["top"]:
            width = span["leave"] - max(span["enter"], 0.0)
            if width > hurdle["limit"] + AT_LIMIT or span["leave"] > length:
                return False
            walker["cost"] += width * (hurdle["rate"] - 1.0)
            mark(work, walker["along"], walker["z"], WALKED)
            mark(work, span["leave"], walker["z"], JUMPED)
    return True
