"""Chooses, from what the probe hits, the surface that hides most of a cell, and carves its lines out.

The choices here affect only speed. What makes a carve sound is in `_end_plane` and `constrain_to`.
"""

from typing import NamedTuple

from ..arrays import Floats, Records
from ..compiler import kernel
from ..obstacles import Obstacles, point_on_table, triangle_on_table
from ..rays import NOTHING
from ..tolerances import EPSILON
from ..vectors import ZERO, HalfSpace, Interval, Vec, depth_in, dot, norm, normal_of, scale, sub, unit, vec
from ..volume import Volume, is_point, outward_normal, support
from .cells import Cells, cut, measured, offset_at, range_of, slope_towards
from .constraints import FAILED, NO_EDGE, LongEdge, slide_and_score
from .occluders import CLOSED_PARTS, SHEET, SLAB, Occluder, constrain_to
from .shaft import Line, Shaft, heading, point_at
from .workspace import Workspace

# A hit this near a volume is probably its floor or a wall beside it, and gets an end plane of its own.
_BESIDE = 2.0
# Sheets are slow on detailed meshes: try this many, and only if nothing else hides this share of the cell.
_DETAILED_SHEETS = 2
_GOOD_ENOUGH = 0.3
_NO_SECOND_SLAB = 0.3


class Shot(NamedTuple):
    """A probe, and what casting it between these stations put in the workspace's `hits`."""

    probe: Line
    stations: Interval
    hit_count: int
    counted_to: float  # the share of the way before which no hit is missing, so that hits can be counted


class Choice(NamedTuple):
    """The best occluder so far. Its constraints are the workspace's `chosen`."""

    score: float
    constraint_count: int
    piece: int
    long_edge: LongEdge


@kernel
def choose_occluder(
    obstacles: Obstacles, cell: Floats, shaft: Shaft, shot: Shot, inside: int, work: Workspace
) -> Choice:
    """The best of plain sheets, slabs and detailed sheets. `inside` is a piece that holds the whole shot, if any."""
    best, detailed_sheets, hits, traced = Choice(0.0, 0, NOTHING, NO_EDGE), 0, shot.hit_count, work.tracing.constraints
    for attempt in range(2 * hits + 2):
        if attempt in (hits, hits + 1):
            if attempt > hits and best.score > _NO_SECOND_SLAB:
                continue
            if inside != NOTHING:
                usable, occluder = attempt == hits, _cross_section(shaft, shot, inside)
            else:
                usable, occluder = _slab(obstacles, cell, shaft, shot, work.hits, attempt > hits)
        else:
            index = attempt if attempt < hits else attempt - hits - 2
            if _is_detailed(obstacles, work.hits[index]["triangle"]) != (attempt > hits):
                continue
            if best.score > 0.0 and work.hits[index]["winding"] < 0 and work.hits[index]["piece"] == best.piece:
                continue  # the back of a piece hides much the same as its front
            if attempt > hits:
                detailed_sheets += 1
                if best.score > _GOOD_ENOUGH or detailed_sheets > _DETAILED_SHEETS:
                    break
            usable, occluder = _sheet(obstacles, cell, shaft, shot, work.hits, index)
        if not usable:
            continue
        count, long_edge = constrain_to(obstacles, occluder, cell, shaft, shot.probe, work.tracing)
        score = 0.0 if count == FAILED else slide_and_score(traced, count, cell, shot.probe, shaft.slide)
        if score > best.score:
            best = Choice(score, count, occluder.piece, long_edge)
            for row in range(count):
                work.chosen[row] = traced[row]
            if score == 1.0:
                break
        elif long_edge.length > 0.0:
            best = Choice(best.score, best.constraint_count, best.piece, long_edge)
    return best


@kernel
def carve(cells: Cells, constraints: Records, count: int, probe: Line, turn: int) -> None:
    """Stack the lines beyond each constraint in turn. Those left in hand are blocked."""
    # A little jitter keeps every corner on exactly four facets.
    jitter = EPSILON * (1 + turn % 13)
    for index in range(count):
        constraint = constraints[index]
        measure = offset_at(constraint["u"], constraint["z"], constraint["station"])
        cut(cells, measure, measured(measure, probe) + constraint["limit"] - jitter, True)


@kernel
def _is_detailed(obstacles: Obstacles, triangle: int) -> bool:
    return norm(vec(obstacles.faces[triangle]["wall_normal"])) > 0.0


@kernel
def _station_of(shot: Shot, share: float) -> float:
    return shot.stations[0] + share * (shot.stations[1] - shot.stations[0])


@kernel
def _all_lines_enter(cell: Floats, shaft: Shaft, normal: Vec, sense: float) -> bool:
    """Whether every line goes along `normal`, when followed forwards (sense 1) or backwards (-1)."""
    slopes = slope_towards(sense * dot(normal, shaft.u_axis), sense * dot(normal, shaft.z_axis))
    return sense * dot(normal, shaft.ahead) + range_of(cell, slopes)[0] > EPSILON


