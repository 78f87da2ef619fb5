"""A scene as one game's sight sees it, and the models that a question is asked about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..geometry.arrays import Flags, Floats, Ints
from ..geometry.extrusion import prism
from ..geometry.footprint import enclosing_ellipse, rectangle
from ..geometry.obstacles import Obstacles, Placed
from ..geometry.solid import Solid
from ..geometry.volume import Volume
from ..scene.model import Model
from ..scene.scene import Scene


class Figures(NamedTuple):
    """Some of a scene's models, each perhaps imagined somewhere else. One row for each question in a batch."""

    models: Ints  # indices into the scene's models
    shift: Floats  # (n, 3), from where the model really is

    @classmethod
    def of(cls, scene: Scene, models: Sequence[Model]) -> "Figures":
        return cls(np.array([scene.model_index[model.id] for model in models], np.int64), np.zeros((len(models), 3)))

    @classmethod
    def imagined(cls, scene: Scene, model: Model, spots: Floats) -> "Figures":
        return cls(np.full(len(spots), scene.model_index[model.id]), spots - model.at)

    def select(self, volumes: Floats) -> Floats:
        """From one volume for each of the scene's models, the volumes of these figures."""
        chosen = volumes[self.models]
        chosen[:, :4] += self.shift[:, (0, 1, 2, 2)]
        return chosen


@dataclass(frozen=True, eq=False)
class Layout:
    """Obstacles are the scene's pieces, then its models, in order. Volumes have a row for each model."""

    scene: Scene
    obstacles: Obstacles
    ids: tuple[str, ...]
    true_volumes: Floats
    eyes: Floats
    targets: Floats

    def counting(self, pieces: Flags, models: Flags | bool, viewers: Figures, targets: Figures) -> Flags:
        """One row of flags over all obstacles for each pair. Nobody is in its own way."""
        first_model, rows = len(self.scene.terrain), np.arange(len(viewers.models))
        counted = np.empty((len(rows), len(self.ids)), bool)
        counted[:, :first_model], counted[:, first_model:] = pieces, models
        counted[rows, first_model + viewers.models] = counted[rows, first_model + targets.models] = False
        return counted

    def named(self, indices: Ints) -> tuple[str, ...]:
        return tuple(self.ids[index] for index in indices)


def column_at(volume: Volume) -> Placed:
    """A volume as an obstacle."""
    turn = float(np.degrees(np.arctan2(volume.sin, volume.cos))) if volume.cos != 1 else 0.0
    solid = _unit_column(volume.half_width, volume.half_depth, bool(volume.cornered))
    return Placed(solid, (volume.x, volume.y, volume.bottom), turn, volume.top - volume.bottom)


@lru_cache(maxsize=1024)
def _unit_column(half_width: float, half_depth: float, cornered: bool) -> Solid:
    return prism((rectangle if cornered else enclosing_ellipse)(half_width, half_depth), 1.0)
