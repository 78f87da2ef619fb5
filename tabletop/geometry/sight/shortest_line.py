"""The shortest clear line between two volumes.

This is the search for any clear line, carried on after one is found. Length is close to convex in the four numbers
of a line, so a probe that is too long rules out every line on one side of it.
"""

import math

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..compiler import EntryPoint, kernel
from ..obstacles import Obstacles
from ..tolerances import EPSILON, HAIR, LENGTH_GAIN, SHELL, SLIDE
from ..vectors import Vec, dot, norm, sub, unit
from ..volume import Volume, outward_normal, volume_in
from .cells import Cells, Measure, cut, measured, offset_at, probe_of, put_back, start_with_all_lines, take_next
from .lines import find_pieces_between
from .search import examine
from .shaft import Line, Shaft, has_length, heading, point_at, shaft_between, stations_inside
from .workspace import Workspace, workspace_for

# Past this many cells the best line so far is the answer: it is clear, but may not be the shortest.
_BUDGET = 20_000
# Cuts go only part of the way that a convex length would allow, since lines through a volume's top are not convex.
_CAUTION = 0.5
_GRAZING = 1e-6  # the least cosine between a line and the normal of a surface that it passes through


def shortest_clear_length(
    obstacles: Obstacles, counted: Flags, one: Volume, other: Volume, clear: tuple[Vec, Vec], gap: float
) -> float:
    """Its length in inches, to within 0.05. `clear` is any clear line, and `gap` the length with nothing between."""
    volumes, blamed = np.array(sorted([one, other]), float), np.zeros(len(counted), bool)
    length = _shortest(obstacles, counted, volumes, math.dist(*clear), workspace_for(obstacles), blamed) - 2 * SHELL
    return gap if length < gap + 2 * LENGTH_GAIN else length


@EntryPoint
def _shortest(
    obstacles: Obstacles, counted: Flags, volumes: Floats, known: float, work: Workspace, blamed: Flags
) -> float:
    """The least length from shell to shell, starting from a `known` one. Zero if nothing can be in the way."""
    near, far = volume_in(volumes[0]), volume_in(volumes[1])
    among = work.pieces[: find_pieces_between(obstacles, counted, near, far, 0.0, work.pieces)]
    shaft = shaft_between(near, far, SLIDE)
    if not len(among) or not has_length(shaft):
        return 0.0
    return _shorten(obstacles, among, shaft, known, work, blamed)


@kernel
def _shorten(obstacles: Obstacles, among: Ints, shaft: Shaft, best: float, work: Workspace, blamed: Flags) -> float:
    start_with_all_lines(work.cells, shaft)
    state = work.cells.state[0]
    for turn in range(_BUDGET):
        if state["overflowed"] or not state["waiting"]:
            break
        probe = probe_of(work.cells.corners[: take_next(work.cells)], turn)
        was_too_long = _cut_if_too_long(work.cells, shaft, probe, best - LENGTH_GAIN)
        put_back(work.cells)
        if not was_too_long:
            cell = work.cells.corners[: take_next(work.cells)]
            found, line = examine(obstacles, among, cell, shaft, turn, work, blamed)
            if found:
                best = norm(sub(line.end, line.start))
                put_back(work.cells)
    return best


@kernel
def _cut_if_too_long(cells: Cells, shaft: Shaft, probe: Line, goal: float) -> bool:
    near, far = stations_inside(shaft, probe, shaft.near_shell), stations_inside(shaft, probe, shaft.far_shell)
    pace, span = norm(heading(shaft, probe)), far[0] - near[1]
    if near[0] > near[1] or far[0] > far[1] or pace * span < goal:
        return False
    leaving = _station_gradient(shaft, probe, shaft.near_shell, near[1], 1.0)
    entering = _station_gradient(shaft, probe, shaft.far_shell, far[0], -1.0)
    growth = (
        pace * (entering[0] - leaving[0]),
        pace * (entering[1] - leaving[1]),
        pace * (entering[2] - leaving[2]) + span * probe.u_slope / pace,
        pace * (entering[3] - leaving[3]) + span * probe.z_slope / pace,
    )
    cut(cells, growth, measured(growth, probe) - _CAUTION * (pace * span - goal) - EPSILON, False)
    return True


@kernel
def _station_gradient(shaft: Shaft, probe: Line, shell: Volume, station: float, outwards: float) -> Measure:
    """How the station at which the probe passes through the shell's surface changes with the line."""
    normal = unit(outward_normal(shell, point_at(shaft, probe, station + outwards * HAIR)))
    facing = outwards * max(abs(dot(normal, heading(shaft, probe))), _GRAZING)
    return offset_at(-dot(normal, shaft.u_axis) / facing, -dot(normal, shaft.z_axis) / facing, station)
