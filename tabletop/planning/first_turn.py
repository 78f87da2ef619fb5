"""Estimates what a deployment comes to in the first turn: the harm taken, the harm done, and the objectives reached.

Who could see a spot after a move is proved. The odds are those of bare ground, and the force's own moves are taken as
straight lines plus any climb, so the figures serve to compare deployments and are not the referee's.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy

from ..games import layout_of
from ..geometry import Flags, Floats, Volume
from ..geometry.sight.search import VISIBLE
from ..rules.spots import resting_spots, size_of, spread_out
from ..scene import Model, Scene
from .danger import RangeCards, inches_before_a_shot
from .deployment_spots import deployment_spots, steady_spots
from .posts import Posts
from .sight_matrix import who_may_see
from .spot_ratings import distances_to, objectives_for
from .stand_ins import with_stand_ins
from .threat_map import Enemies

# Inches between the places that a model might shoot from, and how many are tried for an enemy that has not deployed.
_FIRING_STEP, _ZONE_PLACES = 1.5, 6


class Prospects(NamedTuple):
    """One model's first turn from each of some spots."""

    spots: Floats
    taken: Floats  # wounds, with a column for each enemy
    dealt: Floats  # by its best shot
    reaches: Flags  # with a column for each objective

    def at(self, row: int) -> "Prospects":
        return Prospects._make(each[row : row + 1] for each in self)


class FirstTurn(NamedTuple):
    taken: float  # if each enemy moves, and shoots at the model that it hurts most
    dealt: float  # if each model moves, and takes its best shot
    objectives: int  # within one move of some model

    @classmethod
    def of(cls, force: Sequence[Prospects]) -> "FirstTurn":
        """For models that each have one spot."""
        taken, dealt, reaches = (np.concatenate([each[field] for each in force]) for field in (1, 2, 3))
        return cls(float(taken.max(axis=0).sum()), float(dealt.sum()), int(reaches.any(axis=0).sum()))

    @property
    def trade(self) -> float:
        return self.dealt - self.taken


class Forecast:
    """Works out prospects for one team. Its own models are in nobody's way, since they could be anywhere."""

    def __init__(self, scene: Scene, any_of_the_force: Model, enemies_deployed: bool) -> None:
        scene = scene if enemies_deployed else with_stand_ins(scene, any_of_the_force)
        self.enemies, self.objectives = scene.enemies_of(any_of_the_force), objectives_for(scene)
        self._table = replace(scene, models=tuple(each for each in scene.models if each.team != any_of_the_force.team))
        self._are_deployed = enemies_deployed
        self._cards = {each.id: RangeCards(scene, each) for each in scene.models}
        self._posts = np.array([self._places_of(each) for each in self.enemies])
        self._seen: dict[tuple[Volume, bytes], Flags] = {}

    @property
    def problems(self) -> tuple[str, ...]:
        return tuple({problem: None for each in self._cards.values() for problem in each.marksman.problems})

    def prospects(self, model: Model, spots: Floats) -> Prospects:
        scene = replace(self._table, models=(*self._table.models, model))
        where: Enemies = "moved" if self._are_deployed else "zone"
        if (key := (size_of(model), spots.tobytes())) not in self._seen:
            self._seen[key] = who_may_see(scene, model, spots, where)
        taken = np.stack([self._cards[model.id].wounds_from(each, where, spots) for each in self.enemies], axis=1)
        move = inches_before_a_shot(scene, model)
        reaches = distances_to(self.objectives, spots) <= move + model.base[0] / 2
        return Prospects(spots, taken * self._seen[key], self._dealt(scene, model, spots, move), reaches)

    def _places_of(self, enemy: Model) -> Floats:
        if self._are_deployed:
            return np.array([enemy.at])
        spots = deployment_spots(self._table, enemy, 1.0)
        return np.resize(spread_out(spots, _ZONE_PLACES), (_ZONE_PLACES, 3))

    def _dealt(self, scene: Scene, model: Model, spots: Floats, move: float) -> Floats:
        places = steady_spots(scene, model, resting_spots(layout_of(scene), size_of(model), _FIRING_STEP))
        places = places[scipy.spatial.KDTree(spots[:, :2]).query(places[:, :2])[0] <= move]
        costs = scipy.spatial.distance.cdist(spots[:, :2], places[:, :2]) + abs(spots[:, 2:] - places[:, 2])
        moving = np.where(costs <= move, self._best_shots(scene, model, places, True), 0.0).max(axis=1, initial=0.0)
        return np.maximum(moving, self._best_shots(scene, model, spots, False))

    def _best_shots(self, scene: Scene, model: Model, places: Floats, has_moved: bool) -> Floats:
        """For each place, the wounds of its best shot. An enemy that has not deployed counts by its average."""
        posts = Posts(scene, [(enemy, at) for enemy, own in zip(self.enemies, self._posts, strict=True) for at in own])
        sees = (posts.verdicts(model, places, outward=True) == VISIBLE).reshape(len(places), *self._posts.shape[:2])
        best = np.zeros(len(places))
        for column, (enemy, own) in enumerate(zip(self.enemies, self._posts, strict=True)):
            apart = scipy.spatial.distance.cdist(places, own) - (model.base[0] + enemy.base[0]) / 2
            wounds = self._cards[enemy.id].wounds_at(model, apart, has_moved) * sees[:, column]
            best = np.maximum(best, wounds.mean(axis=1))
        return best
