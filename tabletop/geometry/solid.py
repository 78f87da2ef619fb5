"""A piece's surface in its own coordinates, with what the kernels need to know about it."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely

from .arrays import Floats, Ints, Records, record_type
from .box_tree import build_tree
from .mesh_outline import outline_of
from .repair import Repairs
from .simplify import Drawable, simplified
from .tolerances import BUMP, NOT_ZERO
from .topology import OPEN, area_vectors, group_labels, twins

if TYPE_CHECKING:
    from trimesh import Trimesh

# neighbours: the triangle across each edge, or OPEN.
# part: a label shared by connected triangles. closed: that part has no open edge.
# bottom: for a part that is open only underneath, as rocks often are, its lowest z. Else infinite.
# wall_normal: on a detailed surface, the way the wall beneath the detail faces. Zero on a plain one.
FACE = record_type(neighbours="3i8", part="i8", closed="?", bottom="f8", wall_normal="3f8")

# A cube of this side that holds more than so many triangles is detailed.
_DETAIL_CUBE = 1.5
_DETAIL_TRIANGLES = 100


class Surface(NamedTuple):
    triangles: Floats  # (n, 3, 3), in the tree's order
    faces: Records
    nodes: Records


class Index(NamedTuple):
    """The part of a surface that is slow to work out, and so worth keeping on disk."""

    order: Ints  # of the solid's faces in the tree
    faces: Records
    nodes: Records


class Solid:
    """A triangle mesh in inches: closed or open, in one part or many. Compared by identity."""

    def __init__(self, vertices: Floats, faces: Ints, repairs: Repairs | None = None) -> None:
        self.vertices = vertices
        self.faces = faces
        self.repairs = repairs or Repairs()

    def to_trimesh(self, is_simplified: bool = False) -> "Trimesh":
        """A new trimesh of the solid, or of its `simplified` copy, in inches and in its own coordinates."""
        from trimesh import Trimesh  # it takes most of a second to import, which no ruling may pay

        source = self.simplified if is_simplified else self
        return Trimesh(source.vertices.copy(), source.faces.copy(), process=False)

    @property
    def triangles(self) -> Floats:
        return self.vertices[self.faces]

    @cached_property
    def bounds(self) -> Floats:
        """The lowest and highest corner, shape (2, 3)."""
        return np.array([self.vertices.min(axis=0), self.vertices.max(axis=0)])

    @cached_property
    def simplified(self) -> Drawable:
        """What to draw: the solid itself, or a copy of a dense one with fewer triangles."""
        return simplified(self.vertices, self.faces)

    @cached_property
    def outline(self) -> shapely.Geometry:
        """What it covers, seen from above."""
        return outline_of(self.vertices, self.faces, self.rims)

    @cached_property
    def surface(self) -> Surface:
        order, faces, nodes = self.index
        return Surface(self.vertices[self.faces[order]], faces, nodes)

    @property
    def rims(self) -> Ints:
        """The two vertices of each open edge."""
        places, corners = np.nonzero(self.index.faces["neighbours"] == OPEN)
        owners = self.index.order[places]
        return np.c_[self.faces[owners, corners], self.faces[owners, (corners + 1) % 3]]

    @cached_property
    def has_an_inside(self) -> bool:
        """Whether every part is closed, or open only underneath."""
        return bool((self.index.faces["closed"] | np.isfinite(self.index.faces["bottom"])).all())

    @cached_property
    def index(self) -> Index:
        triangles = self.triangles
        faces = _describe_faces(triangles, twins(self.faces).reshape(-1, 3) // 3)
        nodes, order = build_tree(triangles, (faces["neighbours"] == OPEN).any(axis=1))
        faces = faces[order]
        new_index = np.append(np.argsort(order), OPEN)
        faces["neighbours"] = new_index[faces["neighbours"]]
        return Index(order, faces, nodes)


def _describe_faces(triangles: Floats, neighbours: Ints) -> Records:
    owners, edges = np.nonzero(neighbours != OPEN)
    parts = group_labels(len(triangles), owners, neighbours[owners, edges])
    heights, bottoms = triangles[:, :, 2], np.full(parts.max() + 1, np.inf)
    np.minimum.at(bottoms, parts, heights.min(axis=1))
    is_open_higher_up = ((neighbours == OPEN) & (heights > bottoms[parts, None] + BUMP)).any(axis=1)
    bottoms[parts[is_open_higher_up]] = np.inf
    faces = np.zeros(len(triangles), FACE)
    faces["neighbours"], faces["part"], faces["bottom"] = neighbours, parts, bottoms[parts]
    faces["closed"] = np.bincount(parts, (neighbours == OPEN).any(axis=1))[parts] == 0
    if len(triangles) > _DETAIL_TRIANGLES:
        faces["wall_normal"] = _wall_normals(triangles)
    return faces


def _wall_normals(triangles: Floats) -> Floats:
    """The main axis of the normals in each triangle's cube, weighted by area."""
    corners = np.floor(triangles.mean(axis=1) / _DETAIL_CUBE).astype(np.int64)
    _, cubes, counts = np.unique(corners @ (1 << 40, 1 << 20, 1), return_inverse=True, return_counts=True)
    normals = area_vectors(triangles)
    normals /= np.sqrt(np.linalg.norm(normals, axis=1, keepdims=True) + NOT_ZERO)
    moments = [np.bincount(cubes, normals[:, row] * normals[:, column]) for row in range(3) for column in range(3)]
    axes = np.linalg.eigh(np.stack(moments, axis=1).reshape(-1, 3, 3))[1][:, :, 2]
    return (axes * (counts > _DETAIL_TRIANGLES)[:, None])[cubes]
