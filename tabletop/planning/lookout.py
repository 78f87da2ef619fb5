"""Proves whether one viewer threatens a model at each of many spots, from wherever that viewer may stand.

A whole branch of the viewer's places is treated as one large viewer. If that is no threat, none of them is. If it is,
the place nearest its line is tried, and the branch is split.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..games import layout_of, referee_of, ruleset_of
from ..geometry import Flags, Floats, Ints
from ..geometry.bases import CORNERED, HALF_DEPTH, HALF_WIDTH, TOP
from ..geometry.sight import search
from ..geometry.sight.proof import BUDGET, CHUNK
from ..geometry.spread import EXACT, Spread
from ..rules.profiles import longest_weapon
from ..rules.sight import ModelBatch, cover
from ..rules.sight.layout import Blocking
from ..scene import Model, Scene
from .whereabouts import Patch, Standing, Whereabouts

# In this order, so that of several places the greatest decides.
SAFE, UNPROVED, THREATENED = range(3)
_OF_VERDICT = np.array([{search.HIDDEN: SAFE, search.VISIBLE: THREATENED}.get(each, UNPROVED) for each in range(3)])
_OF_COVER = np.array([{cover.COVERED: SAFE, cover.OPEN: THREATENED}.get(each, UNPROVED) for each in range(3)])
# Proofs between one pause and the next. Cover takes longer than sight.
_SIGHTS_AT_ONCE, _COVERS_AT_ONCE = 2048, 128
# On dense meshes one branch can take 0.15 s, and work can only be stopped between chunks.
_BRANCHES_IN_A_CHUNK = 8
# A branch that takes more cells than this to decide is quicker to split.
_BUDGET_FOR_A_BRANCH = 10_000
# The branches tried for one spot in one patch, before it is called unproved.
_MOST_BRANCHES = 6000


class _Targets(NamedTuple):
    """The model at some spots, and what stops sight of it there."""

    at: Floats
    blocking: Blocking

    def rows(self, chosen: Ints | Flags) -> "_Targets":
        counted, forbidding = self.blocking
        return _Targets(self.at[chosen], Blocking(counted[chosen], None if forbidding is None else forbidding[chosen]))


@dataclass(frozen=True, eq=False)
class Lookout:
    """A viewer that threatens the model by seeing it, or if `needs_open_shot` only by seeing it out of cover."""

    scene: Scene
    viewer: Model
    model: Model
    weapon_range: float | None = None
    needs_open_shot: bool = False

    def from_place(self, place: Floats, spots: Floats, found: Ints) -> Iterator[None]:
        """Raises `found`, for each spot, to what the viewer proves from this one place. It pauses after each batch."""
        for rows in self._undecided(found, self._at_once):
            places = np.broadcast_to(place, (len(rows), 3))
            found[rows] = np.maximum(found[rows], self._ask(places, self._targets(place, spots[rows])))
            yield

    def from_anywhere(self, whereabouts: Whereabouts, spots: Floats, found: Ints) -> Iterator[None]:
        """Raises `found`, for each spot, to what the viewer proves from any of its whereabouts."""
        for patch in sorted(whereabouts.patches, key=lambda each: -len(each.places.at)):
            for rows in self._undecided(found, _SIGHTS_AT_ONCE):
                part = found[rows]
                yield from self._search(patch, self._targets(patch.typical, spots[rows]), part)
                found[rows] = part

    @property
    def _at_once(self) -> int:
        return _COVERS_AT_ONCE if self.needs_open_shot else _SIGHTS_AT_ONCE

    def _undecided(self, found: Ints, at_once: int) -> Iterator[Ints]:
        rows = np.flatnonzero(found != THREATENED)
        return (rows[first : first + at_once] for first in range(0, len(rows), at_once))

    def _targets(self, place: Floats, spots: Floats) -> _Targets:
        layout, there = layout_of(self.scene), ModelBatch.imagined(self.scene, self.model, spots)
        here = ModelBatch.imagined(self.scene, self.viewer, np.broadcast_to(place, spots.shape))
        return _Targets(spots, layout.sight.blocking(layout, here, there))

    def _search(self, patch: Patch, targets: _Targets, found: Ints) -> Iterator[None]:
        """Works through a queue of spots and branches, from the root down, until each spot is decided."""
        rows, nodes, tried = np.arange(len(found)), np.zeros(len(found), np.int64), np.zeros(len(found), np.int64)
        while len(rows):
            now = np.argsort(nodes[: self._at_once], kind="stable")
            to_split = now[self._try_branches(patch, targets, rows[now], nodes[now], found)]
            tried += np.bincount(rows[now], minlength=len(tried))
            rows = np.r_[rows[len(now) :], rows[to_split].repeat(2)]
            nodes = np.r_[nodes[len(now) :], patch.tree.children(nodes[to_split]).ravel()]
            is_spent = tried[rows] > _MOST_BRANCHES
            np.maximum.at(found, rows[is_spent], UNPROVED)
            is_due = ~is_spent & (found[rows] != THREATENED)
            rows, nodes = rows[is_due], nodes[is_due]
            yield

    def _try_branches(self, patch: Patch, targets: _Targets, rows: Ints, nodes: Ints, found: Ints) -> Flags:
        """Records what these branches prove of these spots. Returns the flags of those that must be split."""
        tree, (at, _, standings) = patch.tree, patch.places
        answers, eyes = self._ask_branches(patch, targets.rows(rows), nodes)
        is_leaf, is_legal = tree.is_leaf[nodes], standings[tree.members[nodes]] == Standing.LEGAL
        np.maximum.at(found, rows[is_leaf], np.minimum(answers, np.where(is_legal, THREATENED, UNPROVED))[is_leaf])
        due = np.flatnonzero((answers == THREATENED) & (found[rows] != THREATENED))
        nearest = tree.members[tree.leaves_near(nodes[due], eyes[due])]
        is_witness = standings[nearest] >= Standing.NEARLY
        due, nearest = due[is_witness], nearest[is_witness]
        witnessed = self._ask(at[nearest], targets.rows(rows[due]))
        found[rows[due[witnessed == THREATENED]]] = THREATENED
        return (answers != SAFE) & ~is_leaf

    def _ask_branches(self, patch: Patch, targets: _Targets, nodes: Ints) -> tuple[Ints, Floats]:
        tree, answers, eyes = patch.tree, np.full(len(nodes), SAFE), np.zeros((len(nodes), 3))
        nearest = targets.at.clip(tree.lows[nodes], tree.highs[nodes])
        is_in_range = self._are_in_range(nearest, targets.at, are_rough=~tree.is_leaf[nodes])
        for are_leaves, budget in ((False, _BUDGET_FOR_A_BRANCH), (True, BUDGET)):
            if len(rows := np.flatnonzero(is_in_range & (tree.is_leaf[nodes] == are_leaves))):
                places, offsets = patch.places.at[tree.members[nodes[rows]]], tree.boxes[nodes[rows]]
                offsets[:, : TOP + 1] -= places[:, (0, 1, 2, 2)]
                answers[rows], eyes[rows] = self._look(places, targets.rows(rows), Spread(offsets), budget)
        return answers, eyes

    def _ask(self, places: Floats, targets: _Targets) -> Ints:
        """For each exact place and its target, the threat."""
        answers = np.full(len(places), SAFE)
        if len(rows := np.flatnonzero(self._are_in_range(places, targets.at))):
            answers[rows] = self._look(places[rows], targets.rows(rows), EXACT, BUDGET)[0]
        return answers

    def _look(self, places: Floats, targets: _Targets, spread: Spread, budget: int) -> tuple[Ints, Floats]:
        """For each place and target, the threat from anywhere in the spread, and where any line of sight starts."""
        layout, here = layout_of(self.scene), ModelBatch.imagined(self.scene, self.viewer, places)
        there = ModelBatch.imagined(self.scene, self.model, targets.at)
        eyes = spread.anywhere(here.select(layout.eyes))
        chunk = CHUNK if spread is EXACT else _BRANCHES_IN_A_CHUNK
        proofs = layout.prove_past(targets.blocking, eyes, there.select(layout.targets), budget, chunk)
        answers = _OF_VERDICT[proofs.verdicts]
        if self.needs_open_shot and len(rows := np.flatnonzero(answers != SAFE)):
            counted = targets.blocking.counted[rows]
            covers = ruleset_of(self.scene).sight.cover(
                layout, here.rows(rows), there.rows(rows), counted, spread.rows(rows)
            )
            answers[rows] = np.minimum(answers[rows], _OF_COVER[covers])
        return answers, proofs.lines[:, 0]

    def _are_in_range(self, places: Floats, spots: Floats, are_rough: Flags | None = None) -> Flags:
        """Whether the weapon reaches from each place. From a rough one, both bases count as discs that hold them."""
        if self.weapon_range is None:
            return np.ones(len(places), bool)
        scene, layout = self.scene, layout_of(self.scene)
        ends = [
            ModelBatch.imagined(scene, *end).select(layout.targets)
            for end in ((self.viewer, places), (self.model, spots))
        ]
        for volumes in ends if are_rough is not None else ():
            sides = volumes[are_rough][:, (HALF_WIDTH, HALF_DEPTH)]
            radii = np.where(volumes[are_rough, CORNERED], np.hypot(*sides.T), sides.max(axis=1))
            volumes[are_rough, HALF_WIDTH], volumes[are_rough, HALF_DEPTH], volumes[are_rough, CORNERED] = (
                radii,
                radii,
                0,
            )
        return ruleset_of(scene).movement.are_in_range(layout, ends[0], ends[1], self.weapon_range)


def range_of(scene: Scene, model: Model) -> float | None:
    """The range of the model's longest weapon. None if it has no weapons, or one with no limit."""
    weapon = longest_weapon(scene, model)
    if weapon is None or any("range" not in each.figures for each in model.weapons):
        return None
    referee = referee_of(scene)
    return referee.ruleset.named.on(referee, model, "shooting", weapon=weapon).weapon.figures.get("range")
