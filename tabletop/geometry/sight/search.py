"""The search for a clear line: carve blocked lines away until a clear one turns up or none is left.

docs/guarantee.md explains the method and why its answer can be trusted.
"""

import math
from typing import NamedTuple

from ..arrays import Flags, Floats, Ints
from ..clearance import closest_approach
from ..compiler import EntryPoint, kernel
from ..obstacles import Obstacles
from ..rays import NOTHING, cast
from ..tolerances import CLEARANCE, GAP, NEAR_ZERO
from ..vectors import FAR, NO_SEGMENT, Segment, mix, scale, store
from ..volume import Volume, centre_of, is_point, outer_radius, pulled_inside, volume_in
from .cell_splits import halve, trim_to_core
from .cells import is_all_near, probe_of, start_with_all_lines, take_next
from .constraints import NO_EDGE
from .lines import between_shells, find_pieces_between, piece_around
from .neighbour_lines import neighbours_line
from .occluder_choice import Shot, carve, choose_occluder
from .shaft import Shaft, has_length, segment_over, shaft_between, shifted, stations_inside
from .workspace import Workspace

HIDDEN, VISIBLE, UNPROVED = 0, 1, 2
_UNDECIDED = 3

# Most visible pairs see each other head to head, this far below the top.
_EYE_DEPTH = 0.05
# A cell with more corners than this is halved at once, before it runs out of bits for its facets.
_TOO_INTRICATE = 120
_OVERLAP_TRIES = 64
_FIRST_MOST_SPLITS = 8
# Carving off less than this share only multiplies cells. Halving first lets the constraints fit better.
_WORTH_CARVING = 0.02


class Proofs(NamedTuple):
    verdicts: Ints  # HIDDEN, VISIBLE or UNPROVED
    lines: Floats  # (pairs, 2, 3), from viewer to target, where visible
    blamed: Flags  # (pairs, pieces): those that the proof relied on, where hidden


@EntryPoint
def search_pairs(
    obstacles: Obstacles, pairs: tuple[Floats, Floats, Flags], budget: int, slide: float, work: Workspace, out: Proofs
) -> None:
    """Fill `out` with a proof for each row of `pairs`: the viewers, the targets, and the pieces counted."""
    (viewers, targets, counted), (verdicts, lines, blamed) = pairs, out
    for pair in range(len(viewers)):
        # One fixed order for each pair, so that both directions agree even where either answer is right.
        swapped = _comes_first(targets[pair], viewers[pair])
        near, far = volume_in(viewers[pair]), volume_in(targets[pair])
        if swapped:
            near, far = far, near
        among = work.pieces[: find_pieces_between(obstacles, counted[pair], near, far, 0.0, work.pieces)]
        shaft = shaft_between(near, far, slide)
        verdicts[pair], line = _quick_verdict(obstacles, among, shaft, work, blamed[pair])
        if verdicts[pair] == _UNDECIDED:
            is_clear, line = neighbours_line(obstacles, among, viewers, targets, lines, pair, work.hits)
            if is_clear:  # it runs from the viewer already
                verdicts[pair], swapped = VISIBLE, False
            else:
                verdicts[pair], line = _carve_all_lines(obstacles, among, shaft, budget, work, blamed[pair])
        store(lines[pair, 1 if swapped else 0], line.start)
        store(lines[pair, 0 if swapped else 1], line.end)


@kernel
def _comes_first(one: Floats, other: Floats) -> bool:
    for column in range(len(one)):
        if one[column] != other[column]:
            return one[column] < other[column]
    return False


@kernel
def _quick_verdict(
    obstacles: Obstacles, among: Ints, shaft: Shaft, work: Workspace, blamed: Flags
) -> tuple[int, Segment]:
    are_apart = has_length(shaft)
    for attempt in range(1 if are_apart else _OVERLAP_TRIES):
        line = _head_to_head(shaft) if are_apart else _in_the_overlap(shaft, attempt)
        is_clear = closest_approach(obstacles, among, line, CLEARANCE).piece == NOTHING
        if is_clear and piece_around(obstacles, among, line, work.hits) == NOTHING:
            return VISIBLE, line
    if not are_apart:
        return UNPROVED, NO_SEGMENT
    for shell in (shaft.near_shell, shaft.far_shell):
        if is_point(shell):
            # No line from a point that all but touches an obstacle has room around it.
            piece = closest_approach(obstacles, among, Segment(centre_of(shell), centre_of(shell)), 0.5 * GAP).piece
            if piece != NOTHING:
                blamed[piece] = True
                return HIDDEN, NO_SEGMENT
    return _UNDECIDED, NO_SEGMENT


