"""Which of very many places a search reaches, with only a stride or two for each."""

import numpy as np
import scipy

from ..arrays import Floats, Ints
from .search import Tree
from .stops import short_link
from .stride import stride_costs

# A place this near a stop is on the same ground, so that the two differ little in cost.
_BESIDE = 0.4
# The tree must be grown this far beyond the limit, for a place just within it to have neighbours that are reached.
BEYOND = 2 * _BESIDE
_NEAREST = 8


def costs_to_ends(tree: Tree, ends: Floats, enough: float, limit: float) -> Floats:
    """For each end, the cost in inches of a way that bends at the tree's stops, or infinity if none is within `limit`.

    It is the cheapest found, except that any which costs no more than `enough` will do.
    """
    places, spent, costs = tree.stops["at"], tree.costs(limit + BEYOND), np.full(len(ends), np.inf)
    gaps, nearest = scipy.spatial.KDTree(places).query(ends)
    reached, is_alone = np.flatnonzero(np.isfinite(spent)), gaps > _BESIDE
    rows = np.flatnonzero(is_alone | np.isfinite(spent[nearest]))
    found = scipy.spatial.KDTree(places[reached]).query(
        ends[rows], _NEAREST, distance_upper_bound=short_link(tree.course)
    )[1]
    near = np.r_[reached, 0][found]
    costs[rows] = _by_way_of(np.hstack([near, tree.parents(near)]), tree, spent, ends[rows], enough, limit)
    # Deep in an alley there may be no stop nearer than the corners at its mouth.
    rows, corners = np.flatnonzero(is_alone & (costs > enough)), reached[tree.stops["before"][reached].any(axis=1)]
    if len(rows) and len(corners):
        near = np.r_[corners, 0][scipy.spatial.KDTree(places[corners]).query(ends[rows], 2 * _NEAREST)[1]]
        costs[rows] = np.minimum(costs[rows], _by_way_of(near, tree, spent, ends[rows], enough, limit))
    return costs


def _by_way_of(lasts: Ints, tree: Tree, spent: Floats, ends: Floats, enough: float, limit: float) -> Floats:
    """For each end, the cost with a last stride from one of its row of stops. The most promising is tried first."""
    lasts, places, costs = np.sort(lasts, axis=1), tree.stops["at"], np.full(len(ends), np.inf)
    least = spent[lasts] + np.hypot(places[lasts, 0] - ends[:, :1], places[lasts, 1] - ends[:, 1:2])
    least[:, 1:][lasts[:, 1:] == lasts[:, :-1]] = np.inf
    least[lasts == 0] = np.inf  # the caller has tried the straight way
    rows = np.arange(len(ends))
    while len(rows):
        columns = least[rows].argmin(axis=1)
        is_hopeful = least[rows, columns] < np.minimum(costs[rows], limit)
        rows, columns = rows[is_hopeful], columns[is_hopeful]
        stops, least[rows, columns] = lasts[rows, columns], np.inf
        costs[rows] = np.minimum(costs[rows], spent[stops] + stride_costs(tree.course, places[stops], ends[rows]))
        rows = rows[costs[rows] > enough]
    return costs
