"""What one model's attacks on another are worth, by range, from the referee's odds on bare ground."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from ..games import ruleset_of
from ..geometry import Flags, Floats
from ..planning.range_cards import STOREY, RangeCards
from ..scene import Board, Model, Scene
from .worth import Worth


class Matchup:
    """One shooter and one target."""

    def __init__(self, scene: Scene, worth: Worth, shooter: Model, target: Model) -> None:
        board = Board(scene.board.width, scene.board.depth, scene.board.cube)
        bare = Scene(
            "", scene.rules, scene.own_rules, board, house_rules=scene.house_rules, named_rules=scene.named_rules
        )
        self._cards = _range_cards(bare, replace(_profile(scene, target), id="target"))
        self._worth, self._shooter, self._target = worth, _profile(scene, shooter), target
        self._harms: dict[tuple[bool, ...], Floats] = {}

    def harm(self, apart: Floats, has_moved: bool, is_covered: Flags, above: Floats) -> Floats:
        """The worth of its best shot, across each gap and from so many inches above."""
        inches, is_above, found = self._cards.inches(apart), above >= STOREY - 0.1, np.zeros(len(apart))
        for kind in {*zip(is_covered.tolist(), is_above.tolist(), strict=True)}:
            rows = (is_covered == kind[0]) & (is_above == kind[1])
            found[rows] = self._card(has_moved, *kind)[inches[rows]]
        return found

    @cached_property
    def reach(self) -> float:
        """The longest gap, in inches, across which it can do harm without moving."""
        return float(np.flatnonzero(self._card(False, False, False)).max(initial=0))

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


def _profile(scene: Scene, model: Model) -> Model:
    """The model without all that changes from turn to turn, but for the statuses that bear on a shot."""
    status = tuple(each for each in model.status if each in ruleset_of(scene).sight.statuses)
    return replace(model, id="", name="", at=(0.0, 0.0, 0.0), turn=0.0, status=status, wounds=0, counters={})


@lru_cache(maxsize=256)
def _range_cards(bare: Scene, target: Model) -> RangeCards:
    return RangeCards(bare, target)
