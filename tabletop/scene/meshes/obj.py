"""Wavefront OBJ. Read here because trimesh fans out concave faces, which closes windows, and loses material names."""

import re
from collections.abc import Iterator

import manifold3d
import numpy as np

from ...geometry.arrays import Floats, Ints
from ..errors import SceneError
from ..text_files import decode
from .soup import UNNAMED, Soup, check_count

_LIBRARY = re.compile(r"(?m)^[ \t]*mtllib[ \t]+(.*\S)")
_TEXTURE = re.compile(r"(?mi)^[ \t]*(?:map_\w+|bump|disp|decal|norm)[ \t]+(?:-.*[ \t])?(.*\S)")


def read_obj(raw: bytes) -> Soup:
    vertices, polygons = _parse(_text(raw))
    check_count(sum(len(face) - 2 for faces in polygons.values() for face in faces))
    return Soup({material: vertices[_triangles(vertices, faces)] for material, faces in polygons.items()})


def libraries(raw: bytes) -> list[str]:
    return _LIBRARY.findall(_text(raw))


def textures(library: bytes) -> list[str]:
    return _TEXTURE.findall(library.decode(errors="replace"))


def _text(raw: bytes) -> str:
    try:
        return decode(raw).replace("\\\n", " ")
    except SceneError:
        raise SceneError("is not really OBJ: it is not a text file") from None


def _parse(text: str) -> tuple[Floats, dict[str, list[list[int]]]]:
    vertices: list[tuple[float, ...]] = []
    polygons: dict[str, list[list[int]]] = {}
    material, lines = UNNAMED, text.split("\n")
    for number, line in enumerate(lines, 1):
        kind, *words = line.partition("#")[0].split() or [""]
        try:
            if kind == "v":
                x, y, z = (float(word.replace(",", ".")) for word in words[:3])
                vertices.append((x, y, z))
            elif kind == "f":
                polygons.setdefault(material, []).append(_face(words, len(vertices)))
            elif kind == "usemtl":
                material = " ".join(words)
        except ValueError:
            problem = "cut off" if number == len(lines) else "damaged"
            raise SceneError(f"is {problem}: line {number} reads {line.strip()[:60]!r}") from None
    _check_whole(len(vertices), polygons, ends_in_mid_line=lines[-1].startswith(("v", "f")))
    return np.array(vertices).reshape(-1, 3), polygons


def _face(words: list[str], vertices_so_far: int) -> list[int]:
    indices = [int(word.partition("/")[0]) for word in words]
    if len(indices) < 3 or 0 in indices or words[0].count("/") != words[-1].count("/"):
        raise ValueError
    return [index - 1 if index > 0 else vertices_so_far + index for index in indices]


def _check_whole(vertices: int, polygons: dict[str, list[list[int]]], ends_in_mid_line: bool) -> None:
    """OBJ has no end mark. Stopping within a line while corners are still unused is the sign of a cut."""
    used = {index for faces in polygons.values() for face in faces for index in face}
    if used and (min(used) < 0 or max(used) >= vertices):
        raise SceneError("is damaged or cut off: a face uses a corner that is not there")
    if ends_in_mid_line and len(used) < vertices:
        raise SceneError(f"is cut off: it stops within a line, with {vertices - len(used):,} corners unused")


def _triangles(vertices: Floats, polygons: list[list[int]]) -> Ints:
    batches = (np.array([face for face in polygons if len(face) == sides]) for sides in set(map(len, polygons)))
    return np.concatenate([triangles for faces in batches for triangles in _split(vertices, faces)])


def _split(vertices: Floats, faces: Ints) -> Iterator[Ints]:
    """Faces that all have the same number of sides. Convex ones are fanned out together."""
    corners = vertices[faces] - vertices[faces[:, :1]]
    following = np.roll(corners, -1, axis=1)
    normals = np.cross(corners, following).sum(axis=1)
    bends = np.cross(following - corners, np.roll(following - corners, -1, axis=1))
    is_concave = (np.einsum("ijk,ik->ij", bends, normals) < 0).any(axis=1) & (faces.shape[1] > 3)
    for corner in range(1, faces.shape[1] - 1):
        yield faces[~is_concave][:, (0, corner, corner + 1)]
    for face, points, normal in zip(faces[is_concave], corners[is_concave], normals[is_concave], strict=True):
        axis = int(abs(normal).argmax())
        flat = points[:, ((axis + 1) % 3, (axis + 2) % 3)] * (1, np.sign(normal[axis]))
        yield face[np.asarray(manifold3d.triangulate([np.ascontiguousarray(flat)]), np.int64)]
