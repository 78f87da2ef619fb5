"""Where one model would see an enemy, on every floor of the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..geometry.arrays import Floats, Ints
from ..geometry.standing import floors
from ..geometry.volume import Volume
from ..rules.layout import Figures
from ..rules.verdicts import prove_sight
from ..scene.model import Model
from ..scene.scene import Scene
from ..scene.terrain import Terrain

# Spots along the board's longer side, for each pass.
_PASSES = 36, 72, 144
# Between batches of this many spots, work that is no longer wanted can be dropped. One batch keeps to one core.
_BATCH = 512


@dataclass(frozen=True, eq=False)
class Shading:
    spots: Floats  # (n, 3)
    step: float
    verdicts: Ints


def shade(scene: Scene, viewer: Model, like: Model | None = None) -> Iterator[Shading | None]:
    """Ever finer shadings, with None between batches. Each spot is proved, as a ruling there would be.

    The enemy is `like`, or else the viewer's most usual enemy, or else one like the viewer.
    """
    scene, enemy = _with_enemy(scene, viewer, like)
    for across in _PASSES:
        step = max(scene.board.width, scene.board.depth) / across
        spots = _spots(scene.terrain, (scene.board.width, scene.board.depth), _at_origin(enemy.volume), step)
        verdicts = np.empty(len(spots), np.int64)
        for first in range(0, len(spots), _BATCH):
            yield None
            targets = Figures.imagined(scene, enemy, spots[first : first + _BATCH])
            viewers = Figures.imagined(scene, viewer, np.tile(viewer.at, (len(targets.models), 1)))
            verdicts[first : first + _BATCH] = prove_sight(scene, viewers, targets)[0].verdicts
        yield Shading(spots, step, verdicts)


def usual_enemy(scene: Scene, viewer: Model) -> Model | None:
    enemies = scene.enemies_of(viewer)
    builds = [(each.base, each.height, each.keywords, each.status) for each in enemies]
    return enemies[builds.index(max(builds, key=builds.count))] if enemies else None


def _with_enemy(scene: Scene, viewer: Model, like: Model | None) -> tuple[Scene, Model]:
    if enemy := like or usual_enemy(scene, viewer):
        return scene, enemy
    # No id or team that a file can give is empty.
    enemy = replace(viewer, id="", team="", keywords=(), status=())
    return replace(scene, models=(*scene.models, enemy)), enemy


def _at_origin(volume: Volume) -> Volume:
    return volume._replace(x=0.0, y=0.0, bottom=0.0, top=round(volume.top - volume.bottom, 9))


@lru_cache(maxsize=4 * len(_PASSES))
def _spots(terrain: Terrain, board: tuple[float, float], volume: Volume, step: float) -> Floats:
    columns, rows = np.meshgrid(*(np.arange(step / 2, side, step) for side in board))
    volumes = np.tile(volume, (columns.size, 1))
    volumes[:, 0], volumes[:, 1] = columns.ravel(), rows.ravel()
    heights = floors(terrain.obstacles, terrain.bodies, volumes)
    places, storeys = np.nonzero(~np.isnan(heights))
    return np.c_[volumes[places, :2], heights[places, storeys]]
