"""Which pieces a volume reaches into, and where the nearest wall is."""

import math

import numpy as np

from .arrays import Flags, Floats, Ints, Record, Records
from .box_tree import meets_box, next_leaf
from .clearance import approach_to_edge
from .compiler import EntryPoint, kernel
from .obstacles import Obstacles, sweep_between, sweep_between_in_piece, triangle_on_table
from .rays import HIT, MOST_HITS, crossing, encloses, ray_along
from .tolerances import BUMP, EPSILON, TOUCHING
from .vectors import (
    FAR,
    UP,
    HalfSpace,
    Segment,
    Triangle,
    Vec,
    clipped_side,
    corner_depths,
    dot,
    norm,
    normal_of,
    scale,
    sub,
    unit,
)
from .volume import Volume, between_heights, centre_of, chord, furthest_point, inset, support, volume_in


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


def nearest_walls(obstacles: Obstacles, counted: Flags, volume: Volume, reach: float) -> list[tuple[Vec, float]]:
    """Up to two walls within `reach` of the base, facing different ways: the level direction to each, and the gap.

    A gap is negative where the base overlaps the wall. What the base could ride over is no wall.
    """
    among, walls = np.flatnonzero(counted), []
    column = np.array(between_heights(volume, min(volume.bottom + BUMP, volume.top) + TOUCHING, volume.top - TOUCHING))
    direction = (0.0, 0.0, 0.0)
    for _ in range(2):
        direction, gap = _nearest_wall(obstacles, among, column, reach, direction)
        if gap >= reach:
            break
        walls.append((direction, gap))
    return walls


@EntryPoint
def _nearest_wall(obstacles: Obstacles, among: Ints, column: Floats, reach: float, known: Vec) -> tuple[Vec, float]:
    volume = volume_in(column)
    around = between_heights(inset(volume, -reach), volume.bottom, volume.top)
    above_foot, below_head = HalfSpace(UP, volume.bottom), HalfSpace((0.0, 0.0, -1.0), -volume.top)
    centre = volume.x, volume.y, 0.0
    nearest, least = UP, FAR
    for index in among:
        piece = obstacles.pieces[index]
        box = sweep_between_in_piece(piece, around, around, EPSILON)
        leaf = next_leaf(obstacles.nodes, piece["root"], piece["end"], box)
        while leaf < piece["end"]:
            for member in range(obstacles.nodes[leaf]["first"], obstacles.nodes[leaf]["last"]):
                triangle = triangle_on_table(obstacles.triangles, piece, member)
                feet, heads = corner_depths(above_foot, triangle), corner_depths(below_head, triangle)
                for side in range(5):
                    exists, (start, end) = clipped_side(triangle, feet, heads, side)
                    from_above = Segment((start[0], start[1], 0.0), (end[0], end[1], 0.0))
                    towards = approach_to_edge(Segment(centre, centre), from_above)[1]
                    if exists and 0.0 < norm(towards) < least and dot(unit(towards), known) < math.sqrt(0.5):
                        nearest, least = unit(towards), norm(towards)
            leaf = next_leaf(obstacles.nodes, leaf + 1, piece["end"], box)
    return nearest, least - (support(volume, nearest) - dot(centre, nearest))
