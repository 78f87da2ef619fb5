"""Where along a straight line the base is over each slab."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Record, Records, record_type
from ..box_tree import next_leaf, sweep_along
from ..compiler import kernel
from ..tolerances import EPSILON, OVERHANG
from ..vectors import FAR, Interval, Vec
from ..volume import outer_radius
from .course import GROUND, Course
from .sweeps import Line, disc_meets, in_frame, square_meets

# `enter` and `leave` are inches along the line. Beyond its end, or over LOOK_BACK before its start, they are rough.
# facing: the cosine of the angle at which the base runs into the slab.
SPAN = record_type(enter="f8", leave="f8", facing="f8", slab="i8")
LOOK_BACK = 2 * OVERHANG
SAME_PLACE = 1e-7  # lengths along a line that differ by less than this differ only by rounding
_MOST_SPANS = 4096


class Spans(NamedTuple):
    rim: Records  # where any of the base is over a slab
    centre: Records  # where its centre is over ground
    cuts: Floats  # room to work in


def room_for_spans() -> Spans:
    return Spans(np.empty(_MOST_SPANS, SPAN), np.empty(_MOST_SPANS, SPAN), np.empty(_MOST_SPANS))


@kernel
def find_spans(course: Course, line: Line, heights: Interval, room: Spans) -> tuple[int, int]:
    """Fill the spans of rim and centre for the slabs that reach between the heights, and return how many of each.

    If the rim's come back full, some are missing.
    """
    (x, y), (dx, dy), (low, high), rims, centres = line.start, line.heading, heights, 0, 0
    start, end = (x, y, (low + high) / 2), (x + dx * line.length, y + dy * line.length, (low + high) / 2)
    sweep = sweep_along(start, end, (EPSILON, EPSILON, (high - low) / 2))
    leaf = next_leaf(course.nodes, 0, len(course.nodes), sweep)
    while leaf < len(course.nodes) and rims < len(room.rim):
        for place in range(course.nodes[leaf]["first"], course.nodes[leaf]["last"]):
            slab = course.slabs[course.order[place]]
            if slab["bottom"] <= high and slab["top"] >= low and _passes_box(slab, line):
                rims, centres = _add_slab(course, course.order[place], line, room, rims, centres)
        leaf = next_leaf(course.nodes, leaf + 1, len(course.nodes), sweep)
    return rims, centres


@kernel
def _passes_box(slab: Record, line: Line) -> bool:
    low, high, (dx, dy) = slab["low"], slab["high"], line.heading
    x, y = 0.5 * (low[0] + high[0]) - line.start[0], 0.5 * (low[1] + high[1]) - line.start[1]
    half_x, half_y = 0.5 * (high[0] - low[0]) + EPSILON, 0.5 * (high[1] - low[1]) + EPSILON
    if abs(dx * y - dy * x) > abs(dx) * half_y + abs(dy) * half_x:
        return False
    along, spread = dx * x + dy * y, abs(dx) * half_x + abs(dy) * half_y
    return -spread <= along <= line.length + spread


@kernel
def _add_slab(course: Course, index: int, line: Line, room: Spans, first: int, centres: int) -> tuple[int, int]:
    """Add one slab's spans, from those rows on. Returns the next free rows."""
    slab, (x, y), (dx, dy), rims, cuts = course.slabs[index], line.start, line.heading, first, 0
    reach, behind = slab["spread"] * outer_radius(course.base), LOOK_BACK if line.length else 0.0
    for row in range(slab["first"], slab["last"]):
        run = course.runs[row]
        aside, ahead = abs(dx * (run["y"] - y) - dy * (run["x"] - x)), dx * (run["x"] - x) + dy * (run["y"] - y)
        if aside <= run["radius"] + reach and ahead - run["radius"] - reach <= line.length:
            if aside <= run["radius"]:
                cuts = _add_cuts(course.edges, run, line, room.cuts, cuts)
            if reach and ahead + run["radius"] + reach >= -behind:
                for edge in range(run["first"], run["last"]):
                    met = edge_met(course, edge, line, slab["spread"], behind)
                    rims = _add_span(room.rim, first, rims, met, index) if met[0] < met[1] else rims
    for cut in range(0, cuts, 2):
        inside = room.cuts[cut], room.cuts[cut + 1] if cut + 1 < cuts else FAR, 1.0
        if inside[1] > -behind:
            rims = _add_span(room.rim, first, rims, inside, index)
            centres = _add_span(room.centre, centres, centres, inside, index) if slab["kind"] == GROUND else centres
    if rims == len(room.rim) or cuts == len(room.cuts):
        return len(room.rim), centres
    return _drop_unmet(room.rim, first, rims, line.length, slab["room"]), centres


