"""Where a segment crosses the obstacles."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats, Ints, Record, Records, record_type
from .box_tree import next_leaf
from .compiler import EntryPoint, kernel
from .obstacles import Obstacles, segment_in_piece, sweep_in_piece, triangle_at
from .tolerances import NEAR_ZERO
from .vectors import Segment, Triangle, Vec, dot, perpendiculars, scale, sub, vec

# share: how far along the segment, from 0 to 1. winding: +1 going in through the outside, -1 coming out.
HIT = record_type(share="f8", piece="i8", triangle="i8", winding="i8")
MOST_HITS = 256
NOTHING = -1
_EDGE_ON = 1e-15  # a triangle that shows a ray less area than this is not crossed


class Ray(NamedTuple):
    """A segment as a frame: `ahead` measures shares of its length, the others inches to its side."""

    start: Vec
    ahead: Vec
    side: Vec
    up: Vec


@kernel
def ray_along(segment: Segment) -> Ray:
    travel = sub(segment.end, segment.start)
    if dot(travel, travel) < NEAR_ZERO**2:
        travel = (0.0, 0.0, NEAR_ZERO)  # a point needs some direction, or it would cross everything above it
    side, up = perpendiculars(travel)
    return Ray(segment.start, scale(travel, 1.0 / dot(travel, travel)), side, up)


@kernel
def seen_along(ray: Ray, point: Vec) -> Vec:
    """A point in the ray's frame: the share of the way along, and inches to the side and up."""
    offset = sub(point, ray.start)
    return dot(offset, ray.ahead), dot(offset, ray.side), dot(offset, ray.up)


@kernel
def _passes_left(turn: float, a: Vec, b: Vec) -> bool:
    """Whether the ray passes left of an edge. One exactly on it goes one way, so neither leaks nor counts twice."""
    if turn != 0.0:
        return turn > 0.0
    return a[2] > b[2] if a[2] != b[2] else a[1] < b[1]


@kernel
def crossing(ray: Ray, triangle: Triangle) -> tuple[float, int]:
    """The share and winding at which the segment crosses the triangle. The winding is 0 if it does not."""
    a, b, c = seen_along(ray, triangle[0]), seen_along(ray, triangle[1]), seen_along(ray, triangle[2])
    weight_a, weight_b, weight_c = b[1] * c[2] - b[2] * c[1], c[1] * a[2] - c[2] * a[1], a[1] * b[2] - a[2] * b[1]
    left = _passes_left(weight_a, b, c)
    total = weight_a + weight_b + weight_c
    if left != _passes_left(weight_b, c, a) or left != _passes_left(weight_c, a, b) or abs(total) < _EDGE_ON:
        return 0.0, 0
    share = (weight_a * a[0] + weight_b * b[0] + weight_c * c[0]) / total
    if not 0.0 <= share <= 1.0:
        return 0.0, 0
    return share, -1 if left else 1


@kernel
def cast(obstacles: Obstacles, among: Ints, segment: Segment, hits: Records) -> int:
    """Fill `hits`, nearest first, and return how many. If it comes back full, any further ones are missing."""
    count = 0
    for index in among:
        piece = obstacles.pieces[index]
        sweep = sweep_in_piece(piece, segment, 0.0)
        leaf = next_leaf(obstacles.nodes, piece["root"], piece["end"], sweep)
        if leaf == piece["end"]:
            continue
        ray = ray_along(segment_in_piece(piece, segment))
        while leaf < piece["end"]:
            for triangle in range(obstacles.nodes[leaf]["first"], obstacles.nodes[leaf]["last"]):
                share, winding = crossing(ray, triangle_at(obstacles.triangles, triangle))
                if winding and (count < len(hits) or share < hits[count - 1]["share"]):
                    count = min(count, len(hits) - 1)
                    hit = hits[_make_room(hits, count, share)]
                    hit["share"], hit["piece"], hit["triangle"], hit["winding"] = share, index, triangle, winding
                    count += 1
            leaf = next_leaf(obstacles.nodes, leaf + 1, piece["end"], sweep)
    return count


@kernel
def _make_room(hits: Records, count: int, share: float) -> int:
    while count and hits[count - 1]["share"] > share:
        hits[count] = hits[count - 1]
        count -= 1
    return count


@kernel
def any_crossed(triangles: Floats, nodes: Records, piece: Record, segment: Segment, suspect: int) -> int:
    """Some triangle of the piece that the segment crosses, or NOTHING. Tries `suspect` first."""
    if suspect != NOTHING and crossing(ray_along(segment_in_piece(piece, segment)), triangle_at(triangles, suspect))[1]:
        return suspect
    sweep = sweep_in_piece(piece, segment, 0.0)
    leaf = next_leaf(nodes, piece["root"], piece["end"], sweep)
    if leaf == piece["end"]:
        return NOTHING
    ray = ray_along(segment_in_piece(piece, segment))
    while leaf < piece["end"]:
        for triangle in range(nodes[leaf]["first"], nodes[leaf]["last"]):
            if crossing(ray, triangle_at(triangles, triangle))[1]:
                return triangle
        leaf = next_leaf(nodes, leaf + 1, piece["end"], sweep)
    return NOTHING


@kernel
def in_bounds(piece: Record, point: Vec) -> bool:
    low, high = piece["low"], piece["high"]
    return low[0] <= point[0] <= high[0] and low[1] <= point[1] <= high[1] and low[2] <= point[2] <= high[2]


@kernel
def encloses(obstacles: Obstacles, only: Ints, point: Vec, hits: Records) -> bool:
    """Whether the point is in the material of the one piece in `only`. A sealed hollow is not material."""
    piece = obstacles.pieces[only[0]]
    if not in_bounds(piece, point):
        return False
    count = cast(obstacles, only, Segment((point[0], point[1], piece["high"][2] + 1.0), point), hits)
    winding = 0
    for index in range(count):
        if obstacles.faces[hits[index]["triangle"]]["closed"]:
            winding += hits[index]["winding"]
    return winding != 0 and count < len(hits)


def hits_along(obstacles: Obstacles, counted: Flags, start: Vec, end: Vec) -> Records:
    """The HIT records of a segment against the counted pieces, nearest first."""
    hits = np.zeros(MOST_HITS, HIT)
    return hits[: _cast(obstacles, np.flatnonzero(counted), np.array([start, end], float), hits)]


@EntryPoint
def _cast(obstacles: Obstacles, among: Ints, ends: Floats, hits: Records) -> int:
    return cast(obstacles, among, Segment(vec(ends[0]), vec(ends[1])), hits)
