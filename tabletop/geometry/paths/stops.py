"""The places at which a way may bend."""

from collections.abc import Sequence

import numpy as np
import shapely
from scipy.spatial import KDTree

from ..arrays import Floats, Records
from ..flat_regions import rings_of
from ..tolerances import BUMP, EPSILON, SAME_HEIGHT, SAME_LEVEL, STAND_OFF, TOUCHING
from .course import CHASM, GROUND, Hurdle, Mobility
from .search import STOP

_MOST_LEVELS = 8
# From the brink of a floor, stops are tried this far beyond the base: across a wall, a gap or a pile of rubble.
_ACROSS = 2.5


def stops_for(
    start: Floats, spots: Floats, step: float, hurdles: Sequence[Hurdle], mobility: Mobility, room: shapely.Geometry
) -> Records:
    """The start, then the spots of the lattice, then the corners within `room` on the floors that have most spots."""
    stops = np.zeros(1 + len(spots), STOP)
    stops["at"] = np.vstack([start, spots])
    if len(spots) and any(each.passage.kind in (GROUND, CHASM) for each in hurdles):
        neighbours = KDTree(spots).query_ball_point(spots, 1.2 * step, return_length=True)
        stops["links"][1:] = np.where(neighbours < 5, mobility.bridges + _ACROSS, 1.5 * step)
    heights, counts = np.unique(spots[:, 2].round(4), return_counts=True)
    floors = heights[np.argsort(-counts, kind="stable")][: min(_MOST_LEVELS, (counts > 3).sum())]
    levels = dict.fromkeys([round(float(start[2]), 4), *floors.tolist()])
    return np.concatenate(
        [stops, *(_corners(_free_at(level, hurdles, mobility, room), level, mobility) for level in levels)]
    )


def _free_at(z: float, hurdles: Sequence[Hurdle], mobility: Mobility, room: shapely.Geometry) -> shapely.Geometry:
    if z > BUMP and not mobility.flies:
        ground = (each.slab for each in hurdles if each.passage.kind == GROUND)
        under = [slab.outline for slab in ground if abs(slab.top - z) < SAME_LEVEL]
        room = room.intersection(shapely.union_all(under))
    in_the_way = [
        each.slab.outline
        for each in hurdles
        if each.slab.top > z + (SAME_LEVEL if each.passage.kind == GROUND else SAME_HEIGHT)
        if each.slab.bottom < z + mobility.height - TOUCHING
    ]
    near = np.array(in_the_way, object)[shapely.intersects(room, in_the_way)] if in_the_way else []
    return room.difference(shapely.union_all(near))


def _corners(free: shapely.Geometry, z: float, mobility: Mobility) -> Records:
    """The corners that jut into the free ground, as stops at height `z`."""
    found = [np.zeros(0, STOP)]
    for points in rings_of(shapely.remove_repeated_points(free)):
        after = np.roll(points, -1, axis=0) - points
        after /= np.linalg.norm(after, axis=1, keepdims=True)
        before = np.roll(after, 1, axis=0)
        juts = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0] < -EPSILON
        corners, outward = np.zeros(juts.sum(), STOP), (before + after)[juts] @ ((0, 1), (-1, 0))
        corners["at"] = np.c_[points[juts] + STAND_OFF * outward, np.full(len(corners), z)]
        corners["before"], corners["after"], corners["links"] = before[juts], after[juts], 1.0 + mobility.bridges
        found.append(corners)
    return np.concatenate(found)