@kernel
def edge_met(course: Course, edge: int, line: Line, spread: float, behind: float) -> Vec:
    """Where along the line the base enters and leaves an edge, and its facing. It leaves first if they do not meet."""
    a, b = in_frame(line, course.edges, edge, 0), in_frame(line, course.edges, edge, 1)
    reach = spread * (math.sqrt(2.0) if course.base.cornered else 1.0)
    is_aside = min(a[1], b[1]) >= reach or max(a[1], b[1]) <= -reach
    nearest, furthest = (min(a[0], b[0]) - reach) * line.unit, (max(a[0], b[0]) + reach) * line.unit
    if is_aside or nearest > line.length or furthest < -behind:
        return FAR, -FAR, 0.0
    enter, leave, facing = square_meets(a, b, spread, line.axis) if course.base.cornered else disc_meets(a, b, spread)
    return enter * line.unit, leave * line.unit, facing


@kernel
def _add_cuts(edges: Floats, run: Record, line: Line, cuts: Floats, count: int) -> int:
    """Add to the sorted `cuts` where the line crosses a run, from far behind its start up to its end."""
    (x, y), (dx, dy) = line.start, line.heading
    for edge in range(run["first"], run["last"]):
        ax, ay, bx, by = edges[edge, 0, 0] - x, edges[edge, 0, 1] - y, edges[edge, 1, 0] - x, edges[edge, 1, 1] - y
        a, b = dx * ay - dy * ax, dx * by - dy * bx
        if (a > 0.0) != (b > 0.0) and count < len(cuts):
            cut = ((ax * dx + ay * dy) * b - (bx * dx + by * dy) * a) / (b - a)
            if cut <= line.length:
                _insert(cuts, count, cut)
                count += 1
    return count


@kernel
def _insert(cuts: Floats, count: int, cut: float) -> None:
    while count and cuts[count - 1] > cut:
        cuts[count] = cuts[count - 1]
        count -= 1
    cuts[count] = cut


@kernel
def _add_span(spans: Records, first: int, count: int, new: Vec, index: int) -> int:
    """Add a span, joined to those from row `first` on that it overlaps. Returns the next free row."""
    (enter, leave, facing), row = new, first
    while row < count < len(spans):
        if spans[row]["enter"] <= leave + SAME_PLACE and enter <= spans[row]["leave"] + SAME_PLACE:
            if spans[row]["enter"] < enter:
                enter, facing = spans[row]["enter"], spans[row]["facing"]
            leave, count = max(leave, spans[row]["leave"]), count - 1
            spans[row] = spans[count]
        else:
            row += 1
    if count < len(spans):
        span = spans[count]
        span["enter"], span["leave"], span["facing"], span["slab"] = enter, leave, facing, index
    return min(count + 1, len(spans))


@kernel
def _drop_unmet(spans: Records, first: int, count: int, length: float, room: float) -> int:
    """Drop the spans from row `first` on that the line does not reach, or that it is let out of at its start."""
    kept = first
    for row in range(first, count):
        if spans[row]["enter"] <= length and spans[row]["leave"] > (room if spans[row]["enter"] <= 0.0 else 0.0):
            spans[kept] = spans[row]
            kept += 1
    return kept
