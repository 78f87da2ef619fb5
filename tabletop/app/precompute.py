"""Does the slow part of showing a table while a progress bar is still up."""

from ..rules.sight.verdicts import layout_of
from ..scene.scene import Scene


def precomputed(scene: Scene) -> Scene:
    """With what the first ruling and the first frame need already worked out."""
    layout_of(scene)
    for piece in scene.terrain:
        _ = piece.footprint, piece.placed.solid.simplified
    _ = scene.terrain.obstacles
    return scene
