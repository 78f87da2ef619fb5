"""Estimates the wounds that a model would take at each spot of a threat map.

Each enemy that sees a spot takes its best shot, with the referee's odds for that range on bare, level ground: in the
open, or behind a low wall if the spot is proved to be in cover. Heights, auras and other models are left out.
"""

import numpy as np
import shapely

from ..games import referee_of
from ..geometry import Flags, Floats
from ..rules.movement.routes import usual_allowance
from ..scene import Model, Scene
from .deployment_spots import zone_of
from .firing import longest_before_a_shot
from .range_cards import RangeCards
from .threat_map import Danger


class DangerEstimate:
    """Adds up the shots at one model."""

    def __init__(self, scene: Scene, target: Model) -> None:
        self._scene, self._target, self.cards = scene, target, RangeCards(scene, target)
        health = target.stats.get("health")
        self._health = max(health - target.wounds, 1) if isinstance(health, int) else 1
        self._chances: dict[tuple[str, bool, bool], Floats] = {}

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
        standing = self._card(viewer, False, is_covered)[self.cards.inches(apart)]
        if enemies != "moved":
            return standing
        nearer = apart - inches_before_a_shot(self._scene, viewer)
        moving, counts = self._card(viewer, True, is_covered)[self.cards.inches(nearer)], np.arange(self._health + 1)
        return np.where((moving @ counts > standing @ counts)[:, None], moving, standing)

    def _card(self, viewer: Model, has_moved: bool, is_covered: bool) -> Floats:
        """The chances of each number of wounds, at each whole inch."""
        if (key := (viewer.id, has_moved, is_covered)) not in self._chances:
            unhurt, card = np.eye(1, self._health + 1), self.cards.card(viewer, has_moved, is_covered)
            self._chances[key] = np.vstack([_added(unhurt, np.array([it.wounds if it else (1.0,)])) for it in card])
        return self._chances[key]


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
