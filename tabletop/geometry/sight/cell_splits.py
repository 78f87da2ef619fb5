"""Ways to trim or split a cell when no obstacle can be carved out of it."""

from ..arrays import Floats
from ..compiler import kernel
from ..tolerances import AT_LIMIT, EPSILON, NOT_ZERO
from ..vectors import Vec, dot, norm, norm2d, step, sub
from ..volume import Volume, centre_of, outward_normal, support
from .cells import Cells, cut, measured, offset_at, put_back, range_of, slope_towards
from .constraints import LongEdge
from .shaft import Line, Shaft, heading, point_at, sideways

# A trim must cut the probe off by this share of its distance from the core, or the cell is split instead.
_USEFUL_TRIM = 0.25
_JITTER = 1e-4  # keeps a split off the corners of a symmetric cell


@kernel
def trim_to_core(cells: Cells, cell: Floats, shaft: Shaft, probe: Line, core: Volume) -> None:
    """Drop the lines that miss a volume's core on the side where the probe misses it.

    A line with slope s that meets the core passes station 0 no further out than `_reach`. That is convex in s,
    so its chord over the cell's slopes is a safe limit.
    """
    miss = _direction_of_miss(shaft, probe, core)
    u, z = dot(miss, shaft.u_axis), dot(miss, shaft.z_axis)
    length = max(norm2d(u, z), NOT_ZERO)
    u, z = u / length, z / length
    outward, own_slope = sideways(shaft, u, z), measured(slope_towards(u, z), probe)
    least, most = range_of(cell, slope_towards(u, z))
    most += EPSILON
    at_least = _reach(shaft, core, outward, least)
    station = (at_least - _reach(shaft, core, outward, most)) / (most - least)
    limit = at_least + station * least + AT_LIMIT
    missed_by = measured(offset_at(u, z, 0.0), probe) - _reach(shaft, core, outward, own_slope)
    if measured(offset_at(u, z, station), probe) - limit > _USEFUL_TRIM * missed_by:
        cut(cells, offset_at(u, z, station), limit, False)
    else:
        cells.state[0]["splits"] += 1
        cut(cells, slope_towards(u, z), own_slope, True)
    put_back(cells)


@kernel
def _reach(shaft: Shaft, core: Volume, outward: Vec, slope: float) -> float:
    direction = step(outward, shaft.ahead, -slope)
    return support(core, direction) - dot(direction, shaft.origin)


@kernel
def _direction_of_miss(shaft: Shaft, probe: Line, core: Volume) -> Vec:
    """The core's outward normal where the probe passes nearest, found by halving."""
    origin, travel = point_at(shaft, probe, 0.0), heading(shaft, probe)
    station = dot(sub(centre_of(core), origin), travel) / dot(travel, travel)
    stride = (core.half_width + core.half_depth + core.top - core.bottom) / norm(travel)
    normal = travel
    for _ in range(24):
        normal = outward_normal(core, step(origin, travel, station))
        stride *= 0.5
        station += -stride if dot(normal, travel) > 0.0 else stride
    return normal


@kernel
def halve(cells: Cells, cell: Floats, shaft: Shaft, edge: LongEdge, turn: int) -> None:
    """Split the cell where it is widest, or in the way that best helps with an edge too long to constrain."""
    state = cells.state[0]
    near, far = shaft.near_stations[0], shaft.far_stations[1]
    choices = offset_at(1.0, 0.0, near), offset_at(0.0, 1.0, near), offset_at(1.0, 0.0, far), offset_at(0.0, 1.0, far)
    # Every fourth split is a plain one, so that the cell shrinks in all directions.
    if edge.length > 0.0 and state["splits"] % 4 != 3:
        along, lever = offset_at(-edge.z, edge.u, edge.station), 0.25 * (far - near)
        across = slope_towards(edge.u * lever, edge.z * lever)
        choices = (
            along,
            across,
            slope_towards(-edge.z * edge.length, edge.u * edge.length),
            along,
        )
    widest, low, high = choices[0], 0.0, -1.0
    for measure in choices:
        least, most = range_of(cell, measure)
        if most - least > high - low:
            widest, low, high = measure, least, most
    state["splits"] += 1
    cut(cells, widest, low + (high - low) * (0.5 + _JITTER * (turn % 7)), True)
    put_back(cells)
