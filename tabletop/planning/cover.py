"""Whether a model would be in cover from everyone who sees it."""

from dataclasses import replace

import numpy as np

from ..games import layout_of, referee_of
from ..geometry import TOUCHING, Floats
from ..geometry.contact import overlaps
from ..geometry.convex_hull import pieces_in_hull
from ..geometry.volume import Volume, inset
from ..rules.sight import Layout, ModelBatch
from ..rules.sight.judgement import rule_on
from ..scene import Model, Scene


def is_covered_from_all(scene: Scene, model: Model, spot: Floats, viewers: list[tuple[Model, Floats]]) -> bool:
    """Whether full rulings give the model cover at the spot from every viewer, each at its place, that sees it."""
    if _is_plainly_open(layout_of(scene), model, spot, viewers):
        return False
    placed = scene.with_models(there := replace(model, at=tuple(spot.tolist())))
    for viewer, place in sorted(viewers, key=lambda each: float(np.linalg.norm(each[1] - spot))):
        moved = replace(viewer, at=tuple(place.tolist()))
        ruling = rule_on(referee_of(placed if moved.at == viewer.at else placed.with_models(moved)), moved, there)
        if ruling.visible and not ruling.in_cover:
            return False
    return True


def _is_plainly_open(layout: Layout, model: Model, spot: Floats, viewers: list[tuple[Model, Floats]]) -> bool:
    """Whether some viewer has nothing at all in between, with no area under the target. No game gives cover then."""
    scene = layout.scene
    target = ModelBatch.imagined(scene, model, spot[None]).select(layout.targets)
    if overlaps(layout.obstacles, ~scene.terrain.bodies, target, -2 * TOUCHING).any():
        return False
    inner = inset(Volume(*target[0]), TOUCHING / 10)
    for viewer, place in viewers:
        others = np.arange(len(layout.ids)) < layout.first_screen
        others[[layout.first_model + layout.row(each) for each in (model, viewer)]] = False
        eye = Volume(*ModelBatch.imagined(scene, viewer, place[None]).select(layout.eyes)[0])
        if not len(pieces_in_hull(layout.obstacles, others, inset(eye, TOUCHING / 10), inner)):
            return True
    return False
