"""How near a segment comes to the obstacles."""

from typing import NamedTuple

from .arrays import Ints
from .box_tree import next_leaf
from .compiler import kernel
from .obstacles import Obstacles, sweep_in_piece, triangle_on_table
from .rays import NOTHING, Ray, crossing, ray_along, seen_along
from .tolerances import NOT_ZERO
from .vectors import FAR, ZERO, Segment, Triangle, Vec, clamp, cross, dot, mix, norm, normal_of, scale, step, sub


class Approach(NamedTuple):
    distance: float
    share: float  # how far along the segment
    towards: Vec  # from there to the obstacle
    piece: int


@kernel
def closest_approach(obstacles: Obstacles, among: Ints, segment: Segment, limit: float) -> Approach:
    """The obstacle nearest the segment. If none is nearer than `limit` inches, that distance and NOTHING."""
    nearest = Approach(limit, 0.0, ZERO, NOTHING)
    ray = ray_along(segment)
    for index in among:
        piece = obstacles.pieces[index]
        sweep = sweep_in_piece(piece, segment, nearest.distance)
        leaf = next_leaf(obstacles.nodes, piece["root"], piece["end"], sweep)
        while leaf < piece["end"]:
            for member in range(obstacles.nodes[leaf]["first"], obstacles.nodes[leaf]["last"]):
                triangle = triangle_on_table(obstacles.triangles, piece, member)
                if _is_off_to_one_side(ray, triangle, nearest.distance):
                    continue
                share, winding = crossing(ray, triangle)
                if winding:
                    return Approach(0.0, share, ZERO, index)
                share, towards = _approach_to_triangle(segment, triangle)
                if norm(towards) < nearest.distance:
                    nearest = Approach(norm(towards), share, towards, index)
                    sweep = sweep_in_piece(piece, segment, nearest.distance)
            leaf = next_leaf(obstacles.nodes, leaf + 1, piece["end"], sweep)
    return nearest


@kernel
def _is_off_to_one_side(ray: Ray, triangle: Triangle, by: float) -> bool:
    a, b, c = seen_along(ray, triangle[0]), seen_along(ray, triangle[1]), seen_along(ray, triangle[2])
    return max(min(a[1], b[1], c[1]), -max(a[1], b[1], c[1]), min(a[2], b[2], c[2]), -max(a[2], b[2], c[2])) > by


@kernel
def _approach_to_triangle(segment: Segment, triangle: Triangle) -> tuple[float, Vec]:
    """As `approach_to_edge`, for a triangle not crossed: an edge is nearest, or the face at an end of the segment."""
    best_share, best = 0.0, (FAR, 0.0, 0.0)
    for corner in range(3):
        share, towards = approach_to_edge(segment, Segment(triangle[corner], triangle[(corner + 1) % 3]))
        if dot(towards, towards) < dot(best, best):
            best_share, best = share, towards
    normal = normal_of(triangle)
    for end in range(2):
        point = segment.end if end else segment.start
        if _is_over_face(point, triangle, normal):
            towards = scale(normal, dot(sub(triangle[0], point), normal) / dot(normal, normal))
            if dot(towards, towards) < dot(best, best):
                best_share, best = float(end), towards
    return best_share, best


@kernel
def _is_over_face(point: Vec, triangle: Triangle, normal: Vec) -> bool:
    for corner in range(3):
        edge = sub(triangle[(corner + 1) % 3], triangle[corner])
        if dot(cross(edge, sub(point, triangle[corner])), normal) <= 0.0:
            return False
    return True


@kernel
def approach_to_edge(segment: Segment, edge: Segment) -> tuple[float, Vec]:
    """The share along `segment` nearest to `edge`, and the vector from there to the edge."""
    travel, run, apart = sub(segment.end, segment.start), sub(edge.end, edge.start), sub(edge.start, segment.start)
    square = cross(travel, run)
    # Nearest on the two endless lines, then clamped to each segment in turn.
    share = clamp(dot(cross(apart, run), square) / max(dot(square, square), NOT_ZERO), 0.0, 1.0)
    on_run = clamp(dot(sub(scale(travel, share), apart), run) / max(dot(run, run), NOT_ZERO), 0.0, 1.0)
    share = clamp(dot(step(apart, run, on_run), travel) / max(dot(travel, travel), NOT_ZERO), 0.0, 1.0)
    return share, sub(mix(edge.start, edge.end, on_run), mix(segment.start, segment.end, share))
