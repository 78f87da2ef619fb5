"""The search for the cheapest trails from one point, for one model under one set of terms."""

import math

import numpy as np
import shapely

from ...geometry import Flags, Floats, Vec
from ...geometry.paths.course import Hurdle, Mobility, course_of
from ...geometry.paths.search import Tree, grow_tree, stride_costs, way_to
from ...geometry.paths.stops import stops_for
from ...geometry.paths.stride_state import WALKED
from ...geometry.paths.trail import COMPASS, Trail, tightened, trail_through
from ...geometry.tolerances import AT_LIMIT, SLACK, TOUCHING
from ...scene import Model
from ..sight import Layout
from ..spots import can_rest, have_floors, resting_spots, room_on, size_of
from .hurdles import with_room_to_start
from .modes import STEP
from .tape_terms import TapeTerms

# The first search goes at least this far. Each further one goes twice as far as the last.
_FIRST_SEARCH = 8.0
_AROUND = 2.5 * TOUCHING * COMPASS[::2]


class RouteSearch:
    """Finds trails from `start` past the hurdles. It searches only as far out as it has been asked about."""

    def __init__(
        self, layout: Layout, model: Model, terms: TapeTerms, start: Vec, hurdles: list[Hurdle], careful: bool
    ) -> None:
        self._layout, self._size, self._is_straight = layout, size_of(model), terms.is_straight
        self._start = np.array((*start[:2], 0.0) if layout.is_flat else start)
        difficult = {piece.id for piece in layout.scene.terrain if piece.has("difficult")}
        self._hurdles = with_room_to_start(hurdles, model, shapely.Point(self._start), kept=difficult)
        longest_fall = terms.harmful_fall if careful else math.inf
        width = min(model.base) - 2 * SLACK
        self._mobility = Mobility(model.height, width, terms.jump, terms.jump_rate, longest_fall, terms.flies)
        self._course = course_of(self._hurdles, self._mobility)
        self._searched: tuple[float, Tree, Flags] | None = None

    def costs(self, limit: float) -> Floats:
        """The cost in inches to each of `resting_spots`. Infinite for some or all of those beyond the limit."""
        spots = resting_spots(self._layout, self._size, STEP)
        costs = np.full(len(spots), np.inf)
        if self._is_straight:
            near = self._within(spots, limit)
            costs[near] = stride_costs(self._course, self._start, spots[near])
            return costs
        _, tree, near = self._search(limit)
        costs[near] = tree.costs[1 : 1 + near.sum()]
        return costs

    def to(self, ends: Floats, furthest: float) -> Trail | None:
        """The cheapest trail to any one of the ends. One that costs more than `furthest` may not be found."""
        clear = self._are_clear(ends)
        if len(ends) != 1 or clear.any():
            return self._to(ends[clear], furthest)
        # A base may rest a touch inside something, where no stride goes.
        beside = ends + _AROUND
        trail = self._to(beside[self._are_clear(beside)], furthest)
        return trail and Trail(trail.cost, np.vstack([trail.points, ends]), np.r_[trail.hows, WALKED])

    def _are_clear(self, spots: Floats) -> Flags:
        return stride_costs(self._course, spots, spots) == 0

    def _to(self, ends: Floats, furthest: float) -> Trail | None:
        if not len(ends):
            return None
        direct, apart = stride_costs(self._course, self._start, ends), np.hypot(*(ends - self._start)[:, :2].T)
        cost, bends = direct.min(), np.array([self._start, ends[direct.argmin()]])
        if not self._is_straight and cost > apart.min() + AT_LIMIT:
            cost, bends = self._bent_way(ends, cost, apart.min(), furthest)
            bends = tightened(self._course, bends, self._can_rest) if cost < math.inf else bends
        return trail_through(self._course, bends) if cost < math.inf else None

    def _bent_way(self, ends: Floats, direct: float, apart: float, furthest: float) -> tuple[float, Floats]:
        board, limit = self._layout.scene.board, max(min(direct, 1.3 * apart), _FIRST_SEARCH)
        while True:
            searched, tree, _ = self._search(min(limit, furthest))
            cost, bends = min((way_to(self._course, tree, end) for end in ends), key=lambda way: way[0])
            if cost <= searched or searched >= furthest:
                return cost, bends
            limit = min(cost, 2 * searched) if searched < max(board.width, board.depth) else cost

    def _search(self, limit: float) -> tuple[float, Tree, Flags]:
        if self._searched is None or self._searched[0] < limit:
            limit = max(limit, 1.5 * self._searched[0]) if self._searched else limit + AT_LIMIT
            spots, room = resting_spots(self._layout, self._size, STEP), room_on(self._layout.scene.board, self._size)
            near, (x, y, _) = self._within(spots, limit), self._start
            area = shapely.box(*room)
            if limit < math.inf:
                area = area.intersection(shapely.Point(x, y).buffer(1.02 * limit + STEP, quad_segs=4))
            stops = stops_for(self._start, spots[near], STEP, self._hurdles, self._mobility, area)
            self._searched = limit, grow_tree(self._course, stops, limit), near
        return self._searched

    def _within(self, spots: Floats, limit: float) -> Flags:
        return np.hypot(*(spots - self._start)[:, :2].T) <= limit + AT_LIMIT

    def _can_rest(self, spots: Floats) -> Flags:
        return can_rest(self._layout, self._size, spots) & have_floors(self._layout, self._size, spots)

    def first_in_the_way(self, end: Floats) -> list[str]:
        """The ids of the pieces and models that would each, alone, stop a straight move there."""
        by_id: dict[str, list[Hurdle]] = {}
        line = shapely.LineString([self._start[:2], end[:2]])
        for hurdle in self._hurdles:
            by_id.setdefault(hurdle.id, []).append(hurdle)
        level_end = np.array([*end[:2], self._start[2]])
        return [
            id
            for id, hurdles in by_id.items()
            if any(each.slab.outline.intersects(line) and each.slab.top > self._start[2] for each in hurdles)
            if np.isinf(stride_costs(course_of(hurdles, self._mobility), self._start, np.array([end, level_end]))).all()
        ]
