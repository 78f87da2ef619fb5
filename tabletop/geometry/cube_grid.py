"""The lines of a stack of equal cubes."""

import numpy as np

from .arrays import Floats, Ints


def cube_edges(cubes: Ints, side: float) -> Floats:
    """Every edge of these cubes (rows of column, row and level) once, shape (n, 2, 3)."""
    from trimesh.voxel.ops import multibox

    mesh = multibox(cubes + 0.5, pitch=1.0)
    mesh.merge_vertices()
    edges = np.array(mesh.vertices[mesh.edges_unique], float)
    # The rest are the diagonals that split each face into triangles.
    return edges[np.isclose(mesh.edges_unique_length, 1.0)] * side
