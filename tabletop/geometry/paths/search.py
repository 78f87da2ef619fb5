"""The cheapest chains of strides from one start.

Each stop is tried only from those near it, and from the stop before each of them, which lets a stride be any length.
So the work grows only with the area searched.
"""

import math
import threading
from typing import NamedTuple

import numpy as np

from ...progress import stop_if_asked
from ..arrays import Floats, Ints, Record, Records, record_type
from ..compiler import EntryPoint, kernel
from ..heap import heap_add, heap_take
from ..tolerances import BUMP, HAIR
from ..vectors import norm2d, vec
from .course import Course
from .stride import STRIDES_AT_ONCE, stride, stride_costs
from .stride_state import Workspace, new_workspace

# before, after: for a corner, the directions of the outline's two sides there. Zero for any other stop.
# links: two stops are tried from each other if both allow the distance. From the start or a corner, it alone must.
STOP = record_type(at="3f8", before="2f8", after="2f8", links="f8")
START = -1
_WORTH_IT = 1e-7  # a smaller saving, in inches, is rounding
_CELL = 1.0
# A stop may learn its cheapest way from a neighbour that costs more, so the search goes this far past a limit.
LOOK_AHEAD = 0.5


class _Grid(NamedTuple):
    """The stops, sorted into square cells, row by row."""

    members: Ints
    firsts: Ints  # where each cell's members begin
    low: tuple[float, float]
    columns: int
    rows: int


class _Ways(NamedTuple):
    """For each stop: the least cost yet, the stop before it, and the stop from which it was last tried."""

    costs: Floats
    parents: Ints
    tried_from: Ints
    left: Floats  # the least that is left to pay from it to the goal, if there is one
    totals: Floats  # its cost and what is left, by which the heap is ordered
    settled_by: Floats  # the limit by which its cost was final, or infinity
    searched: Floats  # one number: the highest limit yet


class _Waiting(NamedTuple):
    """A heap of the stops to search from, by their totals. A stop whose cost falls is added again."""

    totals: Floats
    stops: Ints
    size: Ints  # one number

    def with_room_for(self, more: int) -> "_Waiting":
        if self.size[0] + more <= len(self.stops):
            return self
        room = 2 * (self.size[0] + more)
        return _Waiting(np.resize(self.totals, room), np.resize(self.stops, room), self.size)


class Tree:
    """The cheapest ways from the first stop to the others. It grows as it is asked, and threads may share it.

    With a `goal`, which is some points, it grows towards them (A*), and its limits are on whole ways to the goal.
    With none it grows all round, and serves for any goal. An answer never depends on what was asked before.
    """

    def __init__(self, course: Course, stops: Records, goal: Floats | None = None) -> None:
        self.course, self.stops, self._grid = course, stops, _grid_of(stops["at"][:, :2])
        unknown, nowhere = np.full(len(stops), np.inf), np.full(len(stops), START)
        left = np.zeros(len(stops)) if goal is None else _least_apart(stops["at"], goal)
        self._ways = _Ways(unknown, nowhere, nowhere.copy(), left, unknown.copy(), unknown.copy(), np.zeros(1))
        self._ways.costs[0], self._ways.totals[0] = 0.0, left[0]
        self._heap = _Waiting(left[:1].copy(), np.zeros(1, np.int64), np.ones(1, np.int64))
        self._work, self._growing = new_workspace(), threading.Lock()

    def costs(self, limit: float) -> Floats:
        """The cost in inches to each stop, or infinity if it is beyond the limit."""
        ways, ahead = self._ways, float(limit + LOOK_AHEAD)
        while True:
            with self._growing:
                self._heap = self._heap.with_room_for(len(self.stops))
                if _grow(self.course, self.stops, self._grid, ways, self._heap, ahead, self._work):
                    return np.where((ways.totals <= limit) & (ways.settled_by <= ahead), ways.costs, np.inf)
            stop_if_asked()

    def parents(self, stops: Ints) -> Ints:
        """The stop before each of these on its cheapest way. The start is its own."""
        return self._ways.parents[stops].clip(0)

    def ends_by(self, limit: float) -> bool:
        """Whether every stop that can be reached at all is within the limit."""
        with self._growing:
            return not (np.isfinite(self._ways.totals) & (self._ways.totals > limit)).any()

    def way_to(self, ends: Floats, limit: float, near: float) -> tuple[float, Floats]:
        """The least cost to any of the ends, by stops that cost at most `limit`, and the bends from start to end.

        The last stride is tried from the stops within `near` inches, or within their own links, and their parents.
        """
        costs, places = self.costs(limit), self.stops["at"]
        is_near = _least_apart(places, ends) <= np.maximum(self.stops["links"], near)
        lasts = np.flatnonzero(is_near & np.isfinite(costs))
        lasts = np.unique(np.concatenate([[0], lasts, self.parents(lasts)]))
        cost, last, end = _cheapest_stride(self.course, places[lasts], costs[lasts], ends)
        bends, stop = [ends[end]], lasts[last]
        while stop != START:
            bends.append(places[stop])
            stop = self._ways.parents[stop]
        return cost, np.array(bends[::-1], float)


