"""Rates places for one model to stand: its shots from there, those at it, and how near it is to scoring.

Sight and cover are proved on the real table. The odds are the referee's for that range and cover, on bare ground.
"""

import math
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from ..games import ruleset_of
from ..geometry import AT_LIMIT, Flags, Floats, Vec
from ..geometry.sight.search import HIDDEN
from ..geometry.spread import EXACT
from ..planning.danger import inches_before_a_shot
from ..rules.movement.routes import usual_allowance
from ..rules.places import cubes_at
from ..rules.sight import ModelBatch
from ..rules.sight.cover import OPEN
from ..rules.spots import can_rest, size_of
from ..rules.turns import Table
from ..rules.turns.moves import at_spot
from ..rules.turns.scoring import ROUNDS, is_time_up
from ..rules.turns.scoring_places import ScoringPlace
from ..scene import Model
from .cards import Matchup, Matchups
from .distances import Paths
from .levels import Level
from .prizes import places_for
from .worth import Worth

# What a later shot of its own counts for, and one at it.
_NEXT_SHOT, _DANGER = 0.9, 0.75
# The chance that a move opens a line between two that are hidden from each other: at a guess, if a line was found
# from one of the places tried, and if none was.
_ROUND_A_CORNER, _FOUND, _NOT_FOUND = 0.3, 0.7, 0.1
_STEPPING_BACK = 0.6  # what a shot is worth that it is too near to take. Less than all, or two guns would never part
_BEARINGS = np.radians([0, 70, -70])  # of the places tried
# What it is worth to be one move nearer to the enemy, and to keep clear of one friend.
_NEARER, _ELBOW_ROOM = 0.008, 0.004
# Being one move nearer is also worth this share of an attack, and an attack one move later is worth this share.
_HUNTING, _A_MOVE_LATER = 0.08, 0.85
# The share instead, when only kills can win and time is limited.
_HUNTING_IN_HASTE = 0.3
_TOO_NEAR = 1.01  # inches within which no game lets a gun be sure of firing
_NEAR_ENOUGH = 4.0, 9.0  # inches within which a model with a gun comes no closer, from a short gun to a long one
# The share of a scoring place's worth that is for standing on it, and the share of the rest left one move away.
_ON_IT, _A_MOVE_AWAY = 0.2, 0.75
_LONGEST_MOVE, _PLACES_WEIGHED = 24.0, 3


class Rating(NamedTuple):
    shot_now: float  # after moving there
    shot: float  # each later one
    danger: float
    goal: float  # for nearing the places that score
    closing: float  # for nearing the enemy

    def worth(self, attacks_to_come: float) -> float:
        return _NEXT_SHOT * attacks_to_come * self.shot - self.danger + self.goal + self.closing


class _Prey(NamedTuple):
    place: shapely.Geometry
    worth: float  # of an attack on it
    near_enough: float  # inches


class _Views(NamedTuple):
    """For each spot, what one of two models sees of the other."""

    is_seen: Flags
    is_covered: Flags


