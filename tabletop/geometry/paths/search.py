"""The cheapest chains of strides from one start.

On level ground the cheapest way bends only at the corners of what is in the way, and only along their tangents, so
those are tried exactly. A lattice of resting places stands in for the bends that climbing needs.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Record, Records, record_type
from ..compiler import EntryPoint, kernel
from ..tolerances import BUMP, HAIR
from ..vectors import norm2d, vec
from .course import Course
from .stride import stride
from .stride_state import Workspace, new_workspace

# before, after: for a corner, the directions of the outline's two sides there. Zero for any other stop.
# links: how far away the stops are that are tried from this one, except from a corner along its own floor.
STOP = record_type(at="3f8", before="2f8", after="2f8", links="f8")
START = -1
_WORTH_IT = 1e-7  # a smaller saving, in inches, is rounding


class Tree(NamedTuple):
    """The cost of reaching each stop, and the stop before it on the way. The first stop is the start."""

    stops: Records
    costs: Floats
    parents: Ints


def grow_tree(course: Course, stops: Records, limit: float) -> Tree:
    """The cheapest ways to the stops. Costs, in inches, are final up to `limit` and infinite beyond it."""
    tree = Tree(stops, np.full(len(stops), np.inf), np.full(len(stops), START))
    _grow(course, tree, float(limit), np.arange(len(stops)), new_workspace())
    tree.costs[tree.costs > limit] = np.inf
    return tree


@EntryPoint
def _grow(course: Course, tree: Tree, limit: float, waiting: Ints, work: Workspace) -> None:
    """Fill the tree by Dijkstra's method, working out a stride only when it might be an improvement."""
    tree.costs[0], count, place = 0.0, len(waiting), 0
    while count and tree.costs[waiting[place]] <= limit and tree.costs[waiting[place]] < math.inf:
        here, count = waiting[place], count - 1
        waiting[place], place = waiting[count], 0
        stop, is_corner, least = tree.stops[here], _is_corner(tree.stops[here]), math.inf
        for index in range(count):
            there = waiting[index]
            other = tree.stops[there]
            x, y = other["at"][0] - stop["at"][0], other["at"][1] - stop["at"][1]
            is_linked = here == 0 or x * x + y * y <= min(stop["links"], other["links"]) ** 2
            if is_corner:
                is_linked |= abs(other["at"][2] - stop["at"][2]) <= BUMP
                is_linked = is_linked and _is_tangent(stop, x, y) and _is_tangent(other, x, y)
            if is_linked:
                if not is_corner and here:
                    _try(course, tree, tree.parents[here], there, limit, work)
                _try(course, tree, here, there, limit, work)
            if tree.costs[there] < least:
                least, place = tree.costs[there], index


@kernel
def _is_corner(stop: Record) -> bool:
    return stop["before"][0] != 0.0 or stop["before"][1] != 0.0


@kernel
def _is_tangent(stop: Record, x: float, y: float) -> bool:
    before, after = stop["before"], stop["after"]
    return (before[0] * y - before[1] * x) * (after[0] * y - after[1] * x) <= HAIR * (x * x + y * y)


@kernel
def _try(course: Course, tree: Tree, here: int, there: int, limit: float, work: Workspace) -> None:
    start, end = tree.stops[here]["at"], tree.stops[there]["at"]
    climb = 0.0 if course.mobility.flies else max(end[2] - start[2] - 2 * BUMP, 0.0)
    least = tree.costs[here] + norm2d(end[0] - start[0], end[1] - start[1]) + climb
    if least < tree.costs[there] - _WORTH_IT and least <= limit:
        cost = tree.costs[here] + stride(course, vec(start), vec(end), work)
        if cost < tree.costs[there] - _WORTH_IT:
            tree.costs[there], tree.parents[there] = cost, here


def way_to(course: Course, tree: Tree, end: Floats) -> tuple[float, Floats]:
    """The cost to any point, and the bends on the way from the start to it, both included."""
    places = tree.stops["at"]
    least = tree.costs + np.hypot(*(places[:, :2] - end[:2]).T)
    order = np.argsort(least, kind="stable")[: np.isfinite(least).sum()]
    cost, last = _last_stride(course, tree, order, least, np.array(end, float), new_workspace())
    bends = [end]
    while last != START:
        bends.append(places[last])
        last = tree.parents[last]
    return cost, np.array(bends[::-1], float)


@EntryPoint
def _last_stride(
    course: Course, tree: Tree, order: Ints, least: Floats, end: Floats, work: Workspace
) -> tuple[float, int]:
    best, last = stride(course, vec(tree.stops[0]["at"]), vec(end), work), 0
    for here in order:
        if least[here] >= best - _WORTH_IT:
            break
        at = tree.stops[here]["at"]
        if _is_tangent(tree.stops[here], end[0] - at[0], end[1] - at[1]):
            cost = tree.costs[here] + stride(course, vec(at), vec(end), work)
            if cost < best - _WORTH_IT:
                best, last = cost, here
    return best, last


def stride_costs(course: Course, starts: Floats, ends: Floats, work: Workspace | None = None) -> Floats:
    """The cost in inches from each start to its end; a lone one pairs with all. `work` keeps the last trail."""
    starts, ends = (np.array(each, float, order="C", ndmin=2) for each in np.broadcast_arrays(starts, ends))
    costs = np.empty(len(starts))
    _stride_costs(course, starts, ends, costs, work or new_workspace())
    return costs


@EntryPoint
def _stride_costs(course: Course, starts: Floats, ends: Floats, costs: Floats, work: Workspace) -> None:
    for row in range(len(costs)):
        costs[row] = stride(course, vec(starts[row]), vec(ends[row]), work)
