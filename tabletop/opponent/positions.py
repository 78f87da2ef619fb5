"""Rates places for one model to stand: its shots from there, those at it, and how near it is to scoring."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from ..geometry import AT_LIMIT, Floats, Vec
from ..rules.turns import Table
from ..rules.turns.scoring import ROUNDS, is_time_up
from ..rules.turns.scoring_places import ScoringPlace
from ..scene import Model
from .cards import Matchups
from .distances import Paths
from .exchanges import Exchanges
from .levels import Level
from .prizes import places_for
from .worth import Worth

_NEXT_SHOT = 0.9  # what a later shot of its own counts for
# What it is worth to be one move nearer to the enemy, and to keep clear of one friend.
_NEARER, _ELBOW_ROOM = 0.008, 0.004
# Being one move nearer is also worth this share of an attack, and an attack one move later is worth this share.
_HUNTING, _A_MOVE_LATER = 0.04, 0.85
# The share instead, when only kills can win and time is limited.
_HUNTING_IN_HASTE = 0.3
_WAITING = 0.15  # the share of its wish to be nearer that is left to a model that waits for the enemy
# What it is worth to have one more friend within so many inches, up to so many friends.
_SUPPORT, _SUPPORTING_RANGE, _MOST_SUPPORTERS = 0.025, 9.0, 5
# A model with a gun comes no closer than this share of its good range, within so many inches.
_OF_GOOD_RANGE, _NEAR_ENOUGH = 0.7, (4.0, 14.0)
# The share of a scoring place's worth that is for standing on it, and the share of the rest left one move away.
_ON_IT, _A_MOVE_AWAY = 0.2, 0.75
_PLACES_WEIGHED = 3


class Rating(NamedTuple):
    shot_now: float  # after moving there
    shot: float  # each later one
    danger: float
    goal: float  # for nearing the places that score
    closing: float  # for nearing the enemy
    company: float  # for being near its friends, and not too near

    def worth(self, attacks_to_come: float) -> float:
        return _NEXT_SHOT * attacks_to_come * self.shot - self.danger + self.goal + self.closing + self.company


class _Prey(NamedTuple):
    place: shapely.Geometry
    worth: float  # of an attack on it
    near_enough: float  # inches


class Positions:
    """One model's ratings, with everyone else where they are."""

    def __init__(self, table: Table, model: Model, worth: Worth, matchups: Matchups, level: Level) -> None:
        self._exchanges = shots = Exchanges(table, model, worth, matchups, level)
        self._table, self._worth, self._model, self._move = table, worth, shots.model, shots.move
        self._scene, self._paths = shots.referee.scene, Paths.of(shots.referee.layout, shots.model)
        self._level, self._known = level, dict[Vec, Rating]()

    def rate(self, places: list[Vec]) -> list[Rating]:
        if new := [each for each in dict.fromkeys(places) if each not in self._known]:
            spots = np.array(new, float)
            columns = *self._exchanges.at(spots), self._goals(spots), self._closing(spots), self._company(spots)
            self._known |= zip(new, map(Rating._make, np.transpose(columns).tolist()), strict=True)
        return [self._known[each] for each in places]

    @cached_property
    def places(self) -> list[ScoringPlace]:
        return places_for(self._table, self._model)[:_PLACES_WEIGHED]

    def _goals(self, spots: Floats) -> Floats:
        best = np.zeros(len(spots))
        for place in self.places:
            moves = self._paths.inches_to(place.shape, spots) / self._move
            best = np.maximum(best, place.worth * ((1 - _ON_IT) * _A_MOVE_AWAY**moves + _ON_IT * (moves <= AT_LIMIT)))
        return best * self._worth.stakes

    @cached_property
    def _prey(self) -> _Prey:
        """The enemy that it could hurt most, allowing for the way there."""
        found = [(0.0, _Prey(self._scene.board.outline.centroid, 0.0, 0.0))]
        for enemy, odds in zip(self._exchanges.enemies, self._exchanges.ours, strict=True):
            promise, moves = max(odds.blow / 2, odds.best) + _NEARER, math.dist(self._model.at, enemy.at) / self._move
            near_enough = np.clip(_OF_GOOD_RANGE * odds.good_range, *_NEAR_ENOUGH) if odds.reach else 0.0
            found.append((promise * _A_MOVE_LATER**moves, _Prey(shapely.Point(enemy.at[:2]), promise, near_enough)))
        return max(found, key=lambda each: each[0])[1]

    @cached_property
    def _pull(self) -> float:
        """What it is worth to be one move nearer to its prey."""
        if self._table.setting(ROUNDS) and not self.places and not self._worth.is_winning:
            pull = _NEARER + _HUNTING_IN_HASTE * self._prey.worth
        else:
            is_waiting = self._level.waits and self._worth.tactics.moving_draws_fire
            pull = (_NEARER + _HUNTING * self._prey.worth) * (_WAITING if is_waiting else 1.0)
        return pull * self._worth.daring * (not is_time_up(self._table))

    @cached_property
    def promise(self) -> float:
        """Roughly what the model could gain by one action."""
        here = self.rate([self._model.at])[0]
        to_gain = max((each.worth for each in self.places), default=0.0) * self._worth.stakes - here.goal
        moving = self._pull + min(here.goal * (1 / _A_MOVE_AWAY - 1), to_gain)
        return max(here.shot_now, here.shot, moving, self._worth.of_recovery(self._model))

    def _closing(self, spots: Floats) -> Floats:
        to_go = np.maximum(self._paths.inches_to(self._prey.place, spots), self._prey.near_enough)
        return -self._pull * to_go / self._move

    def _company(self, spots: Floats) -> Floats:
        """A force that has places to take must spread out. Any other is best kept from being beaten piece by piece."""
        friends = np.reshape([each.at for each in self._scene.friends_of(self._model)], (-1, 3))
        apart = np.linalg.norm(spots[:, None] - friends, axis=2)
        crowding = (apart < 2 + self._model.base[0]).sum(axis=1)
        supporters = (apart < _SUPPORTING_RANGE).sum(axis=1).clip(max=_MOST_SUPPORTERS)
        return _SUPPORT * supporters * (self._level.closes_ranks and not self.places) - _ELBOW_ROOM * crowding
