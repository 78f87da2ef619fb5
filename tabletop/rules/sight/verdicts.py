"""Visible or hidden, for many pairs at once. Rulings, shading and close calls all share this layout and proof."""

from ...geometry.arrays import Flags
from ...geometry.sight.proof import Proofs
from ...scene.scene import Scene, once_per_scene
from ..games import ruleset_of
from .layout import Layout, Lineup


@once_per_scene
def layout_of(scene: Scene) -> Layout:
    return Layout.of(scene, ruleset_of(scene))


def prove_sight(scene: Scene, viewers: Lineup, targets: Lineup) -> tuple[Proofs, Flags]:
    """The proof for each pair, and the obstacles that counted in it."""
    proofs, blocking = layout_of(scene).prove(viewers, targets)
    return proofs, blocking.counted
