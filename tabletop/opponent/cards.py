"""What one model's attacks on another are worth, by range, from the referee's odds on bare ground."""

import math
from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np

from ..games import ruleset_of
from ..geometry import Flags, Floats
from ..planning.danger import inches_before_a_shot
from ..planning.range_cards import STOREY
from ..rules.turns import Table
from ..scene import Model, Scene
from .profiles import as_a_shooter, as_a_target, bare_table, range_cards
from .worth import Worth

# The chance that a model goes on to shoot at a target that it sees, and at one that it does not.
_SEEN, _UNSEEN = 0.7, 0.3
_NEARLY = 0.8  # of its best shot
_RECHARGING = 0.3  # of a model's attacks to come, those that a shield will be back in time for


class Matchup:
    """One shooter and one target."""

    def __init__(self, scene: Scene, worth: Worth, shooter: Model, target: Model) -> None:
        self._cards = range_cards(bare_table(scene), as_a_target(scene, target))
        self._worth, self._shooter, self._target = worth, as_a_shooter(scene, shooter), target
        self._harms: dict[tuple[bool, ...], Floats] = {}

    def harm(self, apart: Floats, has_moved: bool, is_covered: Flags, above: Floats) -> Floats:
        """The worth of its best shot, across each gap and from so many inches above."""
        inches, is_above, found = self._cards.inches(apart), above >= STOREY - 0.1, np.zeros(len(apart))
        for kind in {*zip(is_covered.tolist(), is_above.tolist(), strict=True)}:
            rows = (is_covered == kind[0]) & (is_above == kind[1])
            found[rows] = self._card(has_moved, *kind)[inches[rows]]
        return found

    def in_the_open(self, apart: float) -> float:
        """The worth of its best shot across that gap, standing, on the level and with no cover."""
        return float(self._card(False, False, False)[self._cards.inches(np.array([apart]))[0]])

    @cached_property
    def reach(self) -> float:
        """The longest gap, in inches, across which it can do harm without moving."""
        return float(np.flatnonzero(self._card(False, False, False)).max(initial=0))

    @property
    def good_range(self) -> float:
        """The longest gap across which its shot is nearly at its best."""
        card = self._card(False, False, False)
        return float(np.flatnonzero(card > _NEARLY * card.max()).max(initial=0))

    @property
    def best(self) -> float:
        return float(self._card(False, False, False).max())

    @cached_property
    def blow(self) -> float:
        """The worth of its best attack in close combat, less what it suffers."""
        worth, blows = self._worth, self._cards.blows(self._shooter)
        return max([0.0, *(worth.harm(each, self._target) - worth.harm_back(each, self._shooter) for each in blows)])

    def _card(self, *kind: bool) -> Floats:
        if kind not in self._harms:
            card = self._cards.card(self._shooter, *kind)
            harms = {id(each): self._worth.harm(each, self._target) for each in {id(it): it for it in card}.values()}
            self._harms[kind] = np.array([harms[id(each)] for each in card])
        return self._harms[kind]


class Matchups:
    """Every shooter and target that one search asks about."""

    def __init__(self, scene: Scene, worth: Worth) -> None:
        self._scene, self._worth = scene, worth
        self._known: dict[tuple[object, ...], Matchup] = {}

    def of(self, shooter: Model, target: Model) -> Matchup:
        shields = target.counters.get(self._worth.tactics.shields)
        if (key := (shooter.id, shooter.status, target.id, target.status, shields)) not in self._known:
            self._known[key] = Matchup(self._scene, self._worth, shooter, target)
        return self._known[key]

    def fire_on(self, table: Table, target: Model) -> float:
        """What a shot by each enemy that sees the target would be worth."""
        enemies = table.scene.enemies_of(target) if table.is_on(target.id) else ()
        seeing = compress(enemies, table.layout.sees(enemies, [target]))
        return sum(self.of(each, target).in_the_open(math.dist(each.at, target.at)) for each in seeing)

    def worth_of_a_shield(self, table: Table, target: Model) -> float:
        """How much more the target's enemies could do to it, soon, for each shield that it lost now."""
        counter, turns = self._worth.tactics.shields, ruleset_of(table.scene).turns
        if not (shields := target.counters.get(counter, 0)) or not table.is_on(target.id):
            return 0.0
        bare, enemies, found = replace(target, counters={counter: 0}), table.scene.enemies_of(target), 0.0
        for enemy, sees in zip(enemies, table.layout.sees(enemies, [target]), strict=True):
            gap = math.dist(enemy.at, target.at) - inches_before_a_shot(table.scene, enemy)
            gain = max(self.of(enemy, bare).in_the_open(gap) - self.of(enemy, target).in_the_open(gap), 0.0)
            found += gain * max(turns.attacks_to_come(table, enemy) - _RECHARGING, 0.0) * (_SEEN if sees else _UNSEEN)
        return found / shields