@kernel
def _end_plane(cell: Floats, shaft: Shaft, shell: Volume, sense: float, hit: Vec, facing: Vec) -> HalfSpace:
    """A half-space that every line enters only after leaving the shell, and that holds the hit if any can."""
    square = HalfSpace(scale(shaft.ahead, sense), support(shell, scale(shaft.ahead, sense)))
    # A point has no margin between core and shell, which a tilted plane would need to absorb the slide.
    if depth_in(square, hit) < _BESIDE and not is_point(shell):
        for normal in (unit(facing), unit(scale(facing, -1.0)), unit(outward_normal(shell, hit))):
            tilted = HalfSpace(normal, support(shell, normal))
            if depth_in(tilted, hit) > 0.0 and _all_lines_enter(cell, shaft, normal, sense):
                return tilted
    return square


@kernel
def _sheet(
    obstacles: Obstacles, cell: Floats, shaft: Shaft, shot: Shot, hits: Records, index: int
) -> tuple[bool, Occluder]:
    piece, triangle, station = hits[index]["piece"], hits[index]["triangle"], _station_of(shot, hits[index]["share"])
    point = point_at(shaft, shot.probe, station)
    facing = normal_of(triangle_on_table(obstacles.triangles, obstacles.pieces[piece], triangle))
    past_near = _end_plane(cell, shaft, shaft.near_shell, 1.0, point, facing)
    before_far = _end_plane(cell, shaft, shaft.far_shell, -1.0, point, facing)
    usable = depth_in(past_near, point) > 0.0 and depth_in(before_far, point) > 0.0
    return usable, Occluder(SHEET, piece, triangle, station, past_near, before_far)


@kernel
def _same_part(obstacles: Obstacles, hits: Records, one: int, other: int) -> bool:
    same_label = obstacles.faces[hits[one]["triangle"]]["part"] == obstacles.faces[hits[other]["triangle"]]["part"]
    return same_label and hits[one]["piece"] == hits[other]["piece"]


@kernel
def _next_of_part(obstacles: Obstacles, hits: Records, index: int, way: int) -> int:
    """The next hit on the same part, going forwards (1) or backwards (-1), or NOTHING."""
    for other in range(index + way, len(hits) if way > 0 else -1, way):
        if _same_part(obstacles, hits, index, other):
            return other
    return NOTHING


@kernel
def _thickest_stretch(obstacles: Obstacles, hits: Records, counted_to: float) -> tuple[int, float]:
    """The hit on a detailed surface that starts the longest run through material, and the run's middle."""
    best, longest, middle = NOTHING, 0.0, 0.0
    for first in range(len(hits)):
        if _next_of_part(obstacles, hits, first, -1) != NOTHING:
            continue  # its part has been gone through already
        index, winding = first, 0
        while index != NOTHING:
            following, start = _next_of_part(obstacles, hits, index, 1), hits[index]["share"]
            # A surface that is never left is cut at the far shell.
            end = min(2.0 - start if following == NOTHING else hits[following]["share"], counted_to)
            winding += hits[index]["winding"]
            if winding and end - start > longest and _is_detailed(obstacles, hits[index]["triangle"]):
                best, longest, middle = index, end - start, 0.5 * (start + end)
            index = following
    return best, middle


@kernel
def _slab(
    obstacles: Obstacles, cell: Floats, shaft: Shaft, shot: Shot, hits: Records, along_wall: bool
) -> tuple[bool, Occluder]:
    """The slab that ends in the middle of the thickest material, cut along its wall or square to the shaft."""
    index, middle = _thickest_stretch(obstacles, hits[: shot.hit_count], shot.counted_to)
    if index == NOTHING:
        return False, _cross_section(shaft, shot, NOTHING)
    piece, triangle, station = hits[index]["piece"], hits[index]["triangle"], _station_of(shot, hits[index]["share"])
    placed = obstacles.pieces[piece]
    wall = unit(sub(point_on_table(placed, vec(obstacles.faces[triangle]["wall_normal"])), vec(placed["at"])))
    past_near = _end_plane(cell, shaft, shaft.near_shell, 1.0, point_at(shaft, shot.probe, station), wall)
    back = wall if along_wall else shaft.ahead
    back = scale(back, -1.0) if dot(back, heading(shaft, shot.probe)) > 0.0 else back
    clear_of_far = support(shaft.far_shell, back) + (shaft.slide if along_wall and is_point(shaft.far_shell) else 0.0)
    before_far = HalfSpace(back, max(dot(back, point_at(shaft, shot.probe, _station_of(shot, middle))), clear_of_far))
    winding = 0
    for other in range(shot.hit_count):
        point = point_at(shaft, shot.probe, _station_of(shot, hits[other]["share"]))
        if (
            _same_part(obstacles, hits, index, other)
            and min(depth_in(past_near, point), depth_in(before_far, point)) >= 0
        ):
            winding += hits[other]["winding"]
    usable = winding != 0 and _all_lines_enter(cell, shaft, back, -1.0)
    return usable, Occluder(SLAB, piece, triangle, station, past_near, before_far)


@kernel
def _cross_section(shaft: Shaft, shot: Shot, piece: int) -> Occluder:
    """The occluder for a probe that never leaves a piece: the lines that are inside it half-way across."""
    station = 0.5 * (shaft.near_stations[1] + shaft.far_stations[0])
    back = scale(shaft.ahead, -1.0)
    before_middle = HalfSpace(back, dot(back, point_at(shaft, shot.probe, station)))
    return Occluder(CLOSED_PARTS, piece, 0, station, HalfSpace(ZERO, -1.0), before_middle)