class Positions:
    """One model's ratings, with everyone else where they are."""

    def __init__(self, table: Table, model: Model, worth: Worth, matchups: Matchups, level: Level) -> None:
        self._scene = scene = table.scene if table.is_on(model.id) else at_spot(table.scene, model, model.at)
        self._table, self._model, self._worth, self._level = table, scene.model(model.id), worth, level
        self._referee, self._enemies = table.referee.on(scene), scene.enemies_of(model)
        self._matchups, self._turns = matchups, ruleset_of(scene).turns
        self._ours = [matchups.of(self._model, each) for each in self._enemies]
        self._theirs = [matchups.of(each, self._model) for each in self._enemies]
        self._move, self._has_a_next_turn = self._move_of(self._model), not is_time_up(table)
        self._known: dict[Vec, Rating] = {}

    def rate(self, places: list[Vec]) -> list[Rating]:
        if new := [each for each in dict.fromkeys(places) if each not in self._known]:
            spots = np.array(new, float)
            columns = *self._exchanges(spots), self._goals(spots), self._closing(spots)
            self._known |= zip(new, map(Rating._make, np.transpose(columns).tolist()), strict=True)
        return [self._known[each] for each in places]

    def _exchanges(self, spots: Floats) -> tuple[Floats, Floats, Floats]:
        now, later, danger = np.zeros((3, len(spots)))
        count, gaps = len(self._enemies), [self._apart(spots, each) for each in self._enemies]
        there = ModelBatch.imagined(self._scene, self._model, np.tile(spots, (count, 1)))
        foes = ModelBatch.of(self._scene, self._enemies).rows(np.arange(count).repeat(len(spots)))
        outward, inward = self._views(there, foes, self._ours, gaps), self._views(foes, there, self._theirs, gaps)
        for number, (enemy, gap, ours, theirs) in enumerate(zip(self._enemies, gaps, outward, inward, strict=True)):
            own, above = self._ours[number], spots[:, 2] - enemy.at[2]
            now = np.maximum(now, ours.is_seen * own.harm(gap, True, ours.is_covered, above))
            guess = np.where(ours.is_seen, 1.0, np.where(gap <= _TOO_NEAR, _STEPPING_BACK, _ROUND_A_CORNER))
            later = np.maximum(later, self._next_attack(self._model, own, gap, ours, guess, above))
            found = self._exposure(enemy, spots, theirs.is_seen | (gap <= _TOO_NEAR))
            harm = self._next_attack(enemy, self._theirs[number], gap, theirs, found, -above)
            # It has one gun for all its targets, so only what this one adds to them counts.
            others = self._other_targets[number]
            danger = danger + (np.hypot(harm, others) - others) * self._turns.attacks_to_come(self._table, enemy)
        return now, later, danger * _DANGER * self._level.caution / self._worth.daring_of(self._table, self._model)

    def _next_attack(
        self, model: Model, odds: Matchup, gap: Floats, views: _Views, sight: Floats, above: Floats
    ) -> Floats:
        """The worth of its best attack: as it stands, after a move with that chance of `sight`, or at a charge."""
        standing = views.is_seen * odds.harm(gap, False, views.is_covered, above)
        moving = sight * odds.harm(gap - self._move_of(model), True, views.is_covered | ~views.is_seen, above)
        return np.max([standing, moving, odds.blow * (gap <= self._charge_of(model))], axis=0)

    def _views(self, viewers: ModelBatch, targets: ModelBatch, odds: list[Matchup], gaps: list[Floats]) -> list[_Views]:
        """For each enemy. Cover is proved only within reach, where it could matter."""
        if not gaps:
            return []
        layout = self._referee.layout
        proofs, blocking = layout.prove(viewers, targets)
        is_seen = (proofs.verdicts != HIDDEN) & (np.ravel(gaps) > _TOO_NEAR)
        is_covered = np.zeros(len(is_seen), bool)
        is_near = np.concatenate([gap <= each.reach + self._move for each, gap in zip(odds, gaps, strict=True)])
        if len(rows := np.flatnonzero(is_seen & is_near)):
            pairs = viewers.rows(rows), targets.rows(rows)
            is_covered[rows] = self._referee.ruleset.sight.cover(layout, *pairs, blocking.counted[rows], EXACT) != OPEN
        return [*map(_Views, is_seen.reshape(len(gaps), -1), is_covered.reshape(len(gaps), -1))]

    @cached_property
    def _other_targets(self) -> Floats:
        """For each enemy, what it could gain by shooting at the model's friends instead."""
        friends, squares = self._scene.friends_of(self._model), np.zeros(len(self._enemies))
        pairs = [(number, it) for number in range(len(self._enemies)) for it in friends]
        near = [(n, it) for n, it in pairs if math.dist(self._enemies[n].at, it.at) <= self._theirs[n].reach + 1]
        seen = self._referee.layout.sees([self._enemies[number] for number, _ in near], [friend for _, friend in near])
        for number, friend in compress(near, seen):
            enemy = self._enemies[number]
            squares[number] += self._matchups.of(enemy, friend).in_the_open(math.dist(enemy.at, friend.at)) ** 2
        return np.sqrt(squares)

    def _exposure(self, enemy: Model, spots: Floats, is_seen: Flags) -> Floats:
        """For each spot, the chance that the enemy has a line to it after a move."""
        layout, (x, y, z), hidden = self._referee.layout, enemy.at, spots[~is_seen]
        exposure = np.where(is_seen, 1.0, _ROUND_A_CORNER)
        if self._level.foresees_moves and len(hidden):
            angles = np.arctan2(self._model.at[1] - y, self._model.at[0] - x) + _BEARINGS
            posts = (x, y, z) + self._move_of(enemy) * np.c_[np.cos(angles), np.sin(angles), 0 * angles]
            if len(posts := posts[can_rest(layout, size_of(enemy), posts)]):
                viewers = ModelBatch.imagined(self._scene, enemy, posts.repeat(len(hidden), axis=0))
                targets = ModelBatch.imagined(self._scene, self._model, np.tile(hidden, (len(posts), 1)))
                sees = (layout.prove(viewers, targets)[0].verdicts != HIDDEN).reshape(len(posts), -1)
                exposure[~is_seen] = np.where(sees.any(axis=0), _FOUND, _NOT_FOUND)
        return exposure

    def _apart(self, spots: Floats, enemy: Model) -> Floats:
        """The inches between the bases. In a game of cubes, as if each stood in the middle of its own."""
        board, bases = self._scene.board, (self._model.base[0] + enemy.base[0]) / 2
        if board.cube:
            return abs(cubes_at(board, spots) - cubes_at(board, np.array([enemy.at]))).max(axis=1) * board.cube - bases
        return np.linalg.norm(spots - enemy.at, axis=1) - bases

    def _move_of(self, model: Model) -> float:
        return min(max(inches_before_a_shot(self._scene, model), 1.0), _LONGEST_MOVE)

    def _charge_of(self, model: Model) -> float:
        """The inches across which it could charge, less one for going round things."""
        charge = self._referee.ruleset.movement.charge
        moves = charge.moves * usual_allowance(self._referee, model, charge.mode)
        return moves * (self._scene.board.cube or 1) + charge.extra - 1

    @cached_property
    def places(self) -> list[ScoringPlace]:
        return places_for(self._table, self._model)[:_PLACES_WEIGHED]

    def _goals(self, spots: Floats) -> Floats:
        paths, best = Paths.of(self._referee.layout, self._model), np.zeros(len(spots))
        for place in self.places:
            moves = paths.inches_to(place.shape, spots) / self._move
            best = np.maximum(best, place.worth * ((1 - _ON_IT) * _A_MOVE_AWAY**moves + _ON_IT * (moves <= AT_LIMIT)))
        return best * self._worth.stakes

    @cached_property
    def _prey(self) -> _Prey:
        """The enemy that it could hurt most, allowing for the way there."""
        found = [(0.0, _Prey(self._scene.board.outline.centroid, 0.0, 0.0))]
        for enemy, odds in zip(self._enemies, self._ours, strict=True):
            promise, moves = max(odds.blow / 2, odds.best) + _NEARER, math.dist(self._model.at, enemy.at) / self._move
            near_enough = np.clip(odds.good_range / 2, *_NEAR_ENOUGH) if odds.reach else 0.0
            found.append((promise * _A_MOVE_LATER**moves, _Prey(shapely.Point(enemy.at[:2]), promise, near_enough)))
        return max(found, key=lambda each: each[0])[1]

    @cached_property
    def _pull(self) -> float:
        """What it is worth to be one move nearer to its prey."""
        is_in_haste = self._table.setting(ROUNDS) and not self.places and not self._worth.is_winning
        hunting = _HUNTING_IN_HASTE if is_in_haste else _HUNTING
        return (_NEARER + hunting * self._prey.worth) * self._worth.daring * self._has_a_next_turn

    @cached_property
    def promise(self) -> float:
        """Roughly what the model could gain by one action."""
        here = self.rate([self._model.at])[0]
        to_gain = max((each.worth for each in self.places), default=0.0) * self._worth.stakes - here.goal
        moving = self._pull + min(here.goal * (1 / _A_MOVE_AWAY - 1), to_gain)
        return max(here.shot_now, here.shot, moving, self._worth.of_recovery(self._model))

    def _closing(self, spots: Floats) -> Floats:
        prey, paths = self._prey, Paths.of(self._referee.layout, self._model)
        friends = np.reshape([each.at for each in self._scene.friends_of(self._model)], (-1, 3))
        crowding = (np.linalg.norm(spots[:, None] - friends, axis=2) < 2 + self._model.base[0]).sum(axis=1)
        to_go = np.maximum(paths.inches_to(prey.place, spots), prey.near_enough)
        return -self._pull * to_go / self._move - _ELBOW_ROOM * crowding