@kernel
def _carve_all_lines(
    obstacles: Obstacles, among: Ints, shaft: Shaft, budget: int, work: Workspace, blamed: Flags
) -> tuple[int, Segment]:
    """The verdict and line of a full search. Much-halved cells wait till last, lest one corner use up the budget."""
    state, most_splits, skipped_any = work.cells.state[0], _FIRST_MOST_SPLITS, False
    start_with_all_lines(work.cells, shaft)
    for turn in range(budget):
        if state["overflowed"]:
            break
        if not state["waiting"]:
            if not skipped_any:
                return HIDDEN, NO_SEGMENT
            most_splits, skipped_any = most_splits + most_splits // 2, False
            start_with_all_lines(work.cells, shaft)
        cell = work.cells.corners[: take_next(work.cells)]
        if state["splits"] > most_splits:
            skipped_any = True
            continue
        found, line = examine(obstacles, among, cell, shaft, turn, work, blamed)
        if found:
            return VISIBLE, line
    return UNPROVED, NO_SEGMENT


@kernel
def _eye_point(shell: Volume) -> tuple[float, float, float]:
    return shell.x, shell.y, max(shell.top - _EYE_DEPTH, centre_of(shell)[2])


@kernel
def _head_to_head(shaft: Shaft) -> Segment:
    return between_shells(shaft.near_shell, shaft.far_shell, _eye_point(shaft.near_shell), _eye_point(shaft.far_shell))


@kernel
def _in_the_overlap(shaft: Shaft, attempt: int) -> Segment:
    """A point that two overlapping volumes share, and so see each other from. Attempts spiral outwards and down."""
    near, far = shaft.near_shell, shaft.far_shell
    top, bottom = min(near.top, far.top), max(near.bottom, far.bottom)
    x, y, _ = mix(centre_of(near), centre_of(far), 0.5)
    share, angle = (attempt + 0.5) / _OVERLAP_TRIES, 2.4 * attempt
    out = share * min(outer_radius(near), outer_radius(far))
    start = end = x + out * math.cos(angle), y + out * math.sin(angle), top + (bottom - top) * share
    for _ in range(50):
        start = pulled_inside(near, end)
        end = pulled_inside(far, start)
    return Segment(start, end)


@kernel
def examine(
    obstacles: Obstacles, among: Ints, cell: Floats, shaft: Shaft, turn: int, work: Workspace, blamed: Flags
) -> tuple[bool, Segment]:
    """Return the cell's probe if that is clear. Otherwise stack whatever of the cell may still hold a clear line."""
    if len(cell) > _TOO_INTRICATE:
        halve(work.cells, cell, shaft, NO_EDGE, turn)
        return False, NO_SEGMENT
    probe = probe_of(cell, turn)
    near, far = stations_inside(shaft, probe, shaft.near_shell), stations_inside(shaft, probe, shaft.far_shell)
    if near[0] > near[1] or far[0] > far[1]:
        trim_to_core(work.cells, cell, shaft, probe, shaft.near_core if near[0] > near[1] else shaft.far_core)
        return False, NO_SEGMENT

    stations = near[1], far[0]
    line = segment_over(shaft, probe, stations)
    count = cast(obstacles, among, line, work.hits)
    counted_to = work.hits[count - 1]["share"] if count == len(work.hits) else FAR
    shot, inside, culprit = Shot(probe, stations, count, counted_to), NOTHING, work.hits[0]["piece"]
    if not count:
        graze = closest_approach(obstacles, among, line, CLEARANCE)
        culprit = graze.piece
        if culprit == NOTHING:
            culprit = inside = piece_around(obstacles, among, line, work.hits)
            if inside == NOTHING:
                return True, line
        else:
            # Push the probe into what it grazes, to have a surface to constraint.
            pushed = shifted(shaft, probe, scale(graze.towards, 1.0 + CLEARANCE / max(graze.distance, NEAR_ZERO)))
            count = cast(obstacles, among, segment_over(shaft, pushed, stations), work.hits)
            shot = Shot(pushed, stations, count, 0.0)

    if is_all_near(cell, probe, shaft):
        blamed[culprit] = True
        return False, line
    choice = choose_occluder(obstacles, cell, shaft, shot, inside, work)
    if choice.score < _WORTH_CARVING:
        halve(work.cells, cell, shaft, choice.long_edge, turn)
    else:
        blamed[choice.piece] = True
        carve(work.cells, work.chosen, choice.constraint_count, shot.probe, turn)
        # Constraints round a pushed probe can miss the cell altogether, and would do so again and again.
        if not work.cells.state[0]["count"] and work.cells.state[0]["waiting"]:
            halve(work.cells, work.cells.corners[: take_next(work.cells)], shaft, NO_EDGE, turn)
    return False, line
