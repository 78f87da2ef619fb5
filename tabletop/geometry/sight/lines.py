"""Single lines between two volumes: which pieces could matter, and whether a given line is clear."""

from ..arrays import Flags, Ints, Records
from ..box_tree import meets_box
from ..compiler import kernel
from ..obstacles import Obstacles, sweep_between, sweep_between_in_piece
from ..rays import NOTHING, encloses, in_bounds
from ..tolerances import GAP
from ..vectors import Segment, Vec, mix, part_of, sub
from ..volume import Volume, chord, is_point


@kernel
def find_pieces_between(
    obstacles: Obstacles, counted: Flags, near: Volume, far: Volume, margin: float, found: Ints
) -> int:
    """List the counted pieces that may come within `margin` of a line between the volumes. Returns how many."""
    sweep, count = sweep_between(near, far, margin + GAP), 0
    for index in range(len(obstacles.pieces)):
        piece = obstacles.pieces[index]
        if counted[index] and meets_box(sweep, piece):
            own = sweep_between_in_piece(piece, near, far, margin + GAP)
            if meets_box(own, obstacles.nodes[piece["root"]]):
                found[count] = index
                count += 1
    return count


@kernel
def between_shells(near: Volume, far: Volume, start: Vec, end: Vec) -> Segment:
    """Of the segment from a point in one shell to a point in the other, the part that is in neither."""
    travel = sub(end, start)
    leave = 0.0 if is_point(near) else max(0.0, chord(near, start, travel)[1])
    enter = 1.0 if is_point(far) else min(1.0, chord(far, start, travel)[0])
    return part_of(Segment(start, end), (leave, enter) if leave <= enter else (0.0, 1.0))


@kernel
def piece_around(obstacles: Obstacles, among: Ints, segment: Segment, hits: Records) -> int:
    """The piece in whose material a segment lies, given that it crosses no surface. Else NOTHING."""
    for place in range(len(among)):
        piece = obstacles.pieces[among[place]]
        is_possible = in_bounds(piece, segment.start) and in_bounds(piece, segment.end)
        if is_possible and encloses(obstacles, among[place : place + 1], mix(segment.start, segment.end, 0.5), hits):
            return among[place]
    return NOTHING
