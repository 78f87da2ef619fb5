"""Where one model would see an enemy, on every floor of the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..games import layout_of
from ..geometry import Floats, Ints, Volume
from ..rules.sight import Layout, ModelBatch
from ..rules.spots import floors_under, once_per_table, size_of
from ..scene import Model, Scene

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
        spots = once_per_table(layout_of(scene), _spots, size_of(enemy), step)
        verdicts = np.empty(len(spots), np.int64)
        for first in range(0, len(spots), _BATCH):
            yield None
            targets = ModelBatch.imagined(scene, enemy, spots[first : first + _BATCH])
            viewers = ModelBatch.imagined(scene, viewer, np.tile(viewer.at, (len(targets.models), 1)))
            verdicts[first : first + _BATCH] = layout_of(scene).prove(viewers, targets)[0].verdicts
        yield Shading(spots, step, verdicts)


def usual_enemy(scene: Scene, viewer: Model) -> Model | None:
    """An enemy of the commonest size and kind, or None if the viewer has none."""
    enemies = scene.enemies_of(viewer)
    builds = [(each.base, each.height, each.keywords, each.status) for each in enemies]
    return enemies[builds.index(max(builds, key=builds.count))] if enemies else None


def _with_enemy(scene: Scene, viewer: Model, like: Model | None) -> tuple[Scene, Model]:
    if enemy := like or usual_enemy(scene, viewer):
        return scene, enemy
    # No id or team that a file can give is empty.
    enemy = replace(viewer, id="", team="", keywords=(), status=())
    return replace(scene, models=(*scene.models, enemy)), enemy


def _spots(layout: Layout, size: Volume, step: float) -> Floats:
    board = layout.scene.board
    grid = np.meshgrid(*(np.arange(step / 2, side, step) for side in (board.width, board.depth)))
    return floors_under(layout, size, np.stack(grid, axis=2).reshape(-1, 2))
