"""Which pieces a volume reaches into."""

import numpy as np

from .arrays import Flags, Floats, Ints, Record, Records
from .bases import HALF_DEPTH, HALF_WIDTH, X, Y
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

_WORTH_SIFTING = 100


def overlaps(obstacles: Obstacles, counted: Flags, volumes: Floats, by: float = TOUCHING) -> Flags:
    """For each volume and counted piece, whether they reach more than `by` into each other.

    A negative `by` finds the pieces that are within that distance.
    """
    found = np.zeros((len(volumes), len(counted)), bool)
    among = pieces_around(obstacles, counted, volumes, max(-by, 0.0))
    if len(among):
        _overlaps(obstacles, among, np.ascontiguousarray(volumes, float), by, np.empty(MOST_HITS, HIT), found)
    return found


def pieces_around(obstacles: Obstacles, counted: Flags, volumes: Floats, margin: float = 0.0) -> Ints:
    """The counted pieces, less some that are more than `margin` from every one of the volumes, seen from above."""
    if len(volumes) < _WORTH_SIFTING:
        return np.flatnonzero(counted)
    centres, pieces = volumes[:, (X, Y)], obstacles.pieces[: len(counted)]
    reach = np.hypot(volumes[:, HALF_WIDTH].max() + margin, volumes[:, HALF_DEPTH].max() + margin) + TOUCHING
    lows, highs = centres.min(axis=0) - reach, centres.max(axis=0) + reach
    is_far = (pieces["low"][:, :2] > highs) | (pieces["high"][:, :2] < lows)
    return np.flatnonzero(counted & ~is_far.any(axis=1))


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