def _least_apart(points: Floats, ends: Floats) -> Floats:
    """For each point, some inches that it is at least from all of the ends, seen from above."""
    middle = ends[:, :2].mean(axis=0)
    return (np.hypot(*(points[:, :2] - middle).T) - np.hypot(*(ends[:, :2] - middle).T).max()).clip(0.0)


def _cheapest_stride(course: Course, starts: Floats, spent: Floats, ends: Floats) -> tuple[float, int, int]:
    """The least of what is spent at a start plus the stride from it to an end; and the rows of the two."""
    least = (spent[:, None] + np.hypot(*(starts[:, :2].T[:, :, None] - ends[:, :2].T[:, None]))).ravel()
    waiting, best, batch = np.argsort(least.round(6), kind="stable"), (math.inf, 0, 0), 16
    while len(waiting):
        rows, columns = np.divmod(waiting[:batch], len(ends))
        costs = spent[rows] + stride_costs(course, starts[rows], ends[columns])
        if costs[first := costs.round(6).argmin()] < best[0] - _WORTH_IT:
            best = float(costs[first]), int(rows[first]), int(columns[first])
        waiting, batch = waiting[batch:][least[waiting[batch:]] < best[0] - _WORTH_IT], 4 * batch
    return best


def _grid_of(points: Floats) -> _Grid:
    low = np.floor(points.min(axis=0))
    column, row = ((points - low) / _CELL).astype(np.int64).T
    columns, rows = int(column.max()) + 1, int(row.max()) + 1
    cells = row * columns + column
    firsts = np.concatenate([[0], np.bincount(cells, minlength=columns * rows).cumsum()])
    return _Grid(np.argsort(cells, kind="stable"), firsts, (float(low[0]), float(low[1])), columns, rows)


@EntryPoint
def _grow(
    course: Course, stops: Records, grid: _Grid, ways: _Ways, heap: _Waiting, limit: float, work: Workspace
) -> bool:
    """Settle stops, the most promising first, for a while. Returns whether all within the limit are settled."""
    strides = 0
    while heap.size[0] and heap.totals[0] <= limit:
        if strides >= STRIDES_AT_ONCE or heap.size[0] + len(stops) > len(heap.stops):
            return False
        here = heap_take(heap.totals, heap.stops, heap.size[0])
        heap.size[0] -= 1
        if ways.settled_by[here] < math.inf:
            continue
        ways.settled_by[here] = ways.searched[0] = max(ways.searched[0], ways.totals[here])
        at, links = stops[here]["at"], stops[here]["links"]
        left, right = _cells_within(at[0] - grid.low[0], links, grid.columns)
        near, far = _cells_within(at[1] - grid.low[1], links, grid.rows)
        for row in range(near, far):
            for place in range(grid.firsts[row * grid.columns + left], grid.firsts[row * grid.columns + right]):
                there = grid.members[place]
                if ways.settled_by[there] == math.inf and _are_linked(stops, here, there):
                    before = ways.costs[there]
                    strides += _improve(course, stops, ways, here, there, work)
                    if ways.costs[there] < before:
                        heap_add(heap.totals, heap.stops, heap.size[0], ways.totals[there], there)
                        heap.size[0] += 1
    return True


@kernel
def _cells_within(offset: float, inches: float, count: int) -> tuple[int, int]:
    return int(max((offset - inches) / _CELL, 0.0)), int(min((offset + inches) / _CELL + 1.0, float(count)))


@kernel
def _are_linked(stops: Records, here: int, there: int) -> bool:
    stop, other = stops[here], stops[there]
    x, y = other["at"][0] - stop["at"][0], other["at"][1] - stop["at"][1]
    is_corner = stop["before"][0] != 0.0 or stop["before"][1] != 0.0
    links = stop["links"] if is_corner or not here else min(stop["links"], other["links"])
    # The cheapest way bends round a corner only along its tangents.
    return x * x + y * y <= links * links and _is_tangent(stop, x, y) and _is_tangent(other, x, y)


@kernel
def _is_tangent(stop: Record, x: float, y: float) -> bool:
    before, after = stop["before"], stop["after"]
    return (before[0] * y - before[1] * x) * (after[0] * y - after[1] * x) <= HAIR * (x * x + y * y)


@kernel
def _improve(course: Course, stops: Records, ways: _Ways, here: int, there: int, work: Workspace) -> int:
    """Try a stop from the one before `here`, and then from `here`, where that might be cheaper. Returns the strides."""
    strides, end, parent = 0, vec(stops[there]["at"]), ways.parents[here]
    is_new = parent != START and parent != ways.tried_from[there]
    for turn in range(0 if is_new else 1, 2):
        last = here if turn else parent
        start = vec(stops[last]["at"])
        climb = 0.0 if course.mobility.flies else max(end[2] - start[2] - 2 * BUMP, 0.0)
        if ways.costs[last] + norm2d(end[0] - start[0], end[1] - start[1]) + climb < ways.costs[there] - _WORTH_IT:
            cost, strides = ways.costs[last] + stride(course, start, end, work), strides + 1
            if cost < ways.costs[there] - _WORTH_IT:
                ways.costs[there], ways.parents[there], ways.totals[there] = cost, last, cost + ways.left[there]
            if not (turn and here):
                ways.tried_from[there] = last
    return strides
