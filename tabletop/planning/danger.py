"""Estimates the wounds that a model would take at each spot of a threat map.

Each enemy that sees a spot takes its best shot, with the referee's odds for that range on bare, level ground: in the
open, or behind a low wall if the spot is proved to be in cover. Heights, auras and other models are left out.
"""

import math
from dataclasses import replace

import numpy as np
import shapely

from ..games import referee_of
from ..geometry import Flags, Floats, Ints
from ..progress import stop_if_asked
from ..rules.movement.routes import usual_allowance
from ..scene import Board, Model, Piece, Scene, Terrain
from ..scene.shapes import Box
from .deployment_spots import zone_of
from .firing import longest_before_a_shot
from .shots import Marksman
from .threat_map import Danger

# Nobody shoots from base contact.
_NEAREST = 2
_WALL_THICKNESS, _WALL_SHARE = 0.2, 0.55


class RangeCards:
    """The odds of shots at one model, by range. Enemies with the same profile share a card."""

    def __init__(self, scene: Scene, target: Model) -> None:
        self._scene, self._target, self.marksman = scene, target, Marksman()
        self._furthest = max(math.ceil(math.hypot(scene.board.width, scene.board.depth)), _NEAREST)
        self._cards: dict[tuple[Model, bool, bool], Floats] = {}
        health = target.stats.get("health")
        self._health = max(health - target.wounds, 1) if isinstance(health, int) else 1

    def danger(self, viewers: list[Model], enemies: str, spots: Floats, seen: Flags, are_covered: Flags) -> Danger:
        """`seen` has a row for each spot and a column for each viewer."""
        chances = np.zeros((len(spots), self._health + 1))
        chances[:, 0] = 1.0
        for viewer, sees in zip(viewers, seen.T, strict=True):
            for is_covered in (False, True):
                if len(rows := np.flatnonzero(sees & (are_covered == is_covered))):
                    chances[rows] = _added(chances[rows], self._shots(viewer, enemies, spots[rows], is_covered))
        return Danger(chances @ np.arange(self._health + 1), chances[:, -1])

    def _shots(self, viewer: Model, enemies: str, spots: Floats, is_covered: bool) -> Floats:
        """For each spot, the chance of each number of wounds."""
        if enemies == "zone":
            apart = shapely.distance(zone_of(self._scene, viewer), shapely.points(spots[:, :2]))
        else:
            apart = np.linalg.norm(spots - viewer.at, axis=1) - viewer.base[0] / 2
        apart = apart - self._target.base[0] / 2
        standing = self._card(viewer, False, is_covered)[self._inches(apart)]
        if enemies != "moved":
            return standing
        nearer = apart - inches_before_a_shot(self._scene, viewer)
        moving, counts = self._card(viewer, True, is_covered)[self._inches(nearer)], np.arange(self._health + 1)
        return np.where((moving @ counts > standing @ counts)[:, None], moving, standing)

    def _inches(self, apart: Floats) -> Ints:
        return np.ceil(apart).clip(_NEAREST, self._furthest).astype(np.int64)

    def _card(self, viewer: Model, has_moved: bool, is_covered: bool) -> Floats:
        """The chances of wounds at each whole inch. They change in a few steps, which are found by halving."""
        shooter = replace(viewer, id="shooter", name=viewer.label, at=(0.0, 0.0, 0.0), turn=0.0)
        key = replace(shooter, name=""), has_moved, is_covered
        if key not in self._cards:
            card, spans = np.zeros((self._furthest + 1, self._health + 1)), [(_NEAREST, self._furthest)]
            for inches in spans[0]:
                card[inches] = self._chances(shooter, inches, has_moved, is_covered)
            while spans:
                near, far = spans.pop()
                if far - near <= 1 or np.array_equal(card[near], card[far]):
                    card[near:far] = card[near]
                else:
                    middle = (near + far) // 2
                    card[middle] = self._chances(shooter, middle, has_moved, is_covered)
                    spans += (near, middle), (middle, far)
            self._cards[key] = card
        return self._cards[key]

    def _chances(self, shooter: Model, inches: int, has_moved: bool, is_covered: bool) -> Floats:
        stop_if_asked()
        board, target = self._scene.board, self._target
        middle, face = 1.5 * board.cube_side, 1.5 * board.cube_side + shooter.base[0] / 2 + inches - 0.01
        shooter = replace(shooter, at=(middle, middle, 0.0))
        target = replace(target, at=(face + target.base[0] / 2, middle, 0.0), turn=180.0)
        shape = Box(_WALL_THICKNESS, 2 * target.base[1], _WALL_SHARE * target.height)
        wall = Piece("wall", shape, (face - _WALL_THICKNESS / 2, middle, 0.0), traits=("low", "cover"))
        bare = replace(
            Scene("", self._scene.rules, self._scene.own_rules, Board(face + 4 * middle, 2 * middle, board.cube)),
            terrain=Terrain((wall,) * is_covered),
            models=(shooter, target),
            house_rules=self._scene.house_rules,
            named_rules=self._scene.named_rules,
        )
        odds = self.marksman.best(bare, shooter, target, self.marksman.guns_of(bare, shooter), has_moved)
        return _added(np.eye(1, self._health + 1), np.array([odds.wounds if odds else (1.0,)]))[0]


def inches_before_a_shot(scene: Scene, model: Model) -> float:
    """How far the model may move and still shoot."""
    mode = longest_before_a_shot(scene, model)
    return usual_allowance(referee_of(scene), model, mode.name) * (scene.board.cube_side if mode.unit == "cubes" else 1)


def _added(before: Floats, more: Floats) -> Floats:
    """The chances of each total of wounds, row by row. The last column of `before` stands for that many or more."""
    total, health = np.zeros_like(before), before.shape[1] - 1
    for wounds, chance in enumerate(more.T):
        alive = max(health - wounds, 0)
        total[:, wounds : wounds + alive] += before[:, :alive] * chance[:, None]
        total[:, health] += before[:, alive:].sum(axis=1) * chance
    return total
