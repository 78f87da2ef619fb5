"""Does the slow work of making a design into a shape, and checks what that leaves."""

import itertools

from ..files.meshes.loader import load_mesh
from .errors import SceneError, reading
from .limits import Allowance
from .parsers import SMALLEST
from .shapes import Compound, Design, Mesh, MeshRecipe, Shape, Wall, solid_of
from .units import LONGEST

MOST_BLOCK_TRIANGLES = 50_000


def built(design: Design) -> Shape:
    if isinstance(design, Mesh):
        return design
    if isinstance(design, MeshRecipe):
        with reading("mesh"):
            return load_mesh(design)
    Allowance().take(design)
    if isinstance(design, Compound):
        with reading("parts"):
            _check_compound(design)
    elif isinstance(design, Wall):
        _check_wall(design)
    return design


def _check_wall(wall: Wall) -> None:
    if wall.outline.is_empty or not len(solid_of(wall).faces):
        raise SceneError("openings: they leave nothing of the wall")


def _check_compound(compound: Compound) -> None:
    triangles = itertools.accumulate(len(solid_of(built(part.shape)).faces) * part.copies for part in compound.parts)
    if any(so_far > MOST_BLOCK_TRIANGLES for so_far in triangles):
        raise SceneError(f"they come to over {MOST_BLOCK_TRIANGLES:,} triangles, which is the limit")
    solid = solid_of(compound)
    if not len(solid.faces) or solid.bounds[1, 2] < SMALLEST:
        raise SceneError("they leave nothing above the piece's underside")
    if abs(solid.bounds).max() > LONGEST:
        raise SceneError(f"they reach beyond the limit of {LONGEST:,.0f} inches")
