"""A copy of a dense mesh with few enough triangles to draw, never used for rulings. trimesh's is slower to make."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints
from .tolerances import NOT_ZERO
from .topology import area_vectors, without_collapsed, without_unused

MOST_DRAWN = 40_000
_TRIES = 6
# How strongly a merged vertex is held to the mean of its members where the surface leaves it free to slide.
_HOLD = 1e-3


class Drawable(NamedTuple):
    vertices: Floats
    faces: Ints


def simplified(vertices: Floats, faces: Ints) -> Drawable:
    """The mesh in at most MOST_DRAWN triangles, made by merging the vertices in each cell of a grid."""
    if len(faces) <= MOST_DRAWN:
        return Drawable(vertices, faces)
    normals = area_vectors(vertices[faces])
    clusters = _finest_clusters(vertices, faces, float(np.linalg.norm(normals, axis=1).sum()))
    kept = np.unique(without_collapsed(clusters[faces]), axis=0)
    return Drawable(*without_unused(_merged(vertices, faces, normals, clusters), kept))


def _finest_clusters(vertices: Floats, faces: Ints, area: float) -> Ints:
    offsets = vertices - vertices.min(axis=0)
    finest = offsets.max() / 2**20
    cell, best, tries = max(np.sqrt(2.5 * area / MOST_DRAWN), finest), None, 0
    while best is None or tries < _TRIES:
        keys = (offsets / cell).astype(np.int64) @ (1 << 42, 1 << 21, 1)
        count, tries = len(without_collapsed(keys[faces])), tries + 1
        if count <= MOST_DRAWN:
            best = keys
            if count > 0.8 * MOST_DRAWN:
                break
        cell = max(cell * np.clip((count / (0.9 * MOST_DRAWN)) ** 0.6, 0.4, 2.0), finest)
    return np.unique(best, return_inverse=True)[1]


def _merged(vertices: Floats, faces: Ints, normals: Floats, clusters: Ints) -> Floats:
    """For each cluster, the point nearest the planes of its triangles, which keeps edges sharp and walls flat."""
    sizes = np.bincount(clusters)
    means = np.stack([np.bincount(clusters, vertices[:, axis]) for axis in range(3)], axis=1) / sizes[:, None]
    weighted = np.ascontiguousarray(normals.T / np.sqrt(np.linalg.norm(normals, axis=1) + NOT_ZERO))
    planes, pulls = np.zeros((len(sizes), 3, 3)), np.zeros((len(sizes), 3))
    for corner in faces.T:
        owners = clusters[corner]
        depths = np.einsum("ji,ij->i", weighted, vertices[corner] - means[owners])
        for row in range(3):
            pulls[:, row] += np.bincount(owners, weighted[row] * depths, len(sizes))
            for column in range(3):
                planes[:, row, column] += np.bincount(owners, weighted[row] * weighted[column], len(sizes))
    planes += np.eye(3) * (_HOLD * np.trace(planes, axis1=1, axis2=2) + NOT_ZERO)[:, None, None]
    low, high = means.copy(), means.copy()
    for axis in range(3):
        np.minimum.at(low[:, axis], clusters, vertices[:, axis])
        np.maximum.at(high[:, axis], clusters, vertices[:, axis])
    return np.clip(means + np.linalg.solve(planes, pulls[:, :, None])[:, :, 0], low, high)
