"""Coordinates for the lines between two volumes.

The *station* x runs from the near volume to the far one, and u and z lie across it.
A line is four numbers: where it passes station 0, and its two slopes.
"""

from typing import NamedTuple

from ..compiler import kernel
from ..tolerances import CLEARANCE, GAP, SHELL
from ..vectors import UP, Interval, Segment, Vec, cross, dot, norm, perpendiculars, scale, step, sub, unit
from ..volume import Volume, centre_of, chord, inset, is_point, is_round, support

# With less level ground than this between the volumes, look for a better direction than centre to centre.
_ROOMY = 1.0


class Line(NamedTuple):
    u: float
    z: float
    u_slope: float
    z_slope: float


class Shaft(NamedTuple):
    """A frame from one volume to another. Reported lines run from shell to shell; the proof, from core to core."""

    origin: Vec
    ahead: Vec
    u_axis: Vec
    z_axis: Vec
    near_shell: Volume
    far_shell: Volume
    near_core: Volume
    far_core: Volume
    near_stations: Interval
    far_stations: Interval
    slide: float


@kernel
def shaft_between(near: Volume, far: Volume, slide: float) -> Shaft:
    near_shell, far_shell = inset(near, SHELL), inset(far, SHELL)
    origin, ahead = centre_of(near), _parting_direction(near_shell, far_shell)
    u_axis, z_axis = perpendiculars(ahead)
    back, start = scale(ahead, -1.0), dot(origin, ahead)
    near_stations = -support(near_shell, back) - start, support(near_shell, ahead) - start
    far_stations = -support(far_shell, back) - start, support(far_shell, ahead) - start
    cores = inset(near, GAP), inset(far, GAP)
    return Shaft(
        origin, ahead, u_axis, z_axis, near_shell, far_shell, cores[0], cores[1], near_stations, far_stations, slide
    )


@kernel
def has_length(shaft: Shaft) -> bool:
    """Whether there is room between the volumes, which there is not if they overlap."""
    return shaft.far_stations[0] - shaft.near_stations[1] > CLEARANCE


@kernel
def _room(near: Volume, far: Volume, direction: Vec) -> float:
    return -support(far, scale(direction, -1.0)) - support(near, direction)


@kernel
def _parting_direction(near: Volume, far: Volume) -> Vec:
    """A unit vector along which all of `near` comes before all of `far`, unless they overlap."""
    level = (far.x - near.x, far.y - near.y, 0.0)
    level = unit(level) if norm(level) > 0.0 else (1.0, 0.0, 0.0)
    if _room(near, far, level) > _ROOMY:
        return level
    if not (is_round(near) and is_round(far)):
        level = _best_level_direction(near, far, level)
    upright = UP if far.bottom > near.bottom else (0.0, 0.0, -1.0)
    return level if _room(near, far, level) >= _room(near, far, upright) else upright


@kernel
def _best_level_direction(near: Volume, far: Volume, straight: Vec) -> Vec:
    """The level direction that best parts two long bases, by ternary search: the room is concave in the lean."""
    side, low, high = cross(UP, straight), -100.0, 100.0
    for _ in range(60):
        left, right = low + (high - low) / 3, high - (high - low) / 3
        if _room(near, far, step(straight, side, left)) < _room(near, far, step(straight, side, right)):
            low = left
        else:
            high = right
    return unit(step(straight, side, low))


@kernel
def sideways(shaft: Shaft, u: float, z: float) -> Vec:
    return step(scale(shaft.u_axis, u), shaft.z_axis, z)


@kernel
def heading(shaft: Shaft, line: Line) -> Vec:
    """The line's travel for each unit of station."""
    return step(step(shaft.ahead, shaft.u_axis, line.u_slope), shaft.z_axis, line.z_slope)


@kernel
def point_at(shaft: Shaft, line: Line, station: float) -> Vec:
    across = sideways(shaft, line.u + line.u_slope * station, line.z + line.z_slope * station)
    return step(step(shaft.origin, across, 1.0), shaft.ahead, station)


@kernel
def segment_over(shaft: Shaft, line: Line, stations: Interval) -> Segment:
    return Segment(point_at(shaft, line, stations[0]), point_at(shaft, line, stations[1]))


@kernel
def stations_inside(shaft: Shaft, line: Line, shell: Volume) -> Interval:
    """Where the line is inside the shell. Every line of a search passes through a point, to within a HAIR."""
    if is_point(shell):
        station = dot(sub(centre_of(shell), shaft.origin), shaft.ahead)
        return station, station
    return chord(shell, point_at(shaft, line, 0.0), heading(shaft, line))


@kernel
def shifted(shaft: Shaft, line: Line, by: Vec) -> Line:
    ahead = dot(by, shaft.ahead)
    u, z = dot(by, shaft.u_axis) - line.u_slope * ahead, dot(by, shaft.z_axis) - line.z_slope * ahead
    return Line(line.u + u, line.z + z, line.u_slope, line.z_slope)
