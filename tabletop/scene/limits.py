"""Limits on how much geometry a small file may ask for. They are checked before the slow work that they guard."""

from collections.abc import Hashable, Iterable

from ..files.meshes.formats import count_triangles
from ..files.meshes.loader import solid_key
from .errors import SceneError, reading
from .shapes import Design, Mesh, MeshRecipe
from .terrain import Piece
from .triangle_estimates import block_triangles, crossing_triangles, wall_crossings

# In one scene. Copies of a shape share their triangles, and count once.
MOST_BUILT_TRIANGLES, MOST_MESH_TRIANGLES = 500_000, 8_000_000
MOST_WALL_CROSSINGS = 1_000_000


class Allowance:
    """What the terrain of one scene has used so far. It raises SceneError at the first piece too many."""

    def __init__(self) -> None:
        self._counted: dict[Hashable, int] = {}
        self._built = self._meshes = self._crossings = 0

    def take(self, design: Design) -> None:
        """For a shape that may not be built yet."""
        if isinstance(design, Mesh):
            self._take_mesh(design.solid, design.triangles_in_file)
        elif isinstance(design, MeshRecipe):
            with reading("mesh"):
                triangles, key = count_triangles(design.file), solid_key(design)
            self._take_mesh(key, triangles)
        elif design not in self._counted:
            self._take_shape(design, block_triangles(design))
            self._take_shape(design, block_triangles(design) + crossing_triangles(design, MOST_BUILT_TRIANGLES))
            self._take_crossings(wall_crossings(design, MOST_WALL_CROSSINGS))

    def take_built(self, piece: Piece) -> None:
        """Building and repair can make more triangles than were foreseen."""
        shape, solid = piece.shape, piece.placed.solid
        self.take(shape)
        if isinstance(shape, Mesh):
            self._take_mesh(solid, len(solid.faces))
        else:
            self._take_shape(shape, len(solid.faces))

    def _more(self, key: Hashable, triangles: int) -> int:
        before = self._counted.get(key, 0)
        self._counted[key] = max(before, triangles)
        return max(triangles - before, 0)

    def _take_mesh(self, key: Hashable, triangles: int) -> None:
        self._meshes += self._more(key, triangles)
        if self._meshes > MOST_MESH_TRIANGLES:
            raise SceneError(f"it takes the meshes over the limit of {MOST_MESH_TRIANGLES:,} triangles")

    def _take_shape(self, key: Hashable, triangles: int) -> None:
        self._built += self._more(key, triangles)
        if self._built > MOST_BUILT_TRIANGLES:
            raise SceneError(f"it takes the shapes over the limit of {MOST_BUILT_TRIANGLES:,} triangles")

    def _take_crossings(self, crossings: int) -> None:
        self._crossings += crossings
        if self._crossings > MOST_WALL_CROSSINGS:
            over = f"it takes the walls over the limit of {MOST_WALL_CROSSINGS:,} places where their faces cross"
            raise SceneError(f"{over}. Make it smoother or thinner")


def within_limits(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """It takes no more of them after the first one too many."""
    allowance, taken = Allowance(), []
    for piece in pieces:
        with reading(f"terrain {piece.id!r}"):
            allowance.take_built(piece)
        taken.append(piece)
    return tuple(taken)
