"""The search for the cheapest trails from one point, for one model under one set of terms."""

import math
from typing import NamedTuple

import numpy as np

from ...geometry import Flags, Floats, Vec
from ...geometry.paths.course import Course, Mobility, course_of
from ...geometry.paths.leaving import make_room_to_leave
from ...geometry.paths.many_ends import BEYOND, costs_to_ends
from ...geometry.paths.search import LOOK_AHEAD, Tree
from ...geometry.paths.stops import Window, short_link, stops_for
from ...geometry.paths.stride import spans_between, stride_costs
from ...geometry.paths.stride_state import WALKED
from ...geometry.paths.trail import COMPASS, Trail, tightened, trail_through
from ...geometry.tolerances import AT_LIMIT, TOUCHING
from ...progress import report
from ..spots import can_rest, have_floors, lattice_near, room_on, size_of
from .hurdles import Hurdles, moving_base
from .modes import STEP

# A search for a route is laid out at least this far. Each further one is laid out twice as far as the last.
_FIRST_SEARCH = 8.0
# It is also laid out this far past its limit, so that the spots at the limit have their neighbours.
_MARGIN = LOOK_AHEAD + 1.5 * STEP
# A goal further than this gets a search of its own. Nearer ones share one, as the frames of a drag do.
_FAR = 30.0
# A short search is first laid out only this far above its start.
_ONE_FLOOR = 1.25
_AROUND = 2.5 * TOUCHING * COMPASS[::2]


class _Search(NamedTuple):
    """A search that is good for all costs up to `radius`. Its first stops are the start and then `spots`."""

    radius: float
    course: Course
    spots: Floats
    tree: Tree

    def rises_above(self, height: float, limit: float) -> bool:
        """Whether a spot above that height costs no more than the limit."""
        return bool(np.isfinite(self.tree.costs(limit)[1 : 1 + len(self.spots)][self.spots[:, 2] > height]).any())


