"""The beam: the space that a cell's lines pass through, in the probe's view. Edges outside it need no constraint."""

from typing import NamedTuple

from ..arrays import Floats, Record
from ..compiler import kernel
from ..obstacles import half_space_in_piece
from ..vectors import FAR, HalfSpace, Segment, Vec, clamp, depth_in, dot, mix, step, where_not_negative
from .cells import offset_at, range_about, slope_towards
from .shaft import Line, Shaft

# A beam is an array of this shape: its +u, -u, +z and -z sides, each the greatest of four straight
# bounds, each an offset at station 0 and a slope.
BEAM_SHAPE = (4, 4, 2)
_OFF_THE_ENDS = 1e-3  # the share of the shaft at each end that the waist keeps out of, so that chords have length


class View(NamedTuple):
    """From a piece's own coordinates to the probe's view. Each coordinate is a depth in a half-space."""

    station: HalfSpace
    u: HalfSpace
    z: HalfSpace


@kernel
def view_of(piece: Record, shaft: Shaft, probe: Line) -> View:
    u, z = step(shaft.u_axis, shaft.ahead, -probe.u_slope), step(shaft.z_axis, shaft.ahead, -probe.z_slope)
    return View(
        half_space_in_piece(piece, HalfSpace(shaft.ahead, dot(shaft.ahead, shaft.origin))),
        half_space_in_piece(piece, HalfSpace(u, dot(u, shaft.origin) + probe.u)),
        half_space_in_piece(piece, HalfSpace(z, dot(z, shaft.origin) + probe.z)),
    )


@kernel
def in_view(view: View, point: Vec) -> Vec:
    return depth_in(view.station, point), depth_in(view.u, point), depth_in(view.z, point)


@kernel
def fit_beam(beam: Floats, cell: Floats, shaft: Shaft, probe: Line, waist: float) -> None:
    """Bound the cell, plus the slide, most closely at the station `waist`.

    The cell's reach to one side is convex in the station, so chords bound it between the volumes,
    and its extreme slopes beyond them.
    """
    near, far = shaft.near_stations[1], shaft.far_stations[0]
    waist = clamp(waist, near + _OFF_THE_ENDS * (far - near), far - _OFF_THE_ENDS * (far - near))
    for axis in range(2):
        u, z = 1.0 - axis, float(axis)
        at_near, at_far = (
            range_about(cell, probe, offset_at(u, z, near)),
            range_about(cell, probe, offset_at(u, z, far)),
        )
        at_waist = range_about(cell, probe, offset_at(u, z, waist))
        slopes = range_about(cell, probe, slope_towards(u, z))
        for flipped in range(2):
            sign, outer = 1.0 - 2.0 * flipped, 1 - flipped
            first, middle, last = sign * at_near[outer], sign * at_waist[outer], sign * at_far[outer]
            bounds = (
                (near, first, sign * slopes[flipped]),
                (waist, middle, (middle - first) / (waist - near)),
                (waist, middle, (last - middle) / (far - waist)),
                (far, last, sign * slopes[outer]),
            )
            for index in range(4):
                station, offset, slope = bounds[index]
                beam[2 * axis + flipped, index, 0] = offset - slope * station + shaft.slide
                beam[2 * axis + flipped, index, 1] = slope


@kernel
def _outwards(point: Vec, side: int) -> float:
    offset = point[1] if side < 2 else point[2]
    return -offset if side & 1 else offset


@kernel
def trim_to_beam(beam: Floats, edge: Segment) -> tuple[bool, Segment]:
    """Whether any of the edge may be in the beam, and the edge less the ends that surely are not."""
    start, end = edge
    for side in range(4):
        at_start, at_end = _outwards(start, side), _outwards(end, side)
        if at_start <= 0.0 and at_end <= 0.0:
            continue
        outside = (0.0, 1.0)
        for index in range(4):
            offset, slope = beam[side, index, 0], beam[side, index, 1]
            outside = where_not_negative(
                at_start - offset - slope * start[0], at_end - offset - slope * end[0], outside
            )
        if outside[0] > outside[1]:
            continue
        if outside[0] == 0.0 and outside[1] == 1.0:
            return False, edge
        if outside[0] == 0.0:
            start = mix(start, end, outside[1])
        elif outside[1] == 1.0:
            end = mix(start, end, outside[0])
    return True, Segment(start, end)


@kernel
def spread(half: HalfSpace, half_sides: Vec) -> float:
    """How much depth in the half-space can differ from that of a box's centre, within the box."""
    x, y, z = half.normal
    return abs(x) * half_sides[0] + abs(y) * half_sides[1] + abs(z) * half_sides[2]


@kernel
def box_misses_beam(beam: Floats, view: View, centre: Vec, half_sides: Vec) -> bool:
    seen, length = in_view(view, centre), spread(view.station, half_sides)
    for side in range(4):
        bound = -FAR
        for index in range(4):
            slope = beam[side, index, 1]
            bound = max(bound, beam[side, index, 0] + slope * seen[0] + abs(slope) * length)
        if _outwards(seen, side) - spread(view.u if side < 2 else view.z, half_sides) > bound:
            return True
    return False
