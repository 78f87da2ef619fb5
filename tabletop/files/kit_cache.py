"""Keeps the solids of our own kit between runs, since building them would be a tenth of a ruling's wait."""

from ..geometry.solid import Solid
from ..scene import shapes
from ..scene.limits import buildable
from ..scene.shapes import Compound, solid_of
from .meshes import cache


def built_once(compound: Compound) -> Compound:
    """Returns the shape, recalled if an earlier run built and checked it, and otherwise built and kept."""
    if kept := cache.recall(repr(compound)):
        shapes.ready_made[compound] = Solid(kept["vertices"], kept["faces"])
    else:
        solid = solid_of(buildable(compound))
        cache.keep(repr(compound), {"vertices": solid.vertices, "faces": solid.faces})
    return compound