class RouteSearch:
    """Finds trails from `start` past the hurdles. It searches only as far out as it has been asked about."""

    def __init__(self, hurdles: Hurdles, start: Vec, careful: bool) -> None:
        layout, model, terms = hurdles.layout, hurdles.model, hurdles.terms
        self._hurdles, self._layout, self._size, self._base = hurdles, layout, size_of(model), moving_base(model)
        self._start, self._is_straight = np.array((*start[:2], 0.0) if layout.is_flat else start), terms.is_straight
        longest_fall, width = terms.harmful_fall if careful else math.inf, 2 * min(self._base[4:6])
        self._mobility = Mobility(model.height, width, terms.jump, terms.jump_rate, longest_fall, terms.flies)
        (x, y, _), board = start, layout.scene.board
        self._whole_board = math.hypot(max(x, board.width - x), max(y, board.depth - y))
        self._packed: tuple[float, Course] | None = None
        self._searched: dict[float, _Search] = {}  # by how high they are laid out

    def reach(self, limit: float) -> tuple[Floats, Floats]:
        """The spots of the lattice within the limit, seen from above, and the cost in inches to each, if within it."""
        limit += AT_LIMIT
        if self._is_straight:
            course, spots = self._course(limit), lattice_near(self._layout, self._size, STEP, self._start, limit).spots
            return spots, stride_costs(course, self._start, _made_clear(course, spots))
        _, _, spots, tree = self._search(limit, limit)
        near = np.flatnonzero(self._apart(spots) <= limit)
        return spots[near], tree.costs(limit)[1 + near]

    def costs_to(self, ends: Floats, enough: float, limit: float) -> Floats:
        """For each end, the cost in inches of a way there. See `Mover.costs_to`."""
        course, costs = self._course(limit), np.full(len(ends), np.inf)
        rows = np.flatnonzero(self._apart(ends) <= limit)
        costs[rows] = stride_costs(course, self._start, ends[rows])
        rows = rows[(costs[rows] > enough) & (costs[rows] > self._apart(ends[rows]) + AT_LIMIT)]
        clear = _made_clear(course, ends[rows])
        is_moved = (clear != ends[rows]).any(axis=1)
        costs[rows[is_moved]] = stride_costs(course, self._start, clear[is_moved])
        if len(rows) and not self._is_straight:
            tree = self._search(limit + BEYOND, limit + BEYOND).tree
            costs[rows] = np.minimum(costs[rows], costs_to_ends(tree, clear, enough, limit))
        return costs

    def to(self, ends: Floats, furthest: float) -> Trail | None:
        """The cheapest trail to any one of the ends. One that costs more than `furthest` may not be found."""
        if not len(ends):
            return None
        course = self._course(self._apart(ends).max())
        clear = _are_clear(course, ends)
        if len(ends) != 1 or clear.any():
            return self._to(course, ends[clear], furthest)
        # A base may rest a touch inside something, where no stride goes.
        beside = ends + _AROUND
        trail = self._to(course, beside[_are_clear(course, beside)], furthest)
        if trail is None and (ends == self._start).all():
            return Trail(0.0, ends, np.array([WALKED]))
        return trail and Trail(trail.cost, np.vstack([trail.points, ends]), np.r_[trail.hows, WALKED])

    def _apart(self, points: Floats) -> Floats:
        return np.hypot(*(points - self._start)[:, :2].T)

    def _to(self, course: Course, ends: Floats, furthest: float) -> Trail | None:
        if not len(ends):
            return None
        direct, apart = stride_costs(course, self._start, ends), self._apart(ends).min()
        cost, bends = direct.min(), np.array([self._start, ends[direct.argmin()]])
        if not self._is_straight and cost > apart + AT_LIMIT:
            cost, bends = self._bent_way(ends, apart, furthest)
            course = self._course(self._apart(bends).max())
            bends = tightened(course, bends, self._can_rest) if cost < math.inf else bends
        return trail_through(course, bends) if cost < math.inf else None

    def _bent_way(self, ends: Floats, apart: float, furthest: float) -> tuple[float, Floats]:
        """The cost and bends of the cheapest way. The search goes outwards until nothing cheaper can be left."""
        limit, reach, aimed = min(apart, furthest), self._apart(ends).max(), None
        while True:
            report(min(limit / apart - 1.0, 0.9) if limit > apart > 0 else 0.0, "Finding the route")
            tree = self._search(limit, max(limit, reach), spare=max(0.3 * limit, _FIRST_SEARCH - limit)).tree
            if apart > _FAR:
                tree = aimed = aimed if aimed and aimed.stops is tree.stops else Tree(tree.course, tree.stops, ends)
            cost, bends = tree.way_to(ends, limit, short_link(tree.course))
            if cost <= limit + AT_LIMIT or limit >= furthest or (limit >= self._whole_board and tree.ends_by(limit)):
                return cost, bends
            limit = min(cost, limit + max(1.0, (limit - apart) / 2), furthest)

    def _search(self, limit: float, radius: float, spare: float = 0.0) -> _Search:
        """A search that is good up to the limit. A short one leaves the upper floors bare, unless it gets up to one."""
        if limit <= _FIRST_SEARCH:
            highest = self._start[2] + _ONE_FLOOR
            if not (low := self._laid_out(highest, radius, spare)).rises_above(highest, limit):
                return low
        return self._laid_out(math.inf, radius, spare)

    def _laid_out(self, highest: float, radius: float, spare: float) -> _Search:
        """A search out to the radius. A new one is laid out `spare` inches further."""
        if (last := self._searched.get(highest)) and last.radius >= min(radius, self._whole_board):
            return last
        radius = max(radius + spare, 2 * last.radius if last and spare else 0.0)
        window = Window(self._start, radius + _MARGIN, room_on(self._layout.scene.board, self._size), highest)
        course = self._course(radius)
        spots, gaps = lattice_near(self._layout, self._size, STEP, self._start, window.radius)
        tree = Tree(course, stops_for(course, window, _made_clear(course, spots), gaps, STEP))
        self._searched[highest] = search = _Search(radius, course, spots, tree)
        return search

    def _course(self, radius: float) -> Course:
        """All that is in the way within the radius, and a margin beyond."""
        if (packed := self._packed) is None or packed[0] < min(radius, self._whole_board):
            hurdles = self._hurdles.near(self._start, radius + _MARGIN)
            course = course_of(hurdles, self._base, self._mobility)
            # Difficult ground that bars a move bars it from the start.
            difficult = {piece.id for piece in self._layout.scene.terrain if piece.has("difficult")}
            make_room_to_leave(course, self._start, np.array([each.id not in difficult for each in hurdles], bool))
            self._packed = packed = radius, course
        return packed[1]

    def _can_rest(self, spots: Floats) -> Flags:
        return can_rest(self._layout, self._size, spots) & have_floors(self._layout, self._size, spots)

    def first_in_the_way(self, end: Floats) -> list[str]:
        """The ids of the pieces and models that would each, alone, stop a straight move there."""
        hurdles = self._hurdles.near((self._start + end) / 2, math.dist(self._start[:2], end[:2]) / 2)
        ends, found = np.array([end, (*end[:2], self._start[2])]), []
        for id in dict.fromkeys(each.id for each in hurdles if each.summit > self._start[2]):
            alone = course_of([each for each in hurdles if each.id == id], self._base, self._mobility)
            make_room_to_leave(alone, self._start, np.ones(len(hurdles), bool))
            if len(spans_between(alone, self._start, end)) and np.isinf(stride_costs(alone, self._start, ends)).all():
                found.append(id)
        return found


def _are_clear(course: Course, spots: Floats) -> Flags:
    return stride_costs(course, spots, spots) == 0


def _made_clear(course: Course, spots: Floats) -> Floats:
    """The spots, with each that is a touch inside something moved just clear of it, if it can be."""
    stuck = np.flatnonzero(~_are_clear(course, spots))
    beside = spots[stuck, None] + _AROUND
    clear = _are_clear(course, beside.reshape(-1, 3)).reshape(-1, len(_AROUND))
    moved, freed = spots.copy(), clear.any(axis=1)
    moved[stuck[freed]] = beside[freed, clear[freed].argmax(axis=1)]
    return moved
