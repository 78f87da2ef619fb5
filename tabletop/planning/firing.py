"""Where a model can go this turn, what it can shoot from there, and what can shoot back."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import shapely

from ..games import referee_of
from ..geometry import AT_LIMIT, Floats, Vec
from ..progress import steps
from ..rules.base_contact import may_be_within
from ..rules.movement.modes import Mode
from ..rules.movement.route import length_text
from ..rules.movement.routes import mode_named, modes_of, mover_for, usual_allowance
from ..rules.movement.tape_terms import TapeTerms
from ..rules.sight import ModelBatch
from ..rules.spots import are_vacant, resting_spots, size_of
from ..rules.wording import listed
from ..scene import Model, Scene, SceneError
from .exchanges import Exchanges
from .shots import Marksman, Shot

# Each stage takes every so-many-th spot along x and y.
_STAGES = 4, 2, 1
_FINEST_STEP, _MOST_SPOTS = 0.1, 20_000
# The best spots are at least this many inches apart, or they would all be one.
_APART = 2.0
# A single route is pulled taut, and so may be this many inches shorter than the search for many found.
_TAUTER = 0.1


class FiringSpot(NamedTuple):
    at: Vec
    cost: float
    targets: tuple[Shot, ...]
    return_fire: tuple[Shot, ...]
    seen_by: tuple[str, ...]

    def shot(self, target: str | None = None) -> Shot | None:
        """Its one best shot, at that enemy or at any."""
        shots = (each for each in self.targets if target in (None, each.id))
        return max(shots, key=lambda each: each.odds.expected, default=None)

    def dealt(self, target: str | None = None) -> float:
        return shot.odds.expected if (shot := self.shot(target)) else 0.0

    @property
    def taken(self) -> float:
        """The wounds to expect if every enemy that can shoots back."""
        return sum(each.odds.expected for each in self.return_fire)

    def to_dict(self) -> dict[str, Any]:
        shots = {name: [each.to_dict() for each in getattr(self, name)] for name in ("targets", "return_fire")}
        return {"at": list(self.at), "cost": round(self.cost, 6), **shots, "seen_by": list(self.seen_by)}


@dataclass(frozen=True, eq=False)
class FiringMap:
    """The firing positions of one model. `spots` and `to_dict()` are public."""

    scene: Scene
    model: Model
    move: str
    step: float
    cell: float  # inches between the spots so far: the step, once the grid is complete
    found: tuple[FiringSpot, ...]
    staying: FiringSpot  # where it stands, with no move made
    notes: tuple[str, ...]  # what is assumed, and what is missing
    not_applied: tuple[str, ...]

    @property
    def spots(self) -> list[dict[str, Any]]:
        return [each.to_dict() for each in self.found]

    def best(self, count: int, target: str | None = None) -> list[FiringSpot]:
        """The spots with a shot that trade best, well apart. Of equals, the nearest comes first."""
        shooting = (each for each in (self.staying, *self.found) if each.shot(target))
        chosen: list[FiringSpot] = []
        for spot in sorted(shooting, key=lambda each: (round(each.taken - each.dealt(target), 6), each.cost)):
            if len(chosen) < count and all(math.dist(spot.at, other.at) >= _APART for other in chosen):
                chosen.append(spot)
        return chosen

    def near(self, point: Vec) -> FiringSpot | None:
        """The spot that stands for a point on some floor, if any is within a cell of it."""
        nearest = min((self.staying, *self.found), key=lambda each: math.dist(each.at, point))
        return nearest if math.dist(nearest.at, point) <= self.cell else None

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {
            "model": self.model.id,
            "rules": self.scene.rules,
            "move": self.move,
            "step": self.step,
            "notes": list(self.notes),
            "not_applied": list(self.not_applied),
            "staying": self.staying.to_dict(),
            "spots": self.spots,
        }


def firing_maps(
    scene: Scene, model: Model, move: str | None = None, step: float = 0.5, coarse_first: bool = True
) -> Iterator[FiringMap]:
    """Ever finer maps of the model's firing positions. Bad input is refused here and now, not at the first map."""
    if step < _FINEST_STEP:
        raise SceneError(f'step: {step:g}" is finer than the limit of {_FINEST_STEP:g}"')
    mode = longest_before_a_shot(scene, model) if move is None else mode_named(referee_of(scene), model, move)
    stages = _STAGES if coarse_first else _STAGES[-1:]
    reach = _as_routed(scene, model, mode, *spots_in_reach(scene, model, mode, step, _TAUTER))
    return _maps(_Surveyor(scene, model, mode), *reach, step, stages)


def longest_before_a_shot(scene: Scene, model: Model) -> Mode:
    modes = modes_of(referee_of(scene), model)
    usable = (each for each in modes if each.may_then_shoot and not each.needs)
    return max(usable, key=lambda each: each.allowance or 0, default=modes[0])


