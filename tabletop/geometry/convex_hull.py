"""Which pieces meet any line at all between two volumes: that is, reach into their convex hull."""

import numpy as np

from .arrays import Flags, Floats, Ints, Record, Records
from .box_tree import next_leaf
from .compiler import EntryPoint, kernel
from .obstacles import Obstacles, sweep_between_in_piece, triangle_on_table
from .rays import HIT, MOST_HITS, encloses
from .sight.lines import find_pieces_between
from .tolerances import AT_LIMIT, EPSILON, NOT_ZERO
from .vectors import Triangle, Vec, clamp, cross, dot, normal_of, scale, step, sub
from .volume import Volume, centre_of, furthest_point, volume_in

# Shapes that are still not parted after this many steps are far nearer than any tolerance.
_MOST_STEPS = 64
_NO_NORMAL = 1e-20  # a squared normal this small is rounding


def pieces_in_hull(obstacles: Obstacles, counted: Flags, one: Volume, other: Volume) -> Ints:
    """The counted pieces that meet some line between the volumes, in order. Exact: nothing is sampled."""
    return np.flatnonzero(pieces_in_hulls(obstacles, counted[None], np.array([one]), np.array([other]))[0])


def pieces_in_hulls(obstacles: Obstacles, counted: Flags, ones: Floats, others: Floats) -> Flags:
    """`pieces_in_hull` as flags, for each row of all three. `counted` may leave out the last pieces."""
    flags, found = np.zeros((len(ones), len(obstacles.pieces)), bool), np.zeros(counted.shape, bool)
    flags[:, : counted.shape[1]] = counted
    pairs = np.ascontiguousarray(ones, float), np.ascontiguousarray(others, float)
    _pieces_in_hulls(obstacles, flags, pairs, np.empty(MOST_HITS, HIT), np.empty(flags.shape[1], np.int64), found)
    return found


@EntryPoint
def _pieces_in_hulls(
    obstacles: Obstacles, counted: Flags, pairs: tuple[Floats, Floats], hits: Records, near: Ints, found: Flags
) -> None:
    for row in range(len(counted)):
        one, other = volume_in(pairs[0][row]), volume_in(pairs[1][row])
        for place in range(find_pieces_between(obstacles, counted[row], one, other, 0.0, near)):
            found[row, near[place]] = _meets_surface(obstacles, obstacles.pieces[near[place]], one, other) or encloses(
                obstacles, near[place : place + 1], centre_of(other), hits
            )


@kernel
def _meets_surface(obstacles: Obstacles, piece: Record, one: Volume, other: Volume) -> bool:
    sweep = sweep_between_in_piece(piece, one, other, AT_LIMIT)
    leaf = next_leaf(obstacles.nodes, piece["root"], piece["end"], sweep)
    while leaf < piece["end"]:
        for index in range(obstacles.nodes[leaf]["first"], obstacles.nodes[leaf]["last"]):
            if _meets_triangle(one, other, triangle_on_table(obstacles.triangles, piece, index)):
                return True
        leaf = next_leaf(obstacles.nodes, leaf + 1, piece["end"], sweep)
    return False


@kernel
def _meets_triangle(one: Volume, other: Volume, triangle: Triangle) -> bool:
    """Whether the triangle meets the hull, by Gilbert-Johnson-Keerthi: some difference of their points is zero."""
    a = b = c = nearest = sub(centre_of(other), triangle[0])
    for _ in range(_MOST_STEPS):
        new = _furthest_difference(one, other, triangle, scale(nearest, -1.0))
        if dot(new, nearest) > 0.0:
            return False
        if _surround_zero(a, b, c, new):
            return True
        kept, nearest = (new, a, b), _nearest_to_zero((new, a, b))
        for face in ((new, b, c), (new, a, c)):
            point = _nearest_to_zero(face)
            if dot(point, point) < dot(nearest, nearest):
                kept, nearest = face, point
        if dot(nearest, nearest) < EPSILON**2:
            return True
        a, b, c = kept
    return True


@kernel
def _furthest_difference(one: Volume, other: Volume, triangle: Triangle, direction: Vec) -> Vec:
    first, second = furthest_point(one, direction), furthest_point(other, direction)
    rearmost = triangle[0]
    for corner in triangle:
        if dot(corner, direction) < dot(rearmost, direction):
            rearmost = corner
    return sub(first if dot(first, direction) > dot(second, direction) else second, rearmost)


@kernel
def _surround_zero(a: Vec, b: Vec, c: Vec, d: Vec) -> bool:
    """Whether the tetrahedron holds the origin. A flat one never does, since its signs are only rounding."""
    first, second = dot(cross(b, c), d), -dot(cross(a, c), d)
    third, fourth = dot(cross(a, b), d), -dot(cross(a, b), c)
    return min(first, second, third, fourth) > EPSILON or max(first, second, third, fourth) < -EPSILON


@kernel
def _nearest_to_zero(triangle: Triangle) -> Vec:
    normal = normal_of(triangle)
    is_over_face, nearest = dot(normal, normal) > _NO_NORMAL, triangle[0]
    for corner in range(3):
        start = triangle[corner]
        edge = sub(triangle[(corner + 1) % 3], start)
        is_over_face = is_over_face and dot(cross(start, edge), normal) > 0.0
        point = step(start, edge, clamp(-dot(start, edge) / max(dot(edge, edge), NOT_ZERO), 0.0, 1.0))
        if dot(point, point) < dot(nearest, nearest):
            nearest = point
    return scale(normal, dot(triangle[0], normal) / dot(normal, normal)) if is_over_face else nearest
