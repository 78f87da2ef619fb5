"""The floors on which a model can stand."""

import numpy as np

from .arrays import Flags, Floats, Ints, Records
from .box_tree import meets_box, next_leaf
from .compiler import EntryPoint, kernel
from .contact import pieces_around
from .obstacles import Obstacles, sweep_between, sweep_between_in_piece, triangle_on_table
from .rays import HIT, MOST_HITS, cast, crossing, ray_along
from .tolerances import AT_LIMIT, BUMP, EPSILON, LEVEL_ENOUGH, TOUCHING
from .vectors import FAR, Interval, Segment, Triangle, mix, normal_of, scale, sub, unit
from .volume import Volume, between_heights, chord, furthest_point, inset, volume_in

MOST_FLOORS = 8


def floors(obstacles: Obstacles, counted: Flags, volumes: Floats) -> Floats:
    """For each volume, the heights at which it can stand, lowest first, padded with NaN. There is always one.

    A floor is the table or a surface under the centre of the base with headroom there,
    raised onto any bump under the rest of the base.
    """
    found = np.full((len(volumes), MOST_FLOORS), np.nan)
    low, high = obstacles.pieces["low"][counted, 2], obstacles.pieces["high"][counted, 2]
    heights = float(high.max(initial=0.0)) + 1.0, float(low.min(initial=0.0)) - 1.0
    hits, material = np.empty(MOST_HITS, HIT), np.empty((MOST_HITS, 2))
    among = pieces_around(obstacles, counted, volumes)
    _floors(obstacles, among, np.ascontiguousarray(volumes, float), heights, hits, material, found)
    # Casting leaves rounding in the last digits, which would show in saved files.
    return found.round(9) + 0.0


@EntryPoint
def _floors(
    obstacles: Obstacles, among: Ints, volumes: Floats, heights: Interval, hits: Records, material: Floats, out: Floats
) -> None:
    for row in range(len(volumes)):
        volume = volume_in(volumes[row])
        plumb = Segment((volume.x, volume.y, heights[0]), (volume.x, volume.y, heights[1]))
        count = cast(obstacles, among, plumb, hits)
        _find_material(obstacles, plumb, hits[:count], material)
        stored = 0
        for index in range(count, -1, -1):
            surface = max(material[index, 1], 0.0) if index < count else 0.0
            is_new = stored == 0 or surface > out[row, stored - 1] + TOUCHING
            if is_new and stored < MOST_FLOORS and _is_free(material[:count], surface, volume.top - volume.bottom):
                out[row, stored] = _raised_onto_bumps(obstacles, among, volume, surface)
                stored += 1


@kernel
def _find_material(obstacles: Obstacles, plumb: Segment, hits: Records, material: Floats) -> None:
    """For each hit of the plumb line, top down: the bottom and top of the material that starts there, if any."""
    for index in range(len(hits)):
        face, piece = obstacles.faces[hits[index]["triangle"]], hits[index]["piece"]
        top = mix(plumb.start, plumb.end, hits[index]["share"])[2]
        placed = obstacles.pieces[piece]
        bottom, winding = min(top, placed["at"][2] + face["bottom"] * placed["stretch"]), 0
        for other in range(len(hits)):
            other_face = obstacles.faces[hits[other]["triangle"]]
            is_same_body = other_face["closed"] if face["closed"] else other_face["part"] == face["part"]
            if hits[other]["piece"] == piece and is_same_body:
                winding += hits[other]["winding"]
                if other >= index and winding == 0:
                    bottom = mix(plumb.start, plumb.end, hits[other]["share"])[2]
                    break
        material[index, 0], material[index, 1] = bottom, top


@kernel
def _is_free(material: Floats, surface: float, headroom: float) -> bool:
    for index in range(len(material)):
        if material[index, 1] > surface + TOUCHING and material[index, 0] < surface + headroom - TOUCHING:
            return False
    return True


@kernel
def _raised_onto_bumps(obstacles: Obstacles, among: Ints, volume: Volume, surface: float) -> float:
    ankles = between_heights(inset(volume, TOUCHING), surface, surface + BUMP + AT_LIMIT)
    column, highest = between_heights(ankles, -FAR, FAR), surface
    for index in among:
        piece = obstacles.pieces[index]
        if not meets_box(sweep_between(ankles, ankles, EPSILON), piece):
            continue
        box = sweep_between_in_piece(piece, ankles, ankles, EPSILON)
        leaf = next_leaf(obstacles.nodes, piece["root"], piece["end"], box)
        while leaf < piece["end"]:
            for member in range(obstacles.nodes[leaf]["first"], obstacles.nodes[leaf]["last"]):
                peak = _peak_over_base(column, triangle_on_table(obstacles.triangles, piece, member))
                if highest < peak <= ankles.top:
                    highest = peak
            leaf = next_leaf(obstacles.nodes, leaf + 1, piece["end"], box)
    return highest


@kernel
def _peak_over_base(column: Volume, triangle: Triangle) -> float:
    """The highest point of an upward face within the column: on an edge, or over the uphill rim."""
    normal, peak = unit(normal_of(triangle)), -FAR
    if normal[2] < LEVEL_ENOUGH:
        return peak
    for corner in range(3):
        start, end = triangle[corner], triangle[(corner + 1) % 3]
        enter, leave = chord(column, start, sub(end, start))
        enter, leave = max(enter, 0.0), min(leave, 1.0)
        if enter <= leave:
            peak = max(peak, mix(start, end, enter)[2], mix(start, end, leave)[2])
    x, y, _ = furthest_point(column, scale(normal, -1.0))
    low = min(triangle[0][2], triangle[1][2], triangle[2][2]) - 1.0
    high = max(triangle[0][2], triangle[1][2], triangle[2][2]) + 1.0
    share, winding = crossing(ray_along(Segment((x, y, low), (x, y, high))), triangle)
    return max(peak, low + share * (high - low)) if winding else peak