def spots_in_reach(scene: Scene, model: Model, mode: Mode, step: float, spare: float = 0.0) -> tuple[Floats, Floats]:
    """The spots of a grid at which one such move, and `spare` more, may end, and what each costs in one search."""
    referee = referee_of(scene)
    limit, mover = usual_allowance(referee, model, mode.name) + spare, mover_for(referee, model, mode.name)
    spots = resting_spots(referee.layout, size_of(model), step)
    spots = spots[shapely.intersects_xy(mover.within(limit), spots[:, :2])] if math.isfinite(limit) else spots
    if len(spots) > _MOST_SPOTS:
        raise SceneError(f'step: at {step:g}" that move has over {_MOST_SPOTS:,} spots, the limit. Give a longer step')
    spots = spots[are_vacant(referee.layout, model, spots)]
    costs = mover.costs_to(spots, 0.0, limit)
    is_reached = np.isfinite(costs) & (costs <= limit + AT_LIMIT)
    return spots[is_reached], costs[is_reached]


def _as_routed(scene: Scene, model: Model, mode: Mode, spots: Floats, costs: Floats) -> tuple[Floats, Floats]:
    """The spots in reach, with the very cost of the route to each that is round a corner or near an enemy."""
    referee = referee_of(scene)
    if isinstance(mode, TapeTerms):
        is_bent = costs > np.hypot(*(spots - model.at)[:, :2].T) + AT_LIMIT
        there = ModelBatch.imagined(scene, model, spots)
        is_near = may_be_within(referee.layout, there, mode.keep_away) & referee.layout.enemies[there.models]
        for row in steps(np.flatnonzero(is_bent | is_near.any(axis=1)).tolist(), "Finding routes"):
            cost = mover_for(referee, model, mode.name).route(tuple(spots[row].tolist())).cost
            costs[row] = math.inf if cost is None else cost
    is_reached = np.isfinite(costs) & (costs <= usual_allowance(referee, model, mode.name) + AT_LIMIT)
    return spots[is_reached], costs[is_reached]


def _maps(
    surveyor: "_Surveyor", spots: Floats, costs: Floats, step: float, stages: tuple[int, ...]
) -> Iterator[FiringMap]:
    scene, model, known = surveyor.scene, surveyor.model, dict[int, FiringSpot]()
    places, costs = np.vstack([spots, model.at]), np.r_[costs, 0.0]
    for every in stages:
        # Each stage's spots are among the next one's.
        rows = np.flatnonzero((np.floor(spots[:, :2] / step) % every == 0).all(axis=1)).tolist()
        new = [row for row in (len(spots), *rows) if row not in known]
        known |= zip(new, surveyor.survey(places[new], costs[new]), strict=True)
        found, staying = tuple(known[row] for row in rows), known[len(spots)]
        notes, left_out = tuple(surveyor.notes((staying, *found), bool(len(spots)))), (*surveyor.marksman.not_applied,)
        yield FiringMap(scene, model, surveyor.mode.name, step, every * step, found, staying, notes, left_out)


class _Surveyor:
    def __init__(self, scene: Scene, model: Model, mode: Mode) -> None:
        self.scene, self.model, self.mode, self.marksman = scene, model, mode, Marksman()
        self._enemies = scene.enemies_of(model)
        self._guns = {each.id: self.marksman.guns_of(scene, each) for each in (model, *self._enemies)}

    def survey(self, spots: Floats, costs: Floats) -> Iterator[FiringSpot]:
        exchanges = Exchanges(self.scene, self.model, spots, self.marksman)
        has_moved, columns = (spots != self.model.at).any(axis=1), []
        for enemy in steps(self._enemies if len(spots) else [], "Weighing the shots from each spot"):
            moving = exchanges.shots_at(enemy, True, self.mode.may_then_shoot)
            standing = exchanges.shots_at(enemy, False, ~has_moved)
            ours = [moving[row] if moved else standing[row] for row, moved in enumerate(has_moved.tolist())]
            columns.append((enemy.id, ours, exchanges.shots_from(enemy), exchanges.is_seen_by(enemy).tolist()))
        for row, ((x, y, z), cost) in enumerate(zip(spots.tolist(), costs.tolist(), strict=True)):
            targets = tuple(Shot(id, odds) for id, ours, _, _ in columns if (odds := ours[row]))
            answers = tuple(Shot(id, odds) for id, _, theirs, _ in columns if (odds := theirs[row]))
            yield FiringSpot((x, y, z), cost, targets, answers, tuple(id for id, *_, sees in columns if sees[row]))

    def notes(self, found: tuple[FiringSpot, ...], has_room: bool) -> Iterator[str]:
        name, mode = self.model.label, self.mode
        if mode.allowance is None and math.isfinite(
            limit := usual_allowance(referee_of(self.scene), self.model, mode.name)
        ):
            yield f"No move is given for {name}, so {length_text(limit, mode.unit)} is assumed."
        if not has_room:
            yield f"{name} has no room to {mode.name}."
        if not self._enemies:
            yield f"{name} has no enemy on the table."
        elif not self._guns[self.model.id]:
            yield f"{name} has no ranged weapon."
        elif not mode.may_then_shoot:
            yield f"{name} may not shoot after it has made that move ({mode.name})."
        elif not any(spot.targets for spot in found):
            yield f"{name} has no shot from anywhere in reach."
        if unarmed := [each.label for each in self._enemies if not self._guns[each.id]]:
            yield f"No ranged weapon is given for {listed(unarmed)}."
        yield from self.marksman.problems
        yield "Each figure is for one attack. Enemies shoot back from where they stand, and nobody reacts."
