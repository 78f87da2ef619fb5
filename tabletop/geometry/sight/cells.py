"""Cells: convex sets of lines, kept as the corners of polytopes in the four numbers of a line.

Each corner lies on exactly four facets, recorded as bits, so two corners that share three span an edge.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Records, record_type
from ..compiler import kernel
from ..tolerances import HAIR
from ..vectors import FAR, Interval, dot, norm2d, scale
from ..volume import support
from .shaft import Line, Shaft

# A quantity that is linear in a line: the weights of u, z and the two slopes.
Measure = tuple[float, float, float, float]

_MOST_CORNERS = 600
_MOST_CELLS = 4000
_STORED_CORNERS = 100_000
# How far the probe leans from the middle towards one corner, so that symmetric tables give no ties.
_LEAN = 0.013

_WAITING = record_type(first="i8", count="i8", splits="i8")
_STATE = record_type(count="i8", splits="i8", waiting="i8", overflowed="?")


class Cells(NamedTuple):
    """The cell in hand fills the first `count` rows. Waiting cells are stacked in the rows beyond."""

    corners: Floats
    facets: Ints
    excess: Floats
    stack: Records
    state: Records


def new_cells() -> Cells:
    return Cells(
        np.empty((_STORED_CORNERS, 4)),
        np.empty(_STORED_CORNERS, np.int64),
        np.empty(_STORED_CORNERS),
        np.zeros(_MOST_CELLS, _WAITING),
        np.zeros(1, _STATE),
    )


@kernel
def offset_at(u: float, z: float, station: float) -> Measure:
    """How far a line passes in direction (u, z), at one station."""
    return u, z, u * station, z * station


@kernel
def slope_towards(u: float, z: float) -> Measure:
    return 0.0, 0.0, u, z


@kernel
def measured(measure: Measure, line: Line) -> float:
    return measure[0] * line.u + measure[1] * line.z + measure[2] * line.u_slope + measure[3] * line.z_slope


@kernel
def _corner(cell: Floats, index: int) -> Line:
    return Line(cell[index, 0], cell[index, 1], cell[index, 2], cell[index, 3])


@kernel
def range_of(cell: Floats, measure: Measure) -> Interval:
    low, high = FAR, -FAR
    for index in range(len(cell)):
        value = measured(measure, _corner(cell, index))
        low, high = min(low, value), max(high, value)
    return low, high


@kernel
def range_about(cell: Floats, probe: Line, measure: Measure) -> Interval:
    """The range over the cell and the probe together, counted from the probe."""
    low, high = range_of(cell, measure)
    own = measured(measure, probe)
    return min(low - own, 0.0), max(high - own, 0.0)


@kernel
def probe_of(cell: Floats, turn: int) -> Line:
    """The line to try for a cell: its middle, leaning towards a corner that changes with each `turn`."""
    u = z = u_slope = z_slope = 0.0
    for index in range(len(cell)):
        weight = (1.0 - _LEAN) / len(cell) + (_LEAN if index == turn * 7 % len(cell) else 0.0)
        u, z = u + weight * cell[index, 0], z + weight * cell[index, 1]
        u_slope, z_slope = u_slope + weight * cell[index, 2], z_slope + weight * cell[index, 3]
    return Line(u, z, u_slope, z_slope)


@kernel
def is_all_near(cell: Floats, probe: Line, shaft: Shaft) -> bool:
    """Whether every line stays within the slide of the probe, from the back of one volume to the back of the other."""
    for index in range(len(cell)):
        line = _corner(cell, index)
        for station in (shaft.near_stations[0], shaft.far_stations[1]):
            u = line.u - probe.u + (line.u_slope - probe.u_slope) * station
            z = line.z - probe.z + (line.z_slope - probe.z_slope) * station
            if norm2d(u, z) >= shaft.slide:
                return False
    return True


@kernel
def start_with_all_lines(cells: Cells, shaft: Shaft) -> None:
    """Stack one cell that holds every line from core to core: a window on each of the two facing planes."""
    state = cells.state[0]
    state["count"], state["splits"], state["waiting"], state["overflowed"] = 16, 0, 0, False
    near_station, far_station = shaft.near_stations[1], shaft.far_stations[0]
    for axis in range(2):
        low, high = _window_edges(shaft, axis, -1.0), _window_edges(shaft, axis, 1.0)
        for corner in range(16):
            near_side, far_side = corner >> 2 * axis & 1, corner >> 2 * axis + 1 & 1
            near, far = (high if near_side else low)[0], (high if far_side else low)[1]
            slope = (far - near) / (far_station - near_station)
            cells.corners[corner, axis], cells.corners[corner, 2 + axis] = near - slope * near_station, slope
            facets = (1 << near_side | 4 << far_side) << 4 * axis
            cells.facets[corner] = cells.facets[corner] | facets if axis else facets
    put_back(cells)


@kernel
def _window_edges(shaft: Shaft, axis: int, sign: float) -> tuple[float, float]:
    """How far to one side a line between the cores can be, at the near and at the far facing plane."""
    direction = scale(shaft.z_axis if axis else shaft.u_axis, sign)
    # The hair keeps the first cell four-dimensional when a volume is a point.
    near = support(shaft.near_core, direction) - dot(shaft.origin, direction) + HAIR
    far = support(shaft.far_core, direction) - dot(shaft.origin, direction) + HAIR
    (near_back, near_front), (far_front, far_back) = shaft.near_stations, shaft.far_stations
    at_near = near + max(0.0, far - near) * (near_front - near_back) / (far_front - near_back)
    at_far = far + max(0.0, near - far) * (far_back - far_front) / (far_back - near_front)
    return sign * at_near, sign * at_far


@kernel
def _copy_corner(corners: Floats, facets: Ints, source: int, target: int) -> None:
    for column in range(4):
        corners[target, column] = corners[source, column]
    facets[target] = facets[source]


@kernel
def _free_row(cells: Cells) -> int:
    waiting = cells.state[0]["waiting"]
    return cells.stack[waiting - 1]["first"] + cells.stack[waiting - 1]["count"] if waiting else _MOST_CORNERS


@kernel
def _stack(cells: Cells, first: int, count: int) -> None:
    state = cells.state[0]
    if first + count + 2 * _MOST_CORNERS > _STORED_CORNERS or state["waiting"] == _MOST_CELLS:
        state["overflowed"] = True
    elif count:
        entry = cells.stack[state["waiting"]]
        entry["first"], entry["count"], entry["splits"] = first, count, state["splits"]
        state["waiting"] += 1


@kernel
def put_back(cells: Cells) -> None:
    first, count = _free_row(cells), cells.state[0]["count"]
    for index in range(count):
        _copy_corner(cells.corners, cells.facets, index, first + index)
    _stack(cells, first, count)


@kernel
def take_next(cells: Cells) -> int:
    """Take the top cell in hand, dropping the one held. Returns its number of corners."""
    state = cells.state[0]
    state["waiting"] -= 1
    entry = cells.stack[state["waiting"]]
    state["count"], state["splits"] = entry["count"], entry["splits"]
    for index in range(entry["count"]):
        _copy_corner(cells.corners, cells.facets, entry["first"] + index, index)
    return entry["count"]


@kernel
def cut(cells: Cells, measure: Measure, limit: float, keep_rest: bool) -> None:
    """Keep in hand the lines that measure at most `limit`. Stack the rest if asked, else drop them."""
    corners, facets, excess, state = cells.corners, cells.facets, cells.excess, cells.state[0]
    first = _free_row(cells)
    inside, rest, facets_used = 0, first, 0
    for index in range(state["count"]):
        facets_used |= facets[index]
        beyond = measured(measure, _corner(corners, index)) - limit
        row = rest if beyond > 0.0 else inside
        _copy_corner(corners, facets, index, row)
        excess[row] = beyond
        rest, inside = (rest + 1, inside) if beyond > 0.0 else (rest, inside + 1)
    new_facet = ~facets_used & (facets_used + 1)
    state["overflowed"] |= new_facet >= 1 << 62
    end = rest
    for kept in range(inside):
        for lost in range(first, rest):
            unshared = facets[kept] & ~facets[lost]
            if unshared & (unshared - 1):
                continue
            if max(inside, rest - first) + end - rest >= _MOST_CORNERS:
                state["overflowed"] = True
                return
            share = excess[kept] / (excess[kept] - excess[lost])
            for column in range(4):
                corners[end, column] = corners[kept, column] + share * (corners[lost, column] - corners[kept, column])
            facets[end] = facets[kept] ^ unshared | new_facet
            end += 1
    for index in range(end - rest):
        _copy_corner(corners, facets, rest + index, inside + index)
    state["count"] = inside + end - rest
    if keep_rest:
        _stack(cells, first, end - first)
