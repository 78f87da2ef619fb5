"""Cuts one mesh out of another."""

from collections.abc import Iterable

import manifold3d
import numpy as np

from ...geometry import Floats
from ...geometry.topology import area_vectors, without_collapsed, wound_alike


def without(triangles: Floats, cutters: Iterable[Floats]) -> Floats | None:
    """The triangles of a solid with the others cut out of it, or None if one of those that meet has no clear inside."""
    low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
    near = [each for each in cutters if (each.min(axis=(0, 1)) < high).all() and (each.max(axis=(0, 1)) > low).all()]
    if not near:
        return triangles
    bodies = [_body(each) for each in (triangles, *near)]
    if any(body.status() != manifold3d.Error.NoError for body in bodies):
        return None
    mesh = manifold3d.Manifold.batch_boolean(bodies, manifold3d.OpType.Subtract).to_mesh64()
    return np.array(mesh.vert_properties, float)[np.array(mesh.tri_verts, np.int64)].reshape(-1, 3, 3)


def _body(triangles: Floats) -> manifold3d.Manifold:
    vertices, corners = np.unique(triangles.reshape(-1, 3) + 0.0, axis=0, return_inverse=True)
    faces = wound_alike(vertices, without_collapsed(corners.reshape(-1, 3)))
    is_inside_out = np.einsum("ij,ij->", area_vectors(vertices[faces]), vertices[faces[:, 0]]) < 0
    faces = np.ascontiguousarray(faces[:, ::-1] if is_inside_out else faces, np.uint64)
    return manifold3d.Manifold(manifold3d.Mesh64(np.ascontiguousarray(vertices, float), faces))
