"""The places at which a way may bend.

On level ground the cheapest way bends only at the corners of what is in the way. A lattice of resting places stands in
for the bends that climbing needs, and footholds fill it in where a base can pass but not stop.
"""

import math
from typing import NamedTuple

import numpy as np
import scipy

from ..arrays import Flags, Floats, Ints, Records
from ..tolerances import BUMP, SAME_HEIGHT, SAME_LEVEL
from ..volume import outer_radius
from .corners import inner_corners, outer_corners, side_points
from .course import CHASM, GROUND, Course
from .footholds import footholds
from .footing import NONE
from .search import STOP
from .stride import stride_costs

# From the brink of a floor, stops are tried this far beyond the base: across a wall, a gap or a pile of rubble.
_ACROSS = 2.5
# The start tries every stop this near, and so does a long jump from high ground.
_LONG_LINK = 16.0
# Long jumps are tried from one brink in each square of this side.
_JUMPS_APART = 1.5


class Window(NamedTuple):
    """The part of the table that is searched: all within `radius` of the start, and within `room`."""

    start: Floats
    radius: float
    room: tuple[float, float, float, float]  # the left, near, right and far limits of the centre of the base
    highest: float  # above this, the lattice has to do without corners and footholds

    def holds(self, points: Floats) -> Flags:
        (left, near, right, far), x, y = self.room, points[:, 0], points[:, 1]
        return self.is_near(points, 0.0) & (x >= left) & (x <= right) & (y >= near) & (y <= far)

    def is_near(self, points: Floats, margins: Floats | float) -> Flags:
        return np.hypot(points[:, 0] - self.start[0], points[:, 1] - self.start[1]) <= self.radius + margins


def short_link(course: Course) -> float:
    """How far, in inches, a stride is tried from a corner or a brink."""
    return course.mobility.bridges + _ACROSS


def stops_for(course: Course, window: Window, spots: Floats, gaps: Floats, step: float) -> Records:
    """The start, then the spots of the lattice, then the other stops. `gaps` are its points that have no spot."""
    corners, passing = _corners_and_footholds(course, window, spots, gaps)
    nearest = scipy.spatial.KDTree(spots).query(passing, distance_upper_bound=0.99 * step)[0]
    passing = passing[np.isinf(nearest)]
    places = np.concatenate([spots, passing[_first_in_each_cell(passing, step)]])
    stops = np.zeros(1 + len(places), STOP)
    stops["at"][0], stops["links"][0] = window.start, _LONG_LINK
    stops["at"][1:], stops["links"][1:] = places, _links(course, places, step)
    return np.concatenate([stops, corners, *_nooks(course, window, spots)])


def _first_in_each_cell(points: Floats, side: float) -> Ints:
    cells = np.floor(points / side + 1e-3).astype(np.int64) @ (1 << 42, 1 << 21, 1)
    return np.sort(np.unique(cells, return_index=True)[1])


def _links(course: Course, places: Floats, step: float) -> Floats:
    """How far from each place strides are tried. Only at a brink need they go beyond its neighbours."""
    pairs = scipy.spatial.KDTree(places).query_pairs(1.2 * step, output_type="ndarray")
    is_brink = np.bincount(pairs.ravel(), minlength=len(places)) < 4
    links, brinks = np.where(is_brink, short_link(course), 1.5 * step), np.flatnonzero(is_brink)
    if course.mobility.jump > _ACROSS:
        high = brinks[places[brinks, 2] > BUMP]
        links[high[_first_in_each_cell(places[high], _JUMPS_APART)]] = _LONG_LINK
    for chasm in course.slabs[(course.slabs["kind"] == CHASM) & (course.slabs["limit"] > _ACROSS)]:
        margin, points = short_link(course) / 2, places[brinks, :2]
        beside = brinks[((points > chasm["low"] - margin) & (points < chasm["high"] + margin)).all(axis=1)]
        across = min(chasm["high"] - chasm["low"]) + short_link(course)
        chosen = beside[_first_in_each_cell(places[beside], _JUMPS_APART)]
        links[chosen] = np.maximum(links[chosen], across)
    return links


