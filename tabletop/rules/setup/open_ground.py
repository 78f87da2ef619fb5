"""How open a table is, seen from above: the share under terrain, the widest lane and the longest sightline."""

import numpy as np
import shapely

from ...geometry import Floats
from ..sight import Layout

_GRAIN = 0.25


def share_under_terrain(layout: Layout) -> float:
    covered = shapely.union_all([piece.footprint for piece in layout.scene.terrain])
    board = layout.scene.board.outline
    return covered.intersection(board).area / board.area


def _screens(layout: Layout) -> shapely.Geometry:
    terrain = layout.scene.terrain
    tall = (terrain.bodies & ~terrain.having("low")) | terrain.having("hiding", "smoke", "shroud")
    return shapely.union_all([piece.footprint for piece in terrain.where(tall)])


def widest_lane(layout: Layout) -> tuple[float, shapely.Geometry]:
    """The width in inches, and the shape, of the widest straight strip between opposite edges with no screen."""
    board, screens = layout.scene.board.outline, shapely.get_parts(_screens(layout))
    corners, outlines = shapely.get_coordinates(board)[:4], [shapely.get_coordinates(each) for each in screens]
    low, high = corners.min(axis=0), corners.max(axis=0)
    best = 0.0, 0.0, np.array([1.0, 0.0])
    for axis in (0, 1):
        # The two edges that the lane joins.
        ends = [corners[corners[:, 1 - axis] == side[1 - axis]] for side in (low, high)]
        for angle in np.radians(np.arange(-45, 46, 1.5) + 90 * axis):
            across = np.array([np.cos(angle), np.sin(angle)])
            first, last = max((each @ across).min() for each in ends), min((each @ across).max() for each in ends)
            shadows = sorted(((each @ across).min(), (each @ across).max()) for each in outlines)
            for start, end in (*shadows, (last, last)):
                if min(start, last) - first > best[0]:
                    best = min(start, last) - first, first, across
                first = max(first, end)
    width, first, across = best
    along = across[::-1] * (1, -1) * board.length
    middle = shapely.LineString([(first + width / 2) * across + side * along for side in (-1, 1)])
    return float(width), middle.buffer(width / 2).intersection(board)


def longest_sightline(layout: Layout) -> tuple[float, shapely.Geometry]:
    """The length in inches, and the shape, of the longest level line found that meets nothing to hide behind."""
    board = layout.scene.board.outline
    free, middle = board.difference(_screens(layout).buffer(_GRAIN / 2)), np.array(board.centroid.coords[0])
    radius = float(np.hypot(*middle))
    cells = np.argwhere(np.ones(np.ceil(2 * middle / _GRAIN).astype(int), bool))
    is_free = shapely.contains_xy(free, *((cells + 0.5) * _GRAIN).T).reshape(cells[-1] + 1)
    is_free = np.pad(is_free, 1)
    along, across = np.arange(-radius, radius, _GRAIN), np.arange(-radius, radius, 2 * _GRAIN)
    lines: list[Floats] = []
    for angle in np.radians(np.arange(0, 180, 4)):
        heading = np.array([np.cos(angle), np.sin(angle)])
        points = middle + along[None, :, None] * heading + across[:, None, None] * heading[::-1] * (1, -1)
        columns, rows = np.moveaxis(np.clip(points // _GRAIN + 1, 0, np.array(is_free.shape) - 1).astype(int), 2, 0)
        places = np.arange(len(along))
        runs = places - np.maximum.accumulate(np.where(is_free[columns, rows], 0, places), axis=1)
        line, end = np.unravel_index(runs.argmax(), runs.shape)
        lines.append(points[line, [end - runs[line, end], end]])
    longest = max(shapely.linestrings(np.array(lines)), key=lambda line: line.length)
    return longest.length, longest
