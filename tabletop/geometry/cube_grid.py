"""A grid of equal cubes, as a trimesh and as lines."""

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Floats, Ints

if TYPE_CHECKING:
    from trimesh import Trimesh


def cube_mesh(cubes: Ints, side: float) -> "Trimesh":
    """A box of `side` inches for each row of column, row and level. Neighbours share their corners."""
    from trimesh.voxel.ops import multibox  # slow to import, and no ruling needs it

    return multibox(cubes + 0.5).apply_scale(side)


def cube_edges(mesh: "Trimesh") -> Floats:
    """Every edge of a `cube_mesh` once, shape (n, 2, 3), without the diagonals that split its faces."""
    edges = np.array(mesh.vertices[mesh.edges_unique], float)
    return edges[np.count_nonzero(edges[:, 0] != edges[:, 1], axis=1) == 1]