def _slab_of_each_edge(course: Course) -> Ints:
    lasts = course.runs["last"][course.slabs["last"] - 1]
    return np.repeat(np.arange(len(lasts)), lasts - course.runs["first"][course.slabs["first"]])


def _corners_and_footholds(course: Course, window: Window, spots: Floats, gaps: Floats) -> tuple[Records, Floats]:
    """The stops round the corners of the slabs; and the places over the gaps and along the slabs' sides."""
    slabs = _slab_of_each_edge(course)
    spreads, near = course.slabs["spread"][slabs], _edges_beside_floors(course, window, spots, slabs)
    corners = outer_corners(course.edges[near], spreads[near], course.base)
    sides, side_edges = side_points(course.edges[near], spreads[near], course.base)
    points = np.concatenate([corners.points, gaps, sides])
    inside = np.flatnonzero(window.holds(points))
    edges = np.concatenate([near[corners.edges], np.full(len(gaps), NONE), near[side_edges]])[inside]
    places, rows = footholds(course, points[inside], edges, np.append(slabs, NONE)[edges], window.highest)
    is_corner = inside[rows] < len(corners.points)
    rows = inside[rows[is_corner]]
    return _corner_stops(course, places[is_corner], corners.before[rows], corners.after[rows]), places[~is_corner]


def _edges_beside_floors(course: Course, window: Window, spots: Floats, slabs: Ints) -> Ints:
    """The edges near the window that may be in the way of a model on the table, or on a floor that has spots."""
    height, bottoms = course.mobility.height, course.slabs["bottom"][slabs]
    rows = np.flatnonzero(bottoms < window.highest + height)
    starts, ends = course.edges[rows, 0], course.edges[rows, 1]
    lengths, reach = np.hypot(*(ends - starts).T), outer_radius(course.base)
    is_near = window.is_near(ends, lengths + course.slabs["spread"][slabs[rows]] * reach)
    # The many short edges of a rough wall are worth sifting.
    is_thin = course.slabs["top"][slabs[rows]] - bottoms[rows] < 2 * BUMP
    doubtful = np.flatnonzero(is_near & is_thin & (bottoms[rows] >= height) & (lengths < 1.0))
    units = reach + 1.5, reach + 1.5, height / 2 + BUMP
    middles = np.column_stack([ends[doubtful], bottoms[rows[doubtful]] + BUMP - height / 2]) / units
    floors = spots[(spots[:, 2] > 0.0) & (spots[:, 2] <= window.highest)] / units
    is_near[doubtful] = np.isfinite(scipy.spatial.KDTree(floors).query(middles, p=np.inf, distance_upper_bound=1.0)[0])
    return rows[is_near]


def _corner_stops(course: Course, places: Floats, before: Floats, after: Floats) -> Records:
    """The corners as stops. The slabs of one wall give many of them again and again."""
    rows = _first_in_each_cell(places + 0.1 * np.column_stack([before, np.zeros(len(places))]), SAME_HEIGHT)
    stops = np.zeros(len(rows), STOP)
    stops["at"], stops["before"], stops["after"] = places[rows], before[rows], after[rows]
    stops["links"] = short_link(course)
    return stops


def _nooks(course: Course, window: Window, spots: Floats) -> list[Records]:
    """The stops at the inner corners of the upper floors."""
    levels = np.unique(spots[(spots[:, 2] > BUMP) & (spots[:, 2] <= window.highest), 2].round(3))
    found, slabs = [], _slab_of_each_edge(course)
    tops = np.where((course.slabs["kind"] == GROUND) & ~course.slabs["is_slope"], course.slabs["top"], -1.0)
    for z in levels[np.isin(levels, tops.round(3))]:
        points, before, after, _ = inner_corners(course.edges[(np.abs(tops - z) < SAME_LEVEL)[slabs]], course.base)
        places = np.column_stack([points, np.full(len(points), z)])
        kept = window.holds(places) & (stride_costs(course, places, places) < math.inf)
        found.append(_corner_stops(course, places[kept], before[kept], after[kept]))
    return found
