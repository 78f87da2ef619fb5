"""One move that is straight when seen from above: the base climbs what it meets, and drops or jumps where it must."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Record, Records, record_type
from ..compiler import kernel
from ..tolerances import AT_LIMIT, BUMP, TOUCHING
from ..vectors import Vec, norm2d
from .course import CHASM, GROUND, Course
from .spans import (
    NONE,
    SAME_HEIGHT,
    SAME_PLACE,
    SPAN,
    covers,
    find_spans,
    has_hatch,
    is_barred,
    lowest_in_the_way,
    next_change,
    stands_in,
    support,
)

# How the base got to a point of its trail.
WALKED, CLIMBED, DROPPED, JUMPED = 0, 1, 2, 3

# Rises or drops with less level ground than this between them are one climb or one fall.
LEDGE = 0.2
# A climber can get round anything that juts out by this much.
_OVERHANG = 0.35
# On a slope, the rim of a base may be this far above its centre.
_LEAN = 1.2
_NEAR_ENOUGH = BUMP + 0.02

# scaled, fallen: the heights of the climb and the fall in progress. aloft: where the jump in progress lands.
_WALKER = record_type(
    **dict.fromkeys(("along", "z", "cost", "scaled", "fallen", "changed", "aloft"), "f8"), on="i8", marks="i8"
)


class Scratch(NamedTuple):
    cuts: Floats
    spans: Records
    walker: Records
    trail: Floats  # rows of inches along, height and how, for the last stride


def new_scratch() -> Scratch:
    return Scratch(np.zeros(256), np.zeros(1024, SPAN), np.zeros(1, _WALKER), np.zeros((1024, 3)))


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
    if course.gait.flies:
        return _flight(course, spans, start[2], end[2], length)
    while True:
        before = walker["z"]
        if walker["along"] - walker["changed"] >= LEDGE:
            walker["scaled"], walker["fallen"] = 0.0, 0.0
        if not (_climb(course, spans, end[2], work) and _descend(course, spans, length, end[2], work)):
            return math.inf
        if is_barred(course, spans, walker["along"], min(before, walker["z"]), max(before, walker["z"])):
            return math.inf
        if not _leap_chasms(course, spans, length, work):
            return math.inf
        walker["along"] = next_change(spans, walker["along"])
        if walker["along"] >= length:
            return walker["cost"] if _has_arrived(course, walker, end[2]) else math.inf


@kernel
def _flight(course: Course, spans: Records, start: float, end: float, length: float) -> float:
    slope = (end - start) / max(length, SAME_PLACE)
    for index in range(len(spans)):
        first, last = (
            start + slope * max(spans[index]["enter"], 0.0),
            start + slope * min(spans[index]["leave"], length),
        )
        if stands_in(course.hurdles[spans[index]["hurdle"]], min(first, last), max(first, last) + course.gait.height):
            return math.inf
    return norm2d(length, end - start)


@kernel
def _has_arrived(course: Course, walker: Record, z: float) -> bool:
    if walker["on"] == NONE:
        return abs(walker["z"] - z) <= _NEAR_ENOUGH
    return _rests_on(course.hurdles[walker["on"]], z, walker["z"])


@kernel
def _rests_on(hurdle: Record, centre: float, rim: float) -> bool:
    """Whether a base with its centre at one height may have its rim on the hurdle at the other."""
    is_on_slope = hurdle["is_slope"] and centre > hurdle["foot"]
    return -_NEAR_ENOUGH <= rim - centre <= (_LEAN if is_on_slope else _NEAR_ENOUGH)


@kernel
def _mark(work: Scratch, along: float, z: float, how: int) -> None:
    row = min(work.walker[0]["marks"], len(work.trail) - 1)
    work.trail[row, 0], work.trail[row, 1], work.trail[row, 2] = along, z, how
    work.walker[0]["marks"] = row + 1


@kernel
def _change_height(work: Scratch, z: float, how: int) -> None:
    walker = work.walker[0]
    _mark(work, walker["along"], walker["z"], WALKED)
    _mark(work, walker["along"], z, how)
    walker["z"], walker["changed"] = z, walker["along"]


@kernel
def _climb(course: Course, spans: Records, bound_for: float, work: Scratch) -> bool:
    """Onto whatever is in the way here. False if that is not allowed."""
    walker = work.walker[0]
    along, foot = walker["along"], walker["z"]
    while True:
        index = lowest_in_the_way(course, spans, along, walker["z"])
        if index == NONE:
            index = _ledge_overhead(course, spans, walker, bound_for)
            if index == NONE:
                return True
        hurdle = course.hurdles[spans[index]["hurdle"]]
        if along == 0.0 and _rests_on(hurdle, foot, hurdle["top"]):
            walker["z"] = hurdle["top"]
            continue
        if along < walker["aloft"] - SAME_PLACE or _meets_ceiling(course, spans, along, foot, hurdle["top"]):
            return False
        rise, aid = hurdle["top"] - walker["z"], _ladder_or(course, spans, walker, spans[index]["hurdle"])
        limit, rate = course.hurdles[aid]["limit"], course.hurdles[aid]["rate"]
        if limit < math.inf:
            walker["scaled"] += rise
            if walker["scaled"] > max(limit, BUMP) + AT_LIMIT:
                return False
        is_a_step = hurdle["summit"] <= foot + BUMP + AT_LIMIT and hurdle["summit"] <= hurdle["foot"] + BUMP + AT_LIMIT
        walker["cost"] += rise * (1.0 if is_a_step else rate)
        _change_height(work, hurdle["top"], CLIMBED)


@kernel
def _meets_ceiling(course: Course, spans: Records, along: float, foot: float, top: float) -> bool:
    """Whether a climb from `foot` to `top` would go through a floor that the model was already well under."""
    for index in range(len(spans)):
        hurdle, height = course.hurdles[spans[index]["hurdle"]], course.gait.height
        is_under = spans[index]["enter"] < along - _OVERHANG and covers(spans[index], along)
        is_met = hurdle["kind"] == GROUND and foot + height - TOUCHING <= hurdle["bottom"] < top + height - TOUCHING
        if is_under and is_met and not has_hatch(course, spans, along, hurdle["top"]):
            return True
    return False


@kernel
def _ladder_or(course: Course, spans: Records, walker: Record, climbed: int) -> int:
    """A ladder at hand that reaches the top of the hurdle, or else the hurdle."""
    for index in range(len(spans)):
        ladder = course.hurdles[spans[index]["hurdle"]]
        is_at_hand = ladder["is_ladder"] and spans[index]["enter"] - LEDGE <= walker["along"] < spans[index]["leave"]
        reaches = ladder["summit"] >= course.hurdles[climbed]["top"] - BUMP
        if is_at_hand and reaches and ladder["foot"] < walker["z"] + course.gait.height:
            return spans[index]["hurdle"]
    return climbed


@kernel
def _ledge_overhead(course: Course, spans: Records, walker: Record, bound_for: float) -> int:
    """The edge of an upper floor, if the model is on its way up there and may climb to it."""
    for index in range(len(spans)):
        hurdle, is_edge = (
            course.hurdles[spans[index]["hurdle"]],
            abs(spans[index]["enter"] - walker["along"]) <= SAME_PLACE,
        )
        rise, is_in_reach = hurdle["top"] - walker["z"], hurdle["foot"] < walker["z"] + course.gait.height
        may_climb = hurdle["limit"] == math.inf or (is_in_reach and rise <= hurdle["limit"] + AT_LIMIT)
        if (
            is_edge
            and may_climb
            and hurdle["kind"] == GROUND
            and rise > BUMP
            and abs(hurdle["top"] - bound_for) <= BUMP
        ):
            return index
    return NONE


@kernel
def _descend(course: Course, spans: Records, length: float, bound_for: float, work: Scratch) -> bool:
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
    if walker["fallen"] < course.gait.longest_fall - AT_LIMIT:
        _change_height(work, floor, DROPPED)
        return True
    if left == NONE or course.hurdles[left]["limit"] < walker["fallen"]:
        return False
    walker["cost"] += walker["fallen"] * course.hurdles[left]["rate"]
    walker["fallen"] = 0.0
    _change_height(work, floor, CLIMBED)
    return True


@kernel
def _jump(course: Course, spans: Records, length: float, floor: float, work: Scratch) -> bool:
    """To the next ground that is no higher, if that is cheaper than going down and up again."""
    walker, gait = work.walker[0], course.gait
    landing, toll = math.inf, 0.0
    for index in range(len(spans)):
        hurdle, enter = course.hurdles[spans[index]["hurdle"]], spans[index]["enter"]
        gap, climb = enter - walker["along"] + gait.stride, hurdle["top"] - floor
        is_ahead = hurdle["kind"] == GROUND and walker["along"] < enter < min(length, landing)
        if is_ahead and gap <= gait.jump + AT_LIMIT and climb > BUMP and hurdle["top"] <= walker["z"] + BUMP:
            is_worth_it = climb > hurdle["limit"] or gap * (gait.jump_rate - 1.0) < climb * hurdle["rate"]
            if is_worth_it and lowest_in_the_way(course, spans, min(enter + LEDGE, length), hurdle["top"]) == NONE:
                landing, toll = enter, gap * (gait.jump_rate - 1.0)
    if landing == math.inf:
        return False
    _mark(work, walker["along"], walker["z"], WALKED)
    _mark(work, landing, walker["z"], JUMPED)
    walker["aloft"], walker["cost"] = landing, walker["cost"] + toll
    return True


@kernel
def _leap_chasms(course: Course, spans: Records, length: float, work: Scratch) -> bool:
    walker = work.walker[0]
    for index in range(len(spans)):
        span, hurdle = spans[index], course.hurdles[spans[index]["hurdle"]]
        is_brink = covers(span, walker["along"]) and max(span["enter"], 0.0) >= walker["along"] - SAME_PLACE
        if is_brink and hurdle["kind"] == CHASM and walker["z"] <= hurdle["top"]:
            width = span["leave"] - max(span["enter"], 0.0)
            if width > hurdle["limit"] + AT_LIMIT or span["leave"] > length:
                return False
            walker["cost"] += width * (hurdle["rate"] - 1.0)
            _mark(work, walker["along"], walker["z"], WALKED)
            _mark(work, span["leave"], walker["z"], JUMPED)
    return True
