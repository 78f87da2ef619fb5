"""Turns the bends of a way into every point that the base passes through."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..tolerances import EPSILON, NEAR_ZERO
from .course import Course
from .stride import stride_costs
from .stride_state import DROPPED, FELL_ON, WALKED, Workspace, new_workspace

COMPASS = np.array([(np.cos(turn), np.sin(turn), 0.0) for turn in np.arange(16) * np.pi / 8])
_NUDGES = np.vstack([COMPASS * inches for inches in (0.4, 0.15, 0.05, 0.015)])
_ROUNDS, _WORTH_NUDGING = 4, 1e-3


class Trail(NamedTuple):
    cost: float
    points: Floats  # (n, 3)
    hows: Ints  # for each point, how the base got there from the one before

    @property
    def falls(self) -> list[float]:
        """The height of each fall, in inches. Drops with no ledge between them are one fall."""
        falls = list[float]()
        for (start, end), how in zip(pairwise(self.points), self.hows[1:], strict=True):
            if how in (DROPPED, FELL_ON):
                falls.append(float(start[2] - end[2]) + (falls.pop() if how == FELL_ON else 0.0))
        return falls


def trail_through(course: Course, bends: Floats) -> Trail:
    work, cost, marks = new_workspace(), 0.0, [(bends[0], WALKED)]
    for start, end in pairwise(bends):
        cost += float(stride_costs(course, start, end, work)[0])
        marks += [(end, WALKED)] if course.mobility.flies else _marks(start, end, work)
    marks.append((bends[-1], WALKED))
    points, hows = (np.array(column) for column in zip(*marks, strict=True))
    is_new = np.r_[True, np.abs(np.diff(points, axis=0)).max(axis=1) > EPSILON]
    return Trail(cost, points[is_new], hows[is_new])


def _marks(start: Floats, end: Floats, work: Workspace) -> list[tuple[Floats, int]]:
    """The points of the last stride, and how each was reached. On uneven ground they are at the height of the rim."""
    trail, last = work.trail[: work.state["marks"][0]], work.state["z"][0]
    heading = (end - start)[:2] / max(float(np.hypot(*(end - start)[:2])), NEAR_ZERO)
    first = np.r_[start[:2], trail[0, 1] if len(trail) else last]
    between = [(np.r_[start[:2] + along * heading, z], int(how)) for along, z, how in trail]
    return [(first, WALKED), *between, (np.r_[end[:2], last], WALKED)]


def tightened(course: Course, bends: Floats, can_rest: Callable[[Floats], Flags]) -> Floats:
    """Nudges the bends off their lattice for as long as that makes the way cheaper."""
    bends = bends.copy()
    for _ in range(_ROUNDS):
        has_changed = False
        for index in range(1, len(bends) - 1):
            tries = np.vstack([bends[index], bends[index] + _NUDGES])
            costs = stride_costs(course, bends[index - 1], tries) + stride_costs(course, tries, bends[index + 1])
            better = np.flatnonzero(costs < costs[0] - _WORTH_NUDGING)
            better = better[can_rest(tries[better])] if len(better) else better
            if len(better):
                bends[index], has_changed = tries[better[costs[better].argmin()]], True
        if not has_changed:
            break
    return bends
