"""Limits on how much geometry a small file may ask for. They are checked before the slow work that they guard."""

import itertools
from collections.abc import Hashable, Iterable

from ..errors import SceneError, reading
from .parsers import SMALLEST
from .shapes import Compound, Mesh, Plain, Shape, Wall, solid_of
from .terrain import Piece
from .triangle_estimates import block_triangles, crossing_triangles, wall_crossings
from .units import LONGEST

# In one scene. Copies of a shape share their triangles, and count once.
MOST_BUILT_TRIANGLES, MOST_MESH_TRIANGLES = 500_000, 8_000_000
MOST_WALL_CROSSINGS = 1_000_000
# In one compound shape, before its parts are joined.
MOST_BLOCK_TRIANGLES = 50_000


class Allowance:
    """What the terrain of one scene has used so far. It raises SceneError at the first piece too many."""

    def __init__(self) -> None:
        self._counted: dict[Hashable, int] = {}
        self._totals = {"meshes": 0, "shapes": 0}
        self._crossings = 0

    def take(self, shape: Shape) -> None:
        """Counts the triangles that a shape is likely to have, without building it."""
        if isinstance(shape, Mesh):
            self.take_triangles(shape.solid, shape.triangles_in_file, is_mesh=True)
        elif shape not in self._counted:
            self.take_triangles(shape, block_triangles(shape))
            self.take_triangles(shape, block_triangles(shape) + crossing_triangles(shape, MOST_BUILT_TRIANGLES))
            self._crossings += wall_crossings(shape, MOST_WALL_CROSSINGS)
            if self._crossings > MOST_WALL_CROSSINGS:
                over = f"it takes the walls over the limit of {MOST_WALL_CROSSINGS:,} places where their faces cross"
                raise SceneError(f"{over}. Make it smoother or thinner")

    def take_triangles(self, key: Hashable, triangles: int, is_mesh: bool = False) -> None:
        """Counts them for the shape with this key. Only its largest count stands."""
        kind, most = ("meshes", MOST_MESH_TRIANGLES) if is_mesh else ("shapes", MOST_BUILT_TRIANGLES)
        before = self._counted.get(key, 0)
        self._counted[key] = max(before, triangles)
        self._totals[kind] += self._counted[key] - before
        if self._totals[kind] > most:
            raise SceneError(f"it takes the {kind} over the limit of {most:,} triangles")


def within_limits(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """The pieces, each built. Raises SceneError at the first one too many, and draws no more from `pieces`."""
    allowance, taken = Allowance(), []
    for piece in pieces:
        with reading(f"terrain {piece.id!r}"):
            solid, is_mesh = piece.placed.solid, isinstance(piece.shape, Mesh)
            allowance.take(piece.shape)
            # Building and repair can make more triangles than were foreseen.
            allowance.take_triangles(solid if is_mesh else piece.shape, len(solid.faces), is_mesh)
        taken.append(piece)
    return tuple(taken)


def buildable(shape: Plain | Compound) -> Shape:
    """Returns the shape. Raises SceneError if building it would take too much, or leave nothing."""
    Allowance().take(shape)
    if isinstance(shape, Compound):
        with reading("parts"):
            _check_compound(shape)
    elif isinstance(shape, Wall) and (shape.outline.is_empty or not len(solid_of(shape).faces)):
        raise SceneError("openings: they leave nothing of the wall")
    return shape


def _check_compound(compound: Compound) -> None:
    triangles = (len(solid_of(buildable(part.shape)).faces) * part.copies for part in compound.parts)
    if any(so_far > MOST_BLOCK_TRIANGLES for so_far in itertools.accumulate(triangles)):
        raise SceneError(f"they come to over {MOST_BLOCK_TRIANGLES:,} triangles, which is the limit")
    solid = solid_of(compound)
    if not len(solid.faces) or solid.bounds[1, 2] < SMALLEST:
        raise SceneError("they leave nothing above the piece's underside")
    if abs(solid.bounds).max() > LONGEST:
        raise SceneError(f"they reach beyond the limit of {LONGEST:,.0f} inches")
