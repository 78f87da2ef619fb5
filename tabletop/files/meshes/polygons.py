"""Splits faces of any number of sides into triangles. A concave one keeps its shape, and so its doorway."""

import manifold3d
import numpy as np

from ...geometry import Floats, Ints


def split(polygons: Floats) -> tuple[Ints, Ints]:
    """For polygons of shape (n, sides, 3), an index into them, or into any other values at their corners.

    `polygons[split(polygons)]` is their triangles, of shape (m, 3, 3).
    """
    count, sides = polygons.shape[:2]
    fan = np.array([(0, corner, corner + 1) for corner in range(1, sides - 1)], np.int64).reshape(-1, 3)
    if sides <= 3:
        return np.arange(count * len(fan))[:, None], fan.reshape(1, -1) if len(fan) else fan
    corners = polygons - polygons[:, :1]
    following = np.roll(corners, -1, axis=1)
    normals = np.cross(corners, following).sum(axis=1)
    # A corner that is given twice would hide the bend at it, so such a face counts as concave.
    edges = following - corners
    bends = np.einsum("ijk,ik->ij", np.cross(edges, np.roll(edges, -1, axis=1)), normals)
    is_concave = (bends < 0).any(axis=1) | (
        (sides > 4) & (abs(edges).sum(axis=2) == 0).any(axis=1) & normals.any(axis=1)
    )
    convex = np.flatnonzero(~is_concave)
    owners, triangles = [np.repeat(convex, len(fan))], [np.tile(fan, (len(convex), 1))]
    for face in np.flatnonzero(is_concave):
        axis = int(abs(normals[face]).argmax())
        flat = corners[face][:, ((axis + 1) % 3, (axis + 2) % 3)] * (1, np.sign(normals[face, axis]))
        triangles.append(np.asarray(manifold3d.triangulate([np.ascontiguousarray(flat)]), np.int64).reshape(-1, 3))
        owners.append(np.full(len(triangles[-1]), face))
    return np.concatenate(owners)[:, None], np.concatenate(triangles)
