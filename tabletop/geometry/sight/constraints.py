"""Linear constraints that keep a line on the blocked side of a surface's edges.

Everything here is in the probe's view: a point is (station, u, z), with u and z counted from the probe.
If the probe crosses a surface, then so does every line that meets a constraint for each boundary edge,
because a line can only get off a surface across its boundary.
"""

from typing import NamedTuple

from ..arrays import Floats, Record, Records, record_type
from ..compiler import kernel
from ..tolerances import EPSILON, GAP, NOT_ZERO
from ..vectors import FAR, PARALLEL, Segment, clamp, norm2d
from .cells import offset_at, range_about, slope_towards
from .shaft import Line

# A line is inside if, at `station`, it is less than `limit` from the probe in direction (u, z).
# `slopes` is the cell's range of slope that way, and `offsets` its range of position.
CONSTRAINT = record_type(u="f8", z="f8", station="f8", limit="f8", first_limit="f8", slopes="2f8", offsets="2f8")
MOST_CONSTRAINTS = 10
FAILED = -1

# A carve must leave the probe this far inside every constraint, so that the search makes progress.
_PROGRESS = 0.12 * GAP
# Moving an old constraint in is cheaper than a new one, while it keeps this share of its room.
_TIGHTEN_TO = 0.8
# Each constraint that cuts the cell makes another cell to search.
_COST_OF_A_CUT = 0.9


class LongEdge(NamedTuple):
    """An edge that runs too far along the shaft to be constrained in a cell this wide. No length means none."""

    u: float
    z: float
    station: float
    length: float


NO_EDGE = LongEdge(0.0, 0.0, 0.0, 0.0)


@kernel
def nearest_to_probe(edge: Segment) -> tuple[float, float]:
    u, z = edge.start[1], edge.start[2]
    run_u, run_z = edge.end[1] - u, edge.end[2] - z
    share = clamp(-(u * run_u + z * run_z) / max(run_u * run_u + run_z * run_z, NOT_ZERO), 0.0, 1.0)
    return u + share * run_u, z + share * run_z


@kernel
def _safe_limit(constraint: Record, edge: Segment) -> float:
    """The greatest limit at which this constraint would keep the cell's lines, and the probe, short of the edge."""
    limit = FAR
    for station, u, z in (edge.start, edge.end):
        offset, run = constraint["u"] * u + constraint["z"] * z, station - constraint["station"]
        if offset <= 0.0:
            return -FAR
        limit = min(limit, offset - max(run * constraint["slopes"][0], run * constraint["slopes"][1]))
    return limit


@kernel
def is_excluded(constraints: Records, count: int, edge: Segment) -> bool:
    for index in range(count):  # noqa: SIM110 - generators do not compile
        if _safe_limit(constraints[index], edge) >= constraints[index]["limit"]:
            return True
    return False


@kernel
def exclude_edge(
    constraints: Records, count: int, edge: Segment, cell: Floats, probe: Line, slide: float
) -> tuple[int, LongEdge]:
    """Add or tighten a constraint to keep lines off a boundary edge. Returns their number, or FAILED and why."""
    u, z = direction_to(edge)
    if u == 0.0 and z == 0.0:
        return FAILED, NO_EDGE
    start, end = (edge.start, edge.end) if edge.start[0] <= edge.end[0] else (edge.end, edge.start)
    at_start, at_end = u * start[1] + z * start[2], u * end[1] + z * end[2]
    if (
        range_about(cell, probe, offset_at(u, z, start[0]))[1] + slide < at_start
        and range_about(cell, probe, offset_at(u, z, end[0]))[1] + slide < at_end
    ):
        return count, NO_EDGE
    if _tighten(constraints, count, edge, slide):
        return count, NO_EDGE
    if count == MOST_CONSTRAINTS:
        return FAILED, NO_EDGE
    least, most = range_about(cell, probe, slope_towards(u, z))
    # The station at which both ends of the edge ask for the same limit.
    balanced = (at_start - at_end - least * start[0] + most * end[0]) / max(most - least, PARALLEL)
    constraint = constraints[count]
    constraint["u"], constraint["z"], constraint["station"] = u, z, clamp(balanced, start[0], end[0])
    constraint["slopes"][0], constraint["slopes"][1] = least, most
    constraint["limit"] = constraint["first_limit"] = _safe_limit(constraint, edge)
    if constraint["limit"] + slide < _PROGRESS:
        return FAILED, LongEdge(u, z, constraint["station"], end[0] - start[0])
    return count + 1, NO_EDGE


@kernel
def direction_to(edge: Segment) -> tuple[float, float]:
    """A unit direction from the probe in which the whole edge lies, or zero if the probe is on the edge."""
    u, z = nearest_to_probe(edge)
    distance = norm2d(u, z)
    if distance < EPSILON:
        return 0.0, 0.0
    run_u, run_z = edge.end[1] - edge.start[1], edge.end[2] - edge.start[2]
    length = norm2d(run_u, run_z)
    if length > 0.5 * distance:
        # A constraint along a long edge wastes nothing, and often serves its neighbours too.
        to_line = (u * run_z - z * run_u) / length
        if abs(to_line) > 0.3 * distance:
            return (run_z / length, -run_u / length) if to_line > 0.0 else (-run_z / length, run_u / length)
    return u / distance, z / distance


@kernel
def _tighten(constraints: Records, count: int, edge: Segment, slide: float) -> bool:
    """Move in the constraint that would lose least by covering this edge, if it can spare the room."""
    best, best_limit, most_kept = FAILED, 0.0, _TIGHTEN_TO if count < MOST_CONSTRAINTS else 0.0
    for index in range(count):
        limit = _safe_limit(constraints[index], edge)
        kept = (limit + slide) / (constraints[index]["first_limit"] + slide)
        if kept > most_kept:
            best, best_limit, most_kept = index, limit, kept
    if best != FAILED:
        constraints[best]["limit"] = min(best_limit, constraints[best]["limit"])
    return best != FAILED


@kernel
def slide_and_score(constraints: Records, count: int, cell: Floats, probe: Line, slide: float) -> float:
    """Slide the surface towards its nearest constraints, and estimate the share of the cell that it then hides.

    The slide carries each cut past the seam between two pieces, so no cell of zero width survives there.
    One is the whole cell; zero means that the constraints are no use.
    """
    u = z = 0.0
    for index in range(count):
        constraint = constraints[index]
        offsets = range_about(cell, probe, offset_at(constraint["u"], constraint["z"], constraint["station"]))
        constraint["offsets"][0], constraint["offsets"][1] = offsets
        if constraint["limit"] < offsets[1]:
            pull = 1.0 / (constraint["limit"] + slide) ** 2
            u, z = u + pull * constraint["u"], z + pull * constraint["z"]
    full = slide / max(norm2d(u, z), NOT_ZERO)
    for factor in (full, 0.4 * full, 0.0):
        score = _score(constraints, count, factor * u, factor * z)
        if score > 0.0:
            for index in range(count):
                constraints[index]["limit"] += factor * (u * constraints[index]["u"] + z * constraints[index]["z"])
            return score
    return 0.0


@kernel
def _score(constraints: Records, count: int, slid_u: float, slid_z: float) -> float:
    score = 1.0
    for index in range(count):
        constraint = constraints[index]
        limit = constraint["limit"] + slid_u * constraint["u"] + slid_z * constraint["z"]
        low, high = constraint["offsets"][0], constraint["offsets"][1]
        if limit < high:
            score *= _COST_OF_A_CUT * (limit - low) / (high - low) if limit >= _PROGRESS else 0.0
    return score
