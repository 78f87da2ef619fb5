"""The shots that one model would have from each of many spots, and those that its enemies would have at it.

Sight and cover are proved on the real table. The odds are the referee's for that range and cover, on bare ground.
"""

import math
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from ..games import ruleset_of
from ..geometry import Flags, Floats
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
from ..scene import Model
from .cards import Matchup, Matchups
from .levels import Level
from .worth import Worth

_DISTRACTION = 1.6  # how much more a friend in an enemy's sight counts for, as a target, than the model does
_A_CHOICE = 0.5  # what it counts for to have more targets than the best, which may die or hide
# The chance that a move opens a line between two that are hidden from each other: at a guess, if a line was found
# from one of the places tried, and if none was.
_ROUND_A_CORNER, _FOUND, _NOT_FOUND = 0.3, 0.7, 0.1
_A_GUNNER_CHARGES = 0.3  # the chance that a model with a gun chooses to
_STEPPING_BACK = 0.6  # what a shot is worth that it is too near to take. Less than all, or two guns would never part
_BEARINGS = np.radians([0, 70, -70])  # of the places tried
_TOO_NEAR = 1.01  # inches within which no game lets a gun be sure of firing
_LONGEST_MOVE = 24.0


class _Views(NamedTuple):
    """For each spot, what one of two models sees of the other."""

    is_seen: Flags
    is_covered: Flags


