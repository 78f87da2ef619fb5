"""Lets a base that was put down a little inside something leave it by the nearest way."""

import numpy as np

from ..arrays import Flags, Floats
from ..tolerances import BUMP, TOUCHING
from ..volume import outer_radius
from .course import GROUND, Course
from .stride import spans_between
from .trail import COMPASS

# The nearest way out may lie between two points of the compass, and the next stop to one side of it.
_LEEWAY = 1.5


def make_room_to_leave(course: Course, start: Floats, may_leave: Flags) -> None:
    """Give `room` to each slab that a base at the start is stuck in, if its hurdle is flagged."""
    slabs, z = course.slabs, start[2]
    inside = slabs[rows := spans_between(course, start, start)["slab"]]
    is_under = (inside["kind"] == GROUND) & ((inside["top"] <= z + BUMP) | (inside["is_slope"] & (z > inside["foot"])))
    is_level = (inside["top"] > z) & (inside["bottom"] < z + course.mobility.height)
    stuck = rows[is_level & ~is_under & may_leave[inside["hurdle"]]]
    if not len(stuck):
        return
    depths, furthest = np.full(len(slabs), np.inf), np.hypot(*(slabs["high"] - slabs["low"])[stuck].T).max()
    for heading in COMPASS:
        spans = spans_between(course, start, start + furthest * heading)
        spans = spans[spans["enter"] <= 0.0]
        np.minimum.at(depths, spans["slab"], spans["leave"])
    # The room must not let it out through the far side of a thin wall.
    leeway = np.minimum((_LEEWAY - 1) * depths[stuck], (outer_radius(course.base) - depths[stuck]).clip(0))
    slabs["room"][stuck] = depths[stuck] + leeway + 2 * TOUCHING
