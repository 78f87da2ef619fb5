"""Routes and reach for the games that measure with a tape."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import shapely

from ...geometry import AT_LIMIT, BUMP, TOUCHING, Flags, Floats, Vec
from ...geometry.contact import overlaps
from ...geometry.growing import grown
from ...geometry.paths.trail import Trail
from ...scene import Model, Piece
from ..ground import trodden
from ..sight import Layout, Reason
from ..spots import are_vacant, size_of, volumes_at
from ..wording import listed
from . import destinations
from .hurdles import Hurdles
from .modes import STEP, Mover
from .route import Reach, Remark, Route
from .route_search import RouteSearch
from .tape_terms import MoveTrace, TapeTerms, stopped_by_terrain

# By the `how` of a trail, which a warp continues.
_STEPS = ("walk", "climb", "drop", "jump", "drop", "warp")
_WARPED = 5
_MOST_KEPT = 32
_ROUGH = "difficult", "hazardous"
NOBODY = frozenset[str]()


@dataclass(frozen=True, kw_only=True)
class TapeMode(TapeTerms):
    def mover(self, layout: Layout, model: Model, careful: bool) -> Mover:
        return TapeMover(layout, model, self, careful)


def push_mode(section: str, inches: float, remarks: Callable[[MoveTrace], Iterable[Remark]]) -> TapeMode:
    """Being pushed: a straight move that terrain and every model stop."""
    straight = TapeMode(name="push", section=section, allowance=inches, passage=stopped_by_terrain, is_straight=True)
    return replace(straight, remarks=remarks, blocked_by="everyone")


class TapeMover:
    def __init__(self, layout: Layout, model: Model, terms: TapeTerms, careful: bool) -> None:
        self._layout, self._model, self._terms, self._careful = layout, model, terms, careful
        self._enemies = layout.scene.enemies_of(model)
        self._searches: dict[tuple[Vec, frozenset[str], bool], RouteSearch] = {}
        # A surcharge is paid once however much is crossed, so the table is searched with it and without.
        is_charged = terms.surcharge and layout.scene.terrain.having("difficult").any()
        self._tolls = {True: 0.0, False: terms.surcharge} if is_charged else {False: 0.0}

    def route(self, to: Vec, via: Sequence[Vec] = ()) -> Route:
        model, terms, end = self._model, self._terms, np.array([to])
        touched = [enemy for enemy in self._enemies if destinations.are_touching(self._layout, model, enemy, end)[0]]
        if why := self._why_not(to, via, touched):
            return terms.refusal(model, to, why)
        contacted = frozenset(enemy.id for enemy in touched if terms.contact != "never")
        trails = [self._trail(via, end, contacted), *self._warps(via, to)]
        if not any(trails):
            return terms.refusal(model, to, self._why_no_way(end[0], via, contacted))
        return self._described(min(filter(None, trails), key=lambda trail: trail.cost), sorted(contacted))

    def route_to_enemy(self, enemy: Model, furthest: float = math.inf) -> Route:
        spots = destinations.spots_touching(self._layout, self._model, enemy)
        if len(spots) and self._terms.contact == "never" and self._terms.keep_away:
            # It is refused wherever it ends, so no search is needed.
            return self.route(tuple(spots[np.linalg.norm(spots - self._model.at, axis=1).argmin()].tolist()))
        trail = self._trail((), spots, frozenset([enemy.id]), furthest)
        if trail is None or trail.cost > furthest + AT_LIMIT:
            why = f"{self._model.id} has no way into contact with {enemy.id}."
            return self._terms.refusal(self._model, enemy.at, why)
        return self.route(tuple(trail.points[-1].tolist()))

    def reach(self, limit: float) -> Reach:
        searches = ((self._search(self._model.at, NOBODY, shuns), toll) for shuns, toll in self._tolls.items())
        found = [(*search.reach(limit), toll) for search, toll in searches]
        spots, costs = found[0][0], np.min([costs + toll for _, costs, toll in found], axis=0)
        kept = np.flatnonzero(costs <= limit + AT_LIMIT)
        kept = kept[are_vacant(self._layout, self._model, spots[kept])]
        return Reach(spots[kept], costs[kept], STEP)

    def within(self, limit: float) -> shapely.Geometry:
        terrain, disc = self._layout.scene.terrain, shapely.Point(self._model.at[:2]).buffer(1.01 * limit + TOUCHING)
        portals = terrain.where(terrain.having("portal")) if self._terms.uses_portals else []
        return shapely.union_all([disc, *(each.footprint.buffer(max(self._model.base)) for each in portals)])

    def costs_to(self, spots: Floats, enough: float, limit: float) -> Floats:
        layout, model = self._layout, self._model
        costs = np.minimum(self._costs_past(NOBODY, spots, enough, limit), self._warp_costs(spots))
        for enemy in self._enemies if self._terms.keep_away and self._terms.contact != "never" else ():
            if len(rows := np.flatnonzero(destinations.are_touching(layout, model, enemy, spots))):
                closing = self._costs_past(frozenset([enemy.id]), spots[rows], enough, limit)
                costs[rows] = np.minimum(costs[rows], closing)
        return np.where(are_vacant(layout, model, spots), costs, np.inf)

    def _costs_past(self, contacted: frozenset[str], spots: Floats, enough: float, limit: float) -> Floats:
        searches = ((self._search(self._model.at, contacted, shuns), toll) for shuns, toll in self._tolls.items())
        return np.min([search.costs_to(spots, enough - toll, limit - toll) + toll for search, toll in searches], axis=0)

    def _warp_costs(self, spots: Floats) -> Floats:
        """For each spot that is against a portal, the cost of getting to its pair. Else infinity."""
        touched, costs = self._portals_touched(spots), np.full(len(spots), np.inf)
        for way_out in np.flatnonzero(touched.any(axis=0)):
            if trail := self._trail_to_pair(self._layout.scene.terrain.pieces[way_out], ()):
                costs[touched[:, way_out]] = np.minimum(costs[touched[:, way_out]], trail.cost)
        return costs

    def _search(self, start: Vec, contacted: frozenset[str], shuns_difficult: bool) -> RouteSearch:
        layout, model, terms = self._layout, self._model, self._terms
        key = start, contacted if terms.keep_away else NOBODY, shuns_difficult
        if (search := self._searches.pop(key, None)) is None:
            search = RouteSearch(Hurdles(layout, model, terms, contacted, shuns_difficult), start, self._careful)
        self._searches = dict([*self._searches.items(), (key, search)][-_MOST_KEPT:])
        return search

    def _trail(
        self, via: Sequence[Vec], ends: Floats, contacted: frozenset[str], furthest: float = math.inf
    ) -> Trail | None:
        stages = list(zip((self._model.at, *via), (*(np.array([point]) for point in via), ends), strict=True))
        found = []
        for shuns, toll in self._tolls.items():
            legs = [self._search(start, contacted, shuns).to(to, furthest) for start, to in stages]
            if all(legs):
                found.append(_joined(list(filter(None, legs)), toll))
        return min(found, key=lambda trail: trail.cost, default=None)

    def _warps(self, via: Sequence[Vec], to: Vec) -> Iterator[Trail | None]:
        """The trails through a portal: a move that ends against one may go on to any spot against its pair."""
        for way_out in self._layout.scene.terrain.where(self._portals_touched(np.array([to]))[0]):
            trail = self._trail_to_pair(way_out, via)
            yield trail and Trail(trail.cost, np.vstack([trail.points, to]), np.r_[trail.hows, _WARPED])

    def _portals_touched(self, spots: Floats) -> Flags:
        terrain = self._layout.scene.terrain
        portals = terrain.having("portal") & self._terms.uses_portals
        return overlaps(terrain.obstacles, portals, volumes_at(size_of(self._model), spots), -TOUCHING)

    def _trail_to_pair(self, way_out: Piece, via: Sequence[Vec]) -> Trail | None:
        layout, last = self._layout, (self._model.at, *via)[-1]
        if not (way_in := layout.scene.terrain.other_end(way_out)):
            return None
        around = grown(way_in.footprint, size_of(self._model), TOUCHING / 3)
        spots = destinations.spots_against(layout, self._model, around, way_in.at[2], BUMP)
        return self._trail(via, np.array([last]) if around.contains(shapely.Point(last[:2])) else spots, NOBODY)

    def _why_not(self, to: Vec, via: Sequence[Vec], touched: list[Model]) -> str | None:
        layout, model, terms = self._layout, self._model, self._terms
        if via and terms.is_straight:
            return f"To {terms.name} is to go in one straight line, so it takes no waypoints."
        if why := destinations.why_no_footing(layout, model, to) or destinations.why_not_vacant(layout, model, to):
            return why
        if terms.contact == "must" and not touched:
            return f"To {terms.name}, {model.id} must end in contact with an enemy."
        if high := [enemy.id for enemy in touched if enemy.at[2] - model.at[2] >= terms.highest_contact - AT_LIMIT]:
            return f"{listed(high)} is too far above {model.id} to be assaulted."
        kept_from = (enemy for enemy in self._enemies if terms.contact == "never" or enemy not in touched)
        near = [enemy.id for enemy in kept_from if destinations.too_near(layout, model, enemy, to, terms.keep_away)]
        if near and to != model.at:
            return f'{model.id} would end within {terms.keep_away:g}" of {listed(near)}.'
        return None

    def _why_no_way(self, end: Floats, via: Sequence[Vec], contacted: frozenset[str]) -> str:
        model, terms = self._model, self._terms
        ids = [] if via else self._search(model.at, contacted, False).first_in_the_way(end)
        way = "no straight way" if terms.is_straight else "no way"
        sentence = f"There is {way} for {model.id} to {terms.name} there{' by those waypoints' * bool(via)}"
        return f"{sentence}, past {listed(ids)}." if ids else f"{sentence}."

    def _described(self, trail: Trail, contacted: list[str]) -> Route:
        model, terms = self._model, self._terms
        remarks = [*terms.remarks(MoveTrace(model, trail, [] if terms.flies else self._crossed(trail)))]
        if _WARPED in trail.hows:
            remarks.append(Remark("warp", Reason(f"{model.id} ends its move at a portal, and warps.", terms.section)))
        if contacted:
            reason = Reason(f"{model.id} ends in contact with {listed(contacted)}.", terms.section)
            remarks.append(Remark("contact", reason))
        if len(trail.points) == 1:
            trail = Trail(trail.cost, trail.points.repeat(2, axis=0), trail.hows.repeat(2))
        steps = ["fly" if terms.flies and how != _WARPED else _STEPS[how] for how in trail.hows[1:]]
        path = [tuple(point) for point in trail.points.tolist()]
        return terms.success(model, trail.cost, path, steps, remarks, trail.falls)

    def _crossed(self, trail: Trail) -> list[Piece]:
        terrain, spots = self._layout.scene.terrain, [trail.points[:1], trail.points[-1:]]
        for (start, end), how in zip(pairwise(trail.points), trail.hows[1:], strict=True):
            if how != _WARPED:
                spots.append(np.linspace(start, end, 2 + int(np.linalg.norm(end - start) / 0.1)))
        volumes = volumes_at(size_of(self._model), np.vstack(spots))
        if self._layout.is_flat:
            return terrain.where(overlaps(self._layout.obstacles, terrain.having(*_ROUGH), volumes).max(axis=0))
        return terrain.where(trodden(terrain, volumes, *_ROUGH).max(axis=0))


def _joined(legs: list[Trail], toll: float) -> Trail:
    points = np.vstack([legs[0].points[:1], *(leg.points[1:] for leg in legs)])
    hows = np.concatenate([legs[0].hows[:1], *(leg.hows[1:] for leg in legs)])
    return Trail(sum(leg.cost for leg in legs) + toll, points, hows)
