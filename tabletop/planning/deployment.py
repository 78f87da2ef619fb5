"""Suggests where a force should start."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import scipy

from ..games import layout_of, referee_of, ruleset_of
from ..geometry import Floats, Ints, Volume
from ..progress import steps
from ..rules.setup.zones import with_zones_drawn, zones_of
from ..rules.spots import size_of, would_overlap
from ..rules.wording import counted, listed
from ..scene import Model, Scene, SceneError
from ..scene.names import pick
from .deployment_spots import deployment_spots, steady_spots
from .spot_ratings import SpotRatings

# Models keep about this far apart if that costs nothing, so that one blast does not catch them all.
_SPACING, _WORTH_OF_ROOM = 4.0, 0.02
# The grids tried in turn: a tight zone may need the finer one.
_STEPS = (0.5, 0.25)
_FIRST_REFINED = 32


class Priorities(NamedTuple):
    """Weights for being seen by few, for having lines of fire over the table, and for being near an objective."""

    hidden: float = 1.0
    fire: float = 0.25
    objectives: float = 0.25


BALANCED = Priorities()


@dataclass(frozen=True)
class Suggestion:
    scene: Scene  # with the force in place
    team: str
    reasons: dict[str, str]  # for each model
    assumption: str

    def to_dict(self) -> dict[str, Any]:
        places = [{"model": id, "at": list(self.scene.model(id).at), "reason": why} for id, why in self.reasons.items()]
        return {"team": self.team, "assumption": self.assumption, "places": places}


def suggest_deployment(
    scene: Scene,
    team: str,
    priorities: Priorities = BALANCED,
    enemies_deployed: bool = True,
) -> Suggestion:
    """Legal places for the team's models. Those that are `locked` stay where they are.

    Unless the enemies are deployed, each is taken to be anywhere in its zone.
    """
    team = pick(team, scene.teams, "team")
    force = [model for model in scene.models if model.team == team]
    if not force:
        raise SceneError(f"{scene.title}: {team} has no models to deploy")
    if not all(np.isfinite(priorities)) or min(priorities) < 0:
        raise SceneError("the weights of a deployment must be zero or more")
    is_first = not enemies_deployed or not scene.enemies_of(force[0])
    reasons = {model.id: "Pinned in place." for model in force if model.locked}
    waiting = sorted((model for model in force if not model.locked), key=lambda model: -model.base[0] * model.base[1])
    placed = _deployed(with_zones_drawn(referee_of(scene)), waiting, priorities, is_first)
    reasons |= {model.id: why for model, why in placed}
    return Suggestion(
        scene.with_models(*(model for model, _ in placed)),
        team,
        {model.id: reasons[model.id] for model in force},
        "The enemies may be anywhere in their zones." if is_first else "The enemies stay where they are.",
    )


def _deployed(scene: Scene, waiting: list[Model], priorities: Priorities, is_first: bool) -> list[tuple[Model, str]]:
    """Each model placed, with its reason: the best places first, or rank upon rank if those leave no room."""
    most: list[tuple[Model, int]] = []
    ids = {model.id for model in waiting}
    others = [model for model in scene.models if model.id not in ids]
    for step in _STEPS:
        known: dict[Volume, SpotRatings] = {}
        for model in waiting:
            if size_of(model) not in known:
                # Those still waiting could be anywhere, so nobody may count on hiding behind them.
                alone = replace(scene, models=(*others, model))
                spots = steady_spots(scene, model, deployment_spots(scene, model, step))
                known[size_of(model)] = SpotRatings(alone, model, spots, is_first)
        for weights in (priorities, None):
            placed = _one_by_one(scene, waiting, others, known, weights)
            if len(placed) == len(waiting):
                return _with_reasons(placed, known)
            most = max(most, placed, key=len)
    zones = listed([zone.id for zone in zones_of(referee_of(scene), waiting[0].team)])
    raise SceneError(
        f"{scene.title}: {waiting[0].team}'s force does not fit {zones}: "
        f"there was room for {len(most)} of {counted(len(waiting), 'model')}, and none for {waiting[len(most)].id}"
    )


def _one_by_one(
    scene: Scene,
    waiting: list[Model],
    others: list[Model],
    known: dict[Volume, SpotRatings],
    weights: Priorities | None,
) -> list[tuple[Model, int]]:
    """As many of the models as fit, each in place and with the row of its spot."""
    placed: list[tuple[Model, int]] = []
    present, grounds = [*others], {size: _Ground(scene, ratings.spots) for size, ratings in known.items()}
    for model in steps(waiting, "Placing the models"):
        ratings, ground = known[size_of(model)], grounds[size_of(model)]
        if not len(free := ground.free_for(model, present)):
            break
        row = _best(ratings, free[:1] if weights is None else free, weights or BALANCED, ground.room)
        present.append(replace(model, at=tuple(ratings.spots[row].tolist())))
        placed.append((present[-1], row))
    return placed


def _with_reasons(placed: list[tuple[Model, int]], known: dict[Volume, SpotRatings]) -> list[tuple[Model, str]]:
    found: list[tuple[Model, str]] = []
    for size, ratings in known.items():
        models, rows = zip(*(each for each in placed if size_of(each[0]) == size), strict=True)
        found += zip(models, ratings.reasons([*rows]), strict=True)
    return found


class _Ground:
    """The spots for models of one size, as the table fills up."""

    def __init__(self, scene: Scene, spots: Floats) -> None:
        self._scene, self._spots, self._tree, self._known = scene, spots, scipy.spatial.KDTree(spots[:, :2]), 0
        self._is_vacant, self.room = np.ones(len(spots), bool), np.full(len(spots), _SPACING)

    def free_for(self, model: Model, present: list[Model]) -> Ints:
        """The rows of the spots where it may stand. `present` may only have grown since the last time."""
        for other in present[self._known :]:
            near = np.array(
                self._tree.query_ball_point(other.at[:2], _SPACING + max(other.base) + max(model.base)), int
            )
            self._is_vacant[near] &= ~would_overlap(layout_of(self._scene), other, size_of(model), self._spots[near])
            if other.team == model.team:
                self.room[near] = np.minimum(self.room[near], np.linalg.norm(self._spots[near] - other.at, axis=1))
        self._known, friends = (
            len(present),
            np.reshape([each.at for each in present if each.team == model.team], (-1, 3)),
        )
        has_room = ruleset_of(self._scene).setup.have_room(layout_of(self._scene), self._spots, friends)
        return np.flatnonzero(self._is_vacant & has_room)


def _best(ratings: SpotRatings, rows: Ints, weights: Priorities, room: Floats) -> int:
    """The best of these spots. The most promising are refined until one that is fully known leads."""
    known = weights.objectives * ratings.nearness[rows] + _WORTH_OF_ROOM * room[rows] / _SPACING
    at_once = _FIRST_REFINED
    while True:
        scores = known + weights.fire * ratings.field_of_fire[rows] - weights.hidden * ratings.exposure[rows]
        are_final = ratings.are_final(rows)
        if are_final[scores.argmax()]:
            return int(rows[scores.argmax()])
        rivals = np.flatnonzero(~are_final & (scores >= scores[are_final].max(initial=-np.inf)))
        ratings.refine(rows[np.sort(rivals[np.argsort(-scores[rivals])[:at_once]])])
        at_once *= 2
