"""Which pieces a volume reaches into."""

import numpy as np

from .arrays import Flags, Floats, Ints, Record, Records
from .box_tree import meets_box, next_leaf
from .compiler import EntryPoint, kernel
from .obstacles import Obstacles, sweep_between, sweep_between_in_piece, triangle_on_table
from .rays import HIT, MOST_HITS, crossing, encloses, ray_along
from .tolerances import EPSILON, TOUCHING
from .vectors import (
    Segment,
    Triangle,
    normal_of,
    scale,
    sub,
)
from .volume import Volume, centre_of, chord, furthest_point, inset, volume_in


def overlaps(obstacles: Obstacles, counted: Flags, volumes: Floats, by: float = TOUCHING) -> Flags:
    """For each volume and counted piece, whether they reach more than `by` into each other.

    A negative `by` finds the pieces that are within that distance.
    """
    found = np.zeros((len(volumes), len(counted)), bool)
    among = np.flatnonzero(counted)
    if len(among):
        _overlaps(obstacles, among, np.ascontiguousarray(volumes, float), by, np.empty(MOST_HITS, HIT), found)
    return found


@EntryPoint
def _overlaps(obstacles: Obstacles, among: Ints, volumes: Floats, by: float, hits: Records, found: Flags) -> None:
    for row in range(len(volumes)):
        volume = inset(volume_in(volumes[row]), by)
        for place in range(len(among)):
            piece = obstacles.pieces[among[place]]
            if meets_box(sweep_between(volume, volume, EPSILON), piece):
                found[row, among[place]] = _meets_surface(obstacles, piece, volume) or encloses(
                    obstacles, among[place : place + 1], centre_of(volume), hits
                )


@kernel
def _meets_surface(obstacles: Obstacles, piece: Record, volume: Volume) -> bool:
    box = sweep_between_in_piece(piece, volume, volume, EPSILON)
    leaf = next_leaf(obstacles.nodes, piece["root"], piece["end"], box)
    while leaf < piece["end"]:
        for index in range(obstacles.nodes[leaf]["first"], obstacles.nodes[leaf]["last"]):
            if _meets_triangle(volume, triangle_on_table(obstacles.triangles, piece, index)):
                return True
        leaf = next_leaf(obstacles.nodes, leaf + 1, piece["end"], box)
    return False


@kernel
def _meets_triangle(volume: Volume, triangle: Triangle) -> bool:
    """Whether an edge enters the volume, or the volume pokes through the face, as its long axis then does."""
    for corner in range(3):
        enter, leave = chord(volume, triangle[corner], sub(triangle[(corner + 1) % 3], triangle[corner]))
        if max(enter, 0.0) <= min(leave, 1.0):
            return True
    normal = normal_of(triangle)
    through = Segment(furthest_point(volume, normal), furthest_point(volume, scale(normal, -1.0)))
    return crossing(ray_along(through), triangle)[1] != 0
