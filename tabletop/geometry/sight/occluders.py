"""Traces the boundary of a surface that the probe crosses, and constraints it.

A *sheet* grows from one triangle until the surface folds away. Every crossing of it counts the same way.
A *slab* is all of one part of a mesh between two planes, crossed more often inwards than outwards.
Its only boundary is where the planes cut it and where it is open, so surface detail costs nothing.
"""

from typing import NamedTuple

from ..arrays import Floats
from ..compiler import kernel
from ..obstacles import Obstacles, half_space_in_piece, triangle_at
from ..tolerances import EPSILON
from ..topology import OPEN
from ..vectors import HalfSpace, Triangle, clipped_side, corner_depths, cross, depth_in, dot, mix, normal_of, sub, vec
from .beam import View, box_misses_beam, fit_beam, in_view, spread, trim_to_beam, view_of
from .constraints import FAILED, NO_EDGE, LongEdge, exclude_edge, is_excluded
from .edge_queue import clear, pop, push
from .shaft import Line, Shaft
from .workspace import Tracing

SHEET, SLAB, CLOSED_PARTS = 0, 1, 2

# A sheet that has grown this much stops, and is constrained where it stands.
_LARGEST_SHEET = 300


class Occluder(NamedTuple):
    """A surface of one piece, clipped to two half-spaces that leave out everything not between the volumes."""

    kind: int  # CLOSED_PARTS is a slab of all the piece's closed parts, for a probe inside its material
    piece: int
    triangle: int  # one that the probe crosses
    station: float  # where it does
    past_near: HalfSpace
    before_far: HalfSpace


class _Clipping(NamedTuple):
    """An occluder's view and half-spaces, in its piece's coordinates."""

    sight: View
    past_near: HalfSpace
    before_far: HalfSpace


@kernel
def constrain_to(
    obstacles: Obstacles, occluder: Occluder, cell: Floats, shaft: Shaft, probe: Line, work: Tracing
) -> tuple[int, LongEdge]:
    """Fill `work.constraints`, so that lines within all cross the occluder. Returns how many, or FAILED and why."""
    piece = obstacles.pieces[occluder.piece]
    clipping = _Clipping(
        view_of(piece, shaft, probe),
        half_space_in_piece(piece, occluder.past_near),
        half_space_in_piece(piece, occluder.before_far),
    )
    fit_beam(work.beam, cell, shaft, probe, occluder.station)
    clear(work.queue)
    work.marks[-1] += 1
    if occluder.kind == SHEET:
        _queue_edges(obstacles, occluder.triangle, clipping, True, work)
    else:
        _queue_slab(obstacles, occluder, clipping, work)
    count, long_edge, grown, queue_state = 0, NO_EDGE, 1, work.queue.state[0]
    while queue_state["size"] and count != FAILED:
        edge, beyond = pop(work.queue)
        if (beyond != OPEN and work.marks[beyond] == work.marks[-1]) or is_excluded(work.constraints, count, edge):
            continue
        if beyond != OPEN and grown < _LARGEST_SHEET:
            _queue_edges(obstacles, beyond, clipping, True, work)
            grown += 1
        else:
            count, long_edge = exclude_edge(work.constraints, count, edge, cell, probe, shaft.slide)
    return FAILED if queue_state["overflowed"] else count, long_edge


@kernel
def _faces_probe(view: View, triangle: Triangle) -> bool:
    return dot(normal_of(triangle), cross(view.u.normal, view.z.normal)) < 0.0


@kernel
def _queue_edges(obstacles: Obstacles, index: int, clipping: _Clipping, is_sheet: bool, work: Tracing) -> None:
    """Add one triangle to the surface, and queue those of its edges that may be on the boundary."""
    work.marks[index] = work.marks[-1]
    view, triangle = clipping.sight, triangle_at(obstacles.triangles, index)
    near, far = corner_depths(clipping.past_near, triangle), corner_depths(clipping.before_far, triangle)
    if max(near) < 0.0 or max(far) < 0.0:
        return
    is_cut = min(near) < 0.0 or min(far) < 0.0
    seen = in_view(view, triangle[0]), in_view(view, triangle[1]), in_view(view, triangle[2])
    facing = is_sheet and _faces_probe(view, triangle)
    for side in range(5 if is_cut else 3):
        beyond = obstacles.faces[index]["neighbours"][side] if side < 3 else OPEN
        if beyond != OPEN:
            if not is_sheet:
                continue
            if _faces_probe(view, triangle_at(obstacles.triangles, beyond)) != facing:
                beyond = OPEN
            elif work.marks[beyond] == work.marks[-1]:
                continue
        exists, edge = clipped_side(seen, near, far, side)
        if exists:
            matters, edge = trim_to_beam(work.beam, edge)
            if matters:
                push(work.queue, edge, beyond)


@kernel
def _queue_slab(obstacles: Obstacles, occluder: Occluder, clipping: _Clipping, work: Tracing) -> None:
    piece, part = obstacles.pieces[occluder.piece], obstacles.faces[occluder.triangle]["part"]
    index = piece["root"]
    while index < piece["end"]:
        node = obstacles.nodes[index]
        centre = mix(vec(node["low"]), vec(node["high"]), 0.5)
        half_sides = sub(vec(node["high"]), centre)
        near, near_spread = depth_in(clipping.past_near, centre), spread(clipping.past_near, half_sides) + EPSILON
        far, far_spread = depth_in(clipping.before_far, centre), spread(clipping.before_far, half_sides) + EPSILON
        is_outside = near < -near_spread or far < -far_spread
        has_no_boundary = near > near_spread and far > far_spread and not node["has_open_edge"]
        if is_outside or has_no_boundary or box_misses_beam(work.beam, clipping.sight, centre, half_sides):
            index = node["after"]
            continue
        for triangle in range(node["first"], node["last"]):
            face = obstacles.faces[triangle]
            if face["closed"] if occluder.kind == CLOSED_PARTS else face["part"] == part:
                _queue_edges(obstacles, triangle, clipping, False, work)
        index += 1
