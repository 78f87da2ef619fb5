"""Finds a shadow round a blocked ray: that of a flat face, or that of any surface, as the sight proof traces it."""

from ..arrays import Ints, Record
from ..compiler import kernel
from ..obstacles import Obstacles, triangle_on_table
from ..rays import NOTHING, Ray, cast, seen_along
from ..tolerances import EPSILON, GAP, HAIR
from ..topology import OPEN
from ..vectors import (
    FAR,
    Segment,
    Triangle,
    Vec,
    dot,
    mix,
    normal_of,
    perpendiculars,
    scale,
    step,
    store,
    sub,
    unit,
    vec,
)
from ..volume import Volume, inset, outward_normal, support
from .cells import measured, offset_at, start_with_all_lines, take_next
from .constraints import MOST_CONSTRAINTS, direction_to
from .edge_queue import clear, pop, push
from .occluder_choice import Shot, choose_occluder
from .shadows import add_fence
from .shaft import Line, Shaft, has_length, segment_over, shaft_between, sideways, stations_inside
from .workspace import Tracing, Workspace

# A face of more triangles than this is fenced where it has got to.
_LARGEST_FACE = 40


@kernel
def face_shadow(obstacles: Obstacles, hit: Record, ray: Segment, target: Volume, work: Tracing, out: Record) -> bool:
    """Fill `out` with the shadow of a convex part of the flat face that the ray hits. It holds for any eye.

    Returns whether one was found. The face is grown from the hit, nearest edge first, and fenced at its boundary.
    """
    piece, point = obstacles.pieces[hit["piece"]], mix(ray.start, ray.end, hit["share"])
    ahead = unit(normal_of(triangle_on_table(obstacles.triangles, piece, hit["triangle"])))
    ahead = ahead if dot(ahead, sub(ray.end, ray.start)) > 0.0 else scale(ahead, -1.0)
    side, up = perpendiculars(ahead)
    frame, station, grown = Ray(point, ahead, side, up), dot(ahead, point), 0
    out["count"], out["is_face"] = 0, True
    store(out["ahead"], ahead)
    # What reaches into the target hides nothing there.
    inwards = scale(unit(outward_normal(target, point)), -1.0)
    add_fence(out, inwards, -support(target, scale(inwards, -1.0)) - EPSILON, station)
    clear(work.queue)
    work.marks[-1] += 1
    _queue_sides(obstacles, _in_frame(obstacles, piece, hit["triangle"], frame), hit["triangle"], work)
    while work.queue.state[0]["size"]:
        edge, beyond = pop(work.queue)
        if _is_fenced_off(out, frame, edge):
            continue
        if beyond != OPEN:
            triangle = _in_frame(obstacles, piece, beyond, frame)
            is_known = work.marks[beyond] == work.marks[-1]
            if _continues(edge, triangle) and (is_known or grown < _LARGEST_FACE):
                if not is_known:
                    _queue_sides(obstacles, triangle, beyond, work)
                    grown += 1
                continue
        u, z = direction_to(edge)
        if out["count"] == MOST_CONSTRAINTS or (u == 0.0 and z == 0.0):
            return False
        normal = step(scale(side, u), up, z)
        room = min(u * edge.start[1] + z * edge.start[2], u * edge.end[1] + z * edge.end[2])
        add_fence(out, normal, dot(normal, point) + room, station)
    return True


@kernel
def _in_frame(obstacles: Obstacles, piece: Record, index: int, frame: Ray) -> Triangle:
    a, b, c = triangle_on_table(obstacles.triangles, piece, index)
    return seen_along(frame, a), seen_along(frame, b), seen_along(frame, c)


@kernel
def _turn(a: Vec, b: Vec, c: Vec) -> float:
    """Twice the area of a triangle on the face: positive if it runs anticlockwise."""
    return (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])


@kernel
def _queue_sides(obstacles: Obstacles, triangle: Triangle, index: int, work: Tracing) -> None:
    """Add a triangle to the face, and queue its sides, each running so that the triangle is on its left."""
    work.marks[index], is_anticlockwise = work.marks[-1], _turn(triangle[0], triangle[1], triangle[2]) > 0.0
    for side in range(3):
        start, end = triangle[side], triangle[(side + 1) % 3]
        edge = Segment(start, end) if is_anticlockwise else Segment(end, start)
        push(work.queue, edge, obstacles.faces[index]["neighbours"][side])


@kernel
def _continues(edge: Segment, triangle: Triangle) -> bool:
    """Whether the triangle lies in the face's plane, on the right of the edge."""
    is_level = max(abs(triangle[0][0]), abs(triangle[1][0]), abs(triangle[2][0])) < HAIR
    return is_level and _turn(edge.start, edge.end, mix(mix(triangle[0], triangle[1], 0.5), triangle[2], 0.5)) < 0.0


@kernel
def _is_fenced_off(shadow: Record, frame: Ray, edge: Segment) -> bool:
    """Whether the edge is wholly beyond one of the fences that the face's own edges gave."""
    for fence in range(1, shadow["count"]):
        normal = vec(shadow["normals"][fence])
        u, z, room = dot(normal, frame.side), dot(normal, frame.up), shadow["limits"][fence] - dot(normal, frame.start)
        if min(u * edge.start[1] + z * edge.start[2], u * edge.end[1] + z * edge.end[2]) >= room - EPSILON:
            return True
    return False


@kernel
def surface_shadow(
    obstacles: Obstacles, among: Ints, ends: tuple[Volume, Volume], ray: Segment, work: Workspace, out: Record
) -> bool:
    """Fill `out` with the shadow of a curved or detailed surface. It holds only for eyes in the box `ends[0]`.

    Returns whether one was found. There is no slide, since aims are tried one by one and no seam need be closed.
    """
    shaft = shaft_between(inset(ends[0], -GAP), inset(ends[1], -GAP), 0.0)
    if not has_length(shaft):
        return False
    probe = _line_along(shaft, ray)
    stations = stations_inside(shaft, probe, shaft.near_shell)[1], stations_inside(shaft, probe, shaft.far_shell)[0]
    count = cast(obstacles, among, segment_over(shaft, probe, stations), work.hits)
    if not count:
        return False
    start_with_all_lines(work.cells, shaft)
    cell = work.cells.corners[: take_next(work.cells)]
    shot = Shot(probe, stations, count, work.hits[count - 1]["share"] if count == len(work.hits) else FAR)
    choice = choose_occluder(obstacles, cell, shaft, shot, NOTHING, work)
    out["count"], out["is_face"] = 0, False
    store(out["ahead"], shaft.ahead)
    for index in range(choice.constraint_count):
        constraint = work.chosen[index]
        u, z, station = constraint["u"], constraint["z"], constraint["station"]
        normal, limit = sideways(shaft, u, z), measured(offset_at(u, z, station), probe) + constraint["limit"]
        add_fence(out, normal, limit + dot(normal, shaft.origin), station + dot(shaft.ahead, shaft.origin))
    return choice.score > 0.0


@kernel
def _line_along(shaft: Shaft, segment: Segment) -> Line:
    offset, travel = sub(segment.start, shaft.origin), sub(segment.end, segment.start)
    run, station = dot(travel, shaft.ahead), dot(offset, shaft.ahead)
    u_slope, z_slope = dot(travel, shaft.u_axis) / run, dot(travel, shaft.z_axis) / run
    u, z = dot(offset, shaft.u_axis) - u_slope * station, dot(offset, shaft.z_axis) - z_slope * station
    return Line(u, z, u_slope, z_slope)
