"""The walls beside a base, and pushing a base clear of them."""

import math

import numpy as np

from .arrays import Flags, Floats, Ints
from .box_tree import meets_box, next_leaf
from .clearance import approach_to_edge
from .compiler import EntryPoint, kernel
from .obstacles import Obstacles, sweep_between, sweep_between_in_piece, triangle_on_table
from .tolerances import BUMP, CLEARANCE, EPSILON, TOUCHING
from .vectors import (
    FAR,
    UP,
    ZERO,
    HalfSpace,
    Segment,
    Vec,
    clipped_side,
    corner_depths,
    dot,
    norm,
    unit,
)
from .volume import Volume, between_heights, inset, support, volume_in

# A base in a corner or an alley is pushed from one wall to the other up to this many times.
_PUSHES = 4


def nearest_walls(obstacles: Obstacles, counted: Flags, volume: Volume, reach: float) -> list[tuple[Vec, float]]:
    """Up to two walls within `reach` of the base, facing different ways: the level direction to each, and the gap.

    A gap is negative where the base overlaps the wall. What the base could ride over is no wall.
    """
    among, walls = np.flatnonzero(counted), []
    direction = (0.0, 0.0, 0.0)
    for _ in range(2):
        direction, gap = _nearest_wall(obstacles, among, np.array(volume, float), reach, direction)
        if gap >= reach:
            break
        walls.append((direction, gap))
    return walls


@EntryPoint
def _nearest_wall(obstacles: Obstacles, among: Ints, base: Floats, reach: float, known: Vec) -> tuple[Vec, float]:
    return _wall_beside(obstacles, among, volume_in(base), reach, known)


def pushed_clear(obstacles: Obstacles, counted: Flags, volumes: Floats) -> Floats:
    """For each base that is a little into a wall, where its centre is when it just touches, and the wall's heading.

    Each row is x, y and radians. A base that there is no room for is left in a wall.
    """
    pushed = np.zeros((len(volumes), 3))
    _push_clear(obstacles, np.flatnonzero(counted), np.ascontiguousarray(volumes, float), pushed)
    return pushed


@EntryPoint
def _push_clear(obstacles: Obstacles, among: Ints, volumes: Floats, pushed: Floats) -> None:
    for row in range(len(volumes)):
        x, y, bottom, top, half_width, half_depth, cos, sin, cornered = volume_in(volumes[row])
        for _ in range(_PUSHES):
            volume = Volume(x, y, bottom, top, half_width, half_depth, cos, sin, cornered)
            towards, gap = _wall_beside(obstacles, among, volume, 0.0, ZERO)
            if gap >= 0.0:
                break
            x, y = x + towards[0] * (gap - CLEARANCE), y + towards[1] * (gap - CLEARANCE)
            pushed[row, 2] = math.atan2(towards[0], -towards[1])
        pushed[row, 0], pushed[row, 1] = x, y


@kernel
def _wall_beside(obstacles: Obstacles, among: Ints, base: Volume, reach: float, known: Vec) -> tuple[Vec, float]:
    """The direction to the nearest wall that does not lie the `known` way, and the gap to it."""
    volume = between_heights(base, min(base.bottom + BUMP, base.top) + TOUCHING, base.top - TOUCHING)
    around = between_heights(inset(volume, -reach), volume.bottom, volume.top)
    above_foot, below_head = HalfSpace(UP, volume.bottom), HalfSpace((0.0, 0.0, -1.0), -volume.top)
    centre = volume.x, volume.y, 0.0
    nearest, least = UP, FAR
    for index in among:
        piece = obstacles.pieces[index]
        if not meets_box(sweep_between(around, around, EPSILON), piece):
            continue
        box = sweep_between_in_piece(piece, around, around, EPSILON)
        leaf = next_leaf(obstacles.nodes, piece["root"], piece["end"], box)
        while leaf < piece["end"]:
            for member in range(obstacles.nodes[leaf]["first"], obstacles.nodes[leaf]["last"]):
                triangle = triangle_on_table(obstacles.triangles, piece, member)
                feet, heads = corner_depths(above_foot, triangle), corner_depths(below_head, triangle)
                for side in range(5 if max(feet) >= 0.0 and max(heads) >= 0.0 else 0):
                    exists, (start, end) = clipped_side(triangle, feet, heads, side)
                    from_above = Segment((start[0], start[1], 0.0), (end[0], end[1], 0.0))
                    towards = approach_to_edge(Segment(centre, centre), from_above)[1]
                    if exists and 0.0 < norm(towards) < least and dot(unit(towards), known) < math.sqrt(0.5):
                        nearest, least = unit(towards), norm(towards)
            leaf = next_leaf(obstacles.nodes, leaf + 1, piece["end"], box)
    return nearest, least - (support(volume, nearest) - dot(centre, nearest))
