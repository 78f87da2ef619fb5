"""The referee's odds of attacks on one model at each range, on bare ground, for estimates over very many spots."""

import math
from dataclasses import replace

import numpy as np

from ..games import referee_of, ruleset_of
from ..geometry import Floats, Ints
from ..progress import stop_if_asked
from ..rules.attacks.attack_rules import weapons_and_powers
from ..rules.attacks.odds import Odds, odds_if_known
from ..rules.profiles import is_melee
from ..rules.reliance import Reliance, noting
from ..rules.sight.sighting import without_exposure
from ..scene import Board, Model, Piece, Scene, Terrain
from ..scene.shapes import Box
from .shots import Marksman

# Nobody shoots from base contact.
_NEAREST = 2
_SHORT = 0.01  # of each whole inch, so as to be within a limit there
_WALL_THICKNESS, _WALL_SHARE = 0.2, 0.55
# Inches above its target at which a shooter has the high ground in any game.
STOREY = 3.0

Card = list[Odds | None]  # the best shot, at each whole inch between the bases


class RangeCards:
    """Enemies with the same profile share their cards."""

    def __init__(self, scene: Scene, target: Model) -> None:
        self._scene, self._target, self.marksman = scene, target, Marksman()
        self._furthest = max(math.ceil(math.hypot(scene.board.width, scene.board.depth)), _NEAREST)
        self._cards: dict[tuple[Model, bool, bool, bool], Card] = {}
        self._blows: dict[Model, list[Odds]] = {}

    def inches(self, apart: Floats) -> Ints:
        """The place on a card for each gap between the bases."""
        return np.ceil(apart).clip(_NEAREST, self._furthest).astype(np.int64)

    def card(self, shooter: Model, has_moved: bool, is_covered: bool, is_above: bool = False) -> Card:
        """The referee is asked once for each stretch between two of the limits that the attack relies on."""
        shooter = replace(shooter, id="shooter", name=shooter.label, at=(0.0, 0.0, STOREY * is_above), turn=0.0)
        if (key := (replace(shooter, name=""), has_moved, is_covered, is_above)) not in self._cards:
            card: Card = [None] * _NEAREST
            while len(card) <= self._furthest:
                with without_exposure(), noting(reliance := Reliance()):
                    shot = self._shot(shooter, len(card), has_moved, is_covered)
                ends = (self._first_beyond(limit, shooter) for _, limit in reliance.limits)
                card += [shot] * (min((it for it in ends if it > len(card)), default=self._furthest + 1) - len(card))
            self._cards[key] = card[: self._furthest + 1]
        return self._cards[key]

    def _first_beyond(self, limit: float, shooter: Model) -> int:
        """The first whole inch between the bases that is beyond a limit in the game's own unit."""
        if side := self._scene.board.cube:
            limit = (limit + 0.5) * side - (shooter.base[0] + self._target.base[0]) / 2
        return min(math.floor(limit + _SHORT), self._furthest) + 1

    def blows(self, fighter: Model) -> list[Odds]:
        """The odds of an attack in base contact, with each of its melee weapons."""
        if fighter not in self._blows:
            self._blows[fighter] = self._struck(self._bare(replace(fighter, id="shooter"), 0.0, False))
        return self._blows[fighter]

    def _struck(self, bare: Scene) -> list[Odds]:
        attacks, referee, (fighter, target) = ruleset_of(bare).attacks, referee_of(bare), bare.models
        weapons = filter(is_melee, weapons_and_powers(attacks, referee, fighter))
        blows = (attacks.attack(referee, fighter, target, each, attacks.modes[0]) for each in weapons)
        return [odds for each in blows if (odds := odds_if_known(each, bare.rules))]

    def _shot(self, shooter: Model, inches: int, has_moved: bool, is_covered: bool) -> Odds | None:
        stop_if_asked()
        bare = self._bare(shooter, inches - _SHORT, is_covered)
        shooter, target = bare.models
        return self.marksman.best(bare, shooter, target, self.marksman.guns_of(bare, shooter), has_moved)

    def _bare(self, shooter: Model, inches: float, is_covered: bool) -> Scene:
        """A table with just the two on it, so far apart, and any low wall against the target."""
        board, target, above = self._scene.board, self._target, shooter.at[2]
        middle, face = 1.5 * board.cube_side, 1.5 * board.cube_side + shooter.base[0] / 2 + inches
        target = replace(target, at=(face + target.base[0] / 2, middle, 0.0), turn=180.0)
        shape = Box(_WALL_THICKNESS, 2 * target.base[1], _WALL_SHARE * target.height)
        wall = Piece("wall", shape, (face - _WALL_THICKNESS / 2, middle, 0.0), traits=("low", "cover"))
        return replace(
            Scene("", self._scene.rules, self._scene.own_rules, Board(face + 4 * middle, 2 * middle, board.cube)),
            terrain=Terrain((wall,) * is_covered),
            models=(replace(shooter, at=(middle, middle, above)), target),
            house_rules=self._scene.house_rules,
            named_rules=self._scene.named_rules,
        )
