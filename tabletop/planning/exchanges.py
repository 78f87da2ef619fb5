"""The shots between a model at many spots and each of its enemies, by the referee's own odds.

Sight and cover are proved for all the spots at once. Spots that are alike in everything that an attack relies on then
share one answer from the referee, so no rule is written twice.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..games import layout_of, referee_of, ruleset_of
from ..geometry import TOUCHING, Flags, Floats, Ints
from ..geometry.sight import search
from ..geometry.spread import EXACT
from ..progress import stop_if_asked
from ..rules.attacks.odds import Odds
from ..rules.base_contact import OVERLAPS, TOUCHES, bases_in, may_be_within
from ..rules.reliance import Reliance, noting
from ..rules.sight import ModelBatch, cover
from ..rules.sight.judgement import rule_on
from ..rules.sight.sight_rules import UNIQUE
from ..rules.sight.sighting import without_exposure
from ..scene import Model, Scene, Weapon
from .shots import Marksman

_NOT_ASKED = -1


class _Sight(NamedTuple):
    """Of one enemy from each spot, or the other way round."""

    viewers: ModelBatch
    targets: ModelBatch
    verdicts: Ints
    lengths: Floats  # of the clear lines
    counted: Flags


class _Answer(NamedTuple):
    """What the referee says of one spot."""

    odds: Odds | None
    is_allowed: bool
    in_cover: bool | None  # None if the target is not seen
    reliance: Reliance


class Exchanges:
    """One model's shots from each of some spots, and the shots at it there."""

    def __init__(self, scene: Scene, model: Model, spots: Floats, marksman: Marksman) -> None:
        self._scene, self._model, self._spots, self._marksman = scene, model, spots, marksman
        self._layout, self._there = layout_of(scene), ModelBatch.imagined(scene, model, spots)
        self._volumes = self._there.select(self._layout.targets)
        self._sights: dict[tuple[str, bool], _Sight] = {}
        self._tried: dict[int, tuple[Scene, dict[tuple[str, bool], Reliance]]] = {}

    def is_seen_by(self, enemy: Model) -> Flags:
        """For each spot, whether it is not proved hidden from the enemy."""
        return self._sight(enemy, outward=False).verdicts != search.HIDDEN

    def shots_at(self, enemy: Model, has_moved: bool, among: Flags | bool = True) -> list[Odds | None]:
        """The model's best shot from each spot. None where it has none, or the spot is not `among` those asked."""
        return self._best(enemy, True, has_moved, among)

    def shots_from(self, enemy: Model, has_moved: bool = False) -> list[Odds | None]:
        """The enemy's best shot at the model on each spot."""
        return self._best(enemy, False, has_moved, True)

    def _best(self, enemy: Model, outward: bool, has_moved: bool, among: Flags | bool) -> list[Odds | None]:
        found: list[Odds | None] = [None] * len(self._spots)
        shooter = self._model if outward else enemy
        if not len(self._spots) or not (guns := self._marksman.guns_of(self._scene, shooter)):
            return found
        sight, attacks, referee = self._sight(enemy, outward), ruleset_of(self._scene).attacks, referee_of(self._scene)
        blind = tuple(gun for gun in guns if attacks.may_hit_unseen(referee, shooter, gun))
        waiting = np.flatnonzero(among & ((sight.verdicts != search.HIDDEN) | bool(blind)))
        kinds, covers = self._kinds(enemy, outward, waiting), np.full(len(self._spots), _NOT_ASKED)
        while len(waiting):
            row = waiting[0]
            answer = self._ask(row, enemy, outward, has_moved, blind if sight.verdicts[row] == search.HIDDEN else guns)
            alike = self._alike(waiting[kinds[waiting] == kinds[row]], enemy, sight, answer.reliance)
            if answer.is_allowed and len(alike) > 1:
                alike = self._with_equal_cover(alike, sight, covers, answer.in_cover)
            for each in alike.tolist():
                found[each] = answer.odds
            waiting = np.setdiff1d(waiting, alike, assume_unique=True)
        return found

    def _ask(self, row: int, enemy: Model, outward: bool, has_moved: bool, guns: tuple[Weapon, ...]) -> _Answer:
        stop_if_asked()
        there = replace(self._model, at=tuple(self._spots[row].tolist()))
        scene, notes = self._tried.pop(row) if row in self._tried else (self._scene.with_models(there), {})
        shooter, target = (there, enemy) if outward else (enemy, there)
        with without_exposure(), noting(reliance := notes.setdefault((enemy.id, outward), Reliance())):
            allowed = self._marksman.allowed(scene, shooter, target, guns, has_moved)
        # Otherwise the scene has kept something that another pair would rely on without a note.
        if reliance.is_on_range_alone:
            self._tried[row] = scene, notes
        ruling = referee_of(scene).once(rule_on, shooter, target) if allowed else None
        in_cover = ruling.in_cover if ruling and ruling.visible else None
        return _Answer(self._marksman.best_of(allowed), bool(allowed), in_cover, reliance)

    def _sight(self, enemy: Model, outward: bool) -> _Sight:
        if (key := (enemy.id, outward)) not in self._sights:
            stands = ModelBatch.of(self._scene, [enemy]).rows(np.zeros(len(self._spots), np.int64))
            viewers, targets = (self._there, stands) if outward else (stands, self._there)
            proofs, blocking = self._layout.prove(viewers, targets)
            lengths = np.zeros(len(self._spots))
            lines = proofs.lines[is_seen := proofs.verdicts == search.VISIBLE]
            lengths[is_seen] = np.linalg.norm(lines[:, 1] - lines[:, 0], axis=1)
            self._sights[key] = _Sight(viewers, targets, proofs.verdicts, lengths, blocking.counted)
        return self._sights[key]

    @cached_property
    def _footings(self) -> Ints:
        """A number for each spot, which is the same where the height and the terrain that the base touches are."""
        layout, volumes = self._layout, self._there.select(self._layout.true_volumes)
        pieces = np.ones(len(self._scene.terrain), bool)
        touched = [np.packbits(bases_in(layout, pieces, volumes, how), axis=1) for how in (TOUCHES, OVERLAPS)]
        footings = np.unique(np.column_stack([self._spots[:, 2], *touched]), axis=0, return_inverse=True)[1].ravel()
        return np.where(may_be_within(layout, self._there, TOUCHING).any(axis=1), UNIQUE, footings)

    def _kinds(self, enemy: Model, outward: bool, rows: Ints) -> Ints:
        """A number for each spot. Of these rows, those that share one are alike in all but range and cover."""
        kinds = -1 - np.arange(len(self._spots))
        if len(rows):
            sight, back = self._sight(enemy, outward), self._sight(enemy, not outward)
            own = ruleset_of(self._scene).sight.circumstances(
                self._layout, sight.viewers.rows(rows), sight.targets.rows(rows)
            )
            footings, verdicts = self._footings[rows], np.array([sight.verdicts[rows], back.verdicts[rows]])
            is_usual = (own != UNIQUE) & (footings != UNIQUE) & (verdicts != search.UNPROVED).all(axis=0)
            kinds[rows[is_usual]] = (4 * (own * len(kinds) + footings) + 2 * verdicts[0] + verdicts[1])[is_usual]
        return kinds

    def _alike(self, rows: Ints, enemy: Model, sight: _Sight, reliance: Reliance) -> Ints:
        """The first of the rows, and the others that are on its side of every limit that its answer relied on."""
        if any(not ids or self._model.id in ids for ids in reliance.places):
            return rows[:1]
        for other, limit in self._limits(enemy, reliance):
            theirs = np.broadcast_to(self._layout.targets[self._layout.row(other)], self._volumes[rows].shape)
            within = ruleset_of(self._scene).movement.are_in_range(self._layout, self._volumes[rows], theirs, limit)
            is_in_doubt = within & (sight.lengths[rows] > limit) & (reliance.measures_round_corners and other is enemy)
            if is_in_doubt[0]:
                return rows[:1]
            rows = rows[(within == within[0]) & ~is_in_doubt]
        return rows

    def _limits(self, enemy: Model, reliance: Reliance) -> Iterator[tuple[Model, float]]:
        """Each limit on a range from the model, with whom that range is to."""
        for ids, limit in reliance.limits:
            if not ids:
                yield enemy, limit
            elif self._model.id in ids:
                yield from ((self._scene.model(id), limit) for id in ids - {self._model.id})

    def _with_equal_cover(self, rows: Ints, sight: _Sight, covers: Ints, in_cover: bool | None) -> Ints:
        """The first of the rows, and the others that have its cover. `covers` keeps what has been proved."""
        if len(new := rows[covers[rows] == _NOT_ASKED]):
            pairs = sight.viewers.rows(new), sight.targets.rows(new)
            covers[new] = ruleset_of(self._scene).sight.cover(self._layout, *pairs, sight.counted[new], EXACT)
        first = covers[rows[0]]
        # On the very edge of cover, a ruling may try an eye that the search for many does not.
        is_sure = first != cover.UNPROVED and in_cover in (None, first == cover.COVERED)
        return rows[covers[rows] == first] if is_sure else rows[:1]