class Exchanges:
    """One model against all its enemies, where they stand."""

    def __init__(self, table: Table, model: Model, worth: Worth, matchups: Matchups, level: Level) -> None:
        self._scene = scene = table.scene if table.is_on(model.id) else at_spot(table.scene, model, model.at)
        self._table, self.model, self._worth, self._level = table, scene.model(model.id), worth, level
        self.referee, self.enemies = table.referee.on(scene), scene.enemies_of(model)
        self._matchups, self._turns = matchups, ruleset_of(scene).turns
        self.ours = [matchups.of(self.model, each) for each in self.enemies]
        self._theirs = [matchups.of(each, self.model) for each in self.enemies]
        self.move = self._move_of(self.model)

    def at(self, spots: Floats) -> tuple[Floats, Floats, Floats]:
        """For each spot: its best shot on arriving, its best on a later turn, and the danger to it."""
        now, best, together, danger = np.zeros((4, len(spots)))
        count, gaps = len(self.enemies), [self._apart(spots, each) for each in self.enemies]
        there = ModelBatch.imagined(self._scene, self.model, np.tile(spots, (count, 1)))
        foes = ModelBatch.of(self._scene, self.enemies).rows(np.arange(count).repeat(len(spots)))
        outward, inward = self._views(there, foes, self.ours, gaps), self._views(foes, there, self._theirs, gaps)
        for number, (enemy, gap, ours, theirs) in enumerate(zip(self.enemies, gaps, outward, inward, strict=True)):
            own, above = self.ours[number], spots[:, 2] - enemy.at[2]
            now = np.maximum(now, ours.is_seen * own.harm(gap, True, ours.is_covered, above))
            guess = np.where(ours.is_seen, 1.0, np.where(gap <= _TOO_NEAR, _STEPPING_BACK, _ROUND_A_CORNER))
            shot = self._next_attack(self.model, own, gap, ours, guess, above)
            best, together = np.maximum(best, shot), np.hypot(together, shot)
            found = self._exposure(enemy, spots, theirs.is_seen | (gap <= _TOO_NEAR))
            harm = self._next_attack(enemy, self._theirs[number], gap, theirs, found, -above)
            # It has one gun for all its targets, so only what this one adds to them counts.
            others = self._other_targets[number]
            danger = danger + (np.hypot(harm, others) - others) * self._turns.attacks_to_come(self._table, enemy)
        later = best + _A_CHOICE * (together - best)
        return now, later, danger * self._level.caution * self._worth.tactics.worth_of_danger / self._worth.daring

    def _next_attack(
        self, model: Model, odds: Matchup, gap: Floats, views: _Views, sight: Floats, above: Floats
    ) -> Floats:
        """The worth of its best attack: as it stands, after a move with that chance of `sight`, or at a charge."""
        standing = views.is_seen * odds.harm(gap, False, views.is_covered, above)
        moving = sight * odds.harm(gap - self._move_of(model), True, views.is_covered | ~views.is_seen, above)
        blow = odds.blow * (_A_GUNNER_CHARGES if self._level.foresees_moves and odds.reach else 1.0)
        return np.max([standing, moving, blow * (gap <= self._charge_of(model))], axis=0)

    def _views(self, viewers: ModelBatch, targets: ModelBatch, odds: list[Matchup], gaps: list[Floats]) -> list[_Views]:
        """For each enemy. Cover is proved only within reach, where it could matter."""
        if not gaps:
            return []
        layout = self.referee.layout
        proofs, blocking = layout.prove(viewers, targets)
        is_seen = (proofs.verdicts != HIDDEN) & (np.ravel(gaps) > _TOO_NEAR)
        is_covered = np.zeros(len(is_seen), bool)
        is_near = np.concatenate([gap <= each.reach + self.move for each, gap in zip(odds, gaps, strict=True)])
        if len(rows := np.flatnonzero(is_seen & is_near)):
            pairs = viewers.rows(rows), targets.rows(rows)
            is_covered[rows] = self.referee.ruleset.sight.cover(layout, *pairs, blocking.counted[rows], EXACT) != OPEN
        return [*map(_Views, is_seen.reshape(len(gaps), -1), is_covered.reshape(len(gaps), -1))]

    @cached_property
    def _other_targets(self) -> Floats:
        """For each enemy, what it could gain by shooting at the model's friends instead."""
        friends, squares = self._scene.friends_of(self.model), np.zeros(len(self.enemies))
        pairs = [(number, it) for number in range(len(self.enemies)) for it in friends]
        near = [(n, it) for n, it in pairs if math.dist(self.enemies[n].at, it.at) <= self._theirs[n].reach + 1]
        seen = self.referee.layout.sees([self.enemies[number] for number, _ in near], [friend for _, friend in near])
        for number, friend in compress(near, seen):
            enemy = self.enemies[number]
            squares[number] += self._matchups.of(enemy, friend).in_the_open(math.dist(enemy.at, friend.at)) ** 2
        return _DISTRACTION * np.sqrt(squares)

    def _exposure(self, enemy: Model, spots: Floats, is_seen: Flags) -> Floats:
        """For each spot, the chance that the enemy has a line to it after a move."""
        layout, (x, y, z), hidden = self.referee.layout, enemy.at, spots[~is_seen]
        exposure = np.where(is_seen, 1.0, _ROUND_A_CORNER)
        if self._level.foresees_moves and len(hidden):
            angles = np.arctan2(self.model.at[1] - y, self.model.at[0] - x) + _BEARINGS
            posts = (x, y, z) + self._move_of(enemy) * np.c_[np.cos(angles), np.sin(angles), 0 * angles]
            if len(posts := posts[can_rest(layout, size_of(enemy), posts)]):
                viewers = ModelBatch.imagined(self._scene, enemy, posts.repeat(len(hidden), axis=0))
                targets = ModelBatch.imagined(self._scene, self.model, np.tile(hidden, (len(posts), 1)))
                sees = (layout.prove(viewers, targets)[0].verdicts != HIDDEN).reshape(len(posts), -1)
                exposure[~is_seen] = np.where(sees.any(axis=0), _FOUND, _NOT_FOUND)
        return exposure

    def _apart(self, spots: Floats, enemy: Model) -> Floats:
        """The inches between the bases. In a game of cubes, as if each stood in the middle of its own."""
        board, bases = self._scene.board, (self.model.base[0] + enemy.base[0]) / 2
        if board.cube:
            return abs(cubes_at(board, spots) - cubes_at(board, np.array([enemy.at]))).max(axis=1) * board.cube - bases
        return np.linalg.norm(spots - enemy.at, axis=1) - bases

    def _move_of(self, model: Model) -> float:
        return min(max(inches_before_a_shot(self._scene, model), 1.0), _LONGEST_MOVE)

    def _charge_of(self, model: Model) -> float:
        """The inches across which it could charge, less one for going round things."""
        charge = self.referee.ruleset.movement.charge
        moves = charge.moves * usual_allowance(self.referee, model, charge.mode)
        return moves * (self._scene.board.cube or 1) + charge.extra - 1
