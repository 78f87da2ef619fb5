"""Visible or hidden, for many pairs at once. Rulings, shading and close calls all come through here."""

import numpy as np

from ..geometry.arrays import Flags, Floats
from ..geometry.obstacles import pack
from ..geometry.sight.proof import Proofs, prove
from ..geometry.volume import Volume
from ..scene.scene import Scene, once_per_scene
from .games import ruleset_of
from .layout import Figures, Layout, column_at


@once_per_scene
def layout_of(scene: Scene) -> Layout:
    ruleset, models = ruleset_of(scene), scene.models
    placed = [
        *map(ruleset.piece_obstacle, scene.terrain),
        *(column_at(ruleset.model_obstacle(each)) for each in models),
    ]
    return Layout(
        scene,
        pack(placed),
        ids=(*(piece.id for piece in scene.terrain), *(model.id for model in models)),
        true_volumes=_rows([model.volume for model in models]),
        eyes=_rows([ruleset.looks_from(model) for model in models]),
        targets=_rows([ruleset.as_target(model) for model in models]),
    )


def _rows(volumes: list[Volume]) -> Floats:
    return np.array(volumes, float).reshape(-1, len(Volume._fields))


def prove_sight(scene: Scene, viewers: Figures, targets: Figures) -> tuple[Proofs, Flags]:
    """The proof for each pair, and the obstacles that counted in it."""
    layout = layout_of(scene)
    counted = ruleset_of(scene).blocking(layout, viewers, targets)
    return prove(layout.obstacles, viewers.select(layout.eyes), targets.select(layout.targets), counted), counted
