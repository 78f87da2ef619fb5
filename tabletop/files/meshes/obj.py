"""Wavefront OBJ. Read here because trimesh fans out concave faces, which closes windows, and loses material names."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator

import manifold3d
import numpy as np

from ...geometry import Floats, Ints
from ...scene import SceneError
from ..text_files import decode
from .soup import UNNAMED, Soup, blocks, check_count, check_placed

MOST_LINES, _LONGEST_LINE = 20_000_000, 200_000
_STATEMENT = re.compile(r"(?mi)^[^\S\n]*+(v|f|usemtl)(?:[^\S\n]([^\n#]*)|$)")
_FACE = re.compile(r"\n[^\S\n]*+[fF][^\S\n]([^\n#]*)")
_LIBRARY = re.compile(r"(?m)^[ \t]*mtllib[ \t]+(.*\S)")
_TEXTURE = re.compile(r"(?mi)^[ \t]*(?:map_\w+|bump|disp|decal|norm)[ \t]+(?:-.*[ \t])?(.*\S)")


def count_obj(raw: bytes) -> int:
    """How many triangles its faces make, or one for every three corners if that is more."""
    text = "\n" + _text(raw)
    least = max(text.count("\nf "), text.count("\nv ") // 3)
    check_count(least)
    if text.count("\n") - 1 > MOST_LINES:
        raise SceneError(f"has over {MOST_LINES:,} lines, which is the limit")
    triangles = 0
    for start, end in blocks(text, "\n"):
        faces = _FACE.findall(text, start, end)
        triangles += len(" ".join(faces).split()) - 2 * len(faces)
        check_count(triangles)
    return max(least, triangles)


def read_obj(raw: bytes) -> Soup:
    text = _text(raw)
    if not _FACE.search(text):  # a scan's cloud of points may be huge
        return Soup({})
    vertices, polygons = _parse(text)
    _check_whole(len(vertices), polygons, ends_in_mid_line=text.startswith(("v", "f"), text.rfind("\n") + 1))
    groups: dict[str, list[Ints]] = {}
    for (material, _), faces in polygons.items():
        groups.setdefault(material, []).extend(_split(vertices, faces))
    return Soup({material: vertices[np.concatenate(triangles)] for material, triangles in groups.items()})


def libraries(raw: bytes) -> list[str]:
    return _LIBRARY.findall(_text(raw))


def textures(library: bytes) -> list[str]:
    return _TEXTURE.findall(_text(library))


def _text(raw: bytes) -> str:
    return decode(raw, "is not really OBJ: it is not a text file").replace("\\\n", " ")


def _parse(text: str) -> tuple[Floats, dict[tuple[str, int], Ints]]:
    """The corners, and the faces for each material and number of sides."""
    coordinates, material = array("d"), UNNAMED
    polygons: dict[tuple[str, int], array[int]] = defaultdict(lambda: array("q"))
    for statement in _STATEMENT.finditer(text):
        kind, rest = statement[1].lower(), statement[2] or ""
        try:
            if len(rest) > _LONGEST_LINE:
                raise ValueError
            if kind == "v":
                x, y, z = map(float, rest.replace(",", ".").split()[:3])
                coordinates.extend((x, y, z))
            elif kind == "f":
                face = _face(rest.split(), len(coordinates) // 3)
                polygons[material, len(face)].extend(face)
            else:
                material = " ".join(rest.split())
        except (ValueError, OverflowError):
            problem = "cut off" if statement.end() == len(text) else "damaged"
            number = text.count("\n", 0, statement.start()) + 1
            raise SceneError(f"is {problem}: line {number} reads {statement[0].strip()[:60]!r}") from None
        check_placed(len(polygons))
    faces = {(name, sides): np.array(indices).reshape(-1, sides) for (name, sides), indices in polygons.items()}
    return np.array(coordinates).reshape(-1, 3), faces


def _face(words: list[str], vertices_so_far: int) -> list[int]:
    indices = [int(word.partition("/")[0]) for word in words]
    if len(indices) < 3 or 0 in indices or words[0].count("/") != words[-1].count("/"):
        raise ValueError
    return [index - 1 if index > 0 else vertices_so_far + index for index in indices]


def _check_whole(vertices: int, polygons: dict[tuple[str, int], Ints], ends_in_mid_line: bool) -> None:
    """Raises SceneError if it is cut off. OBJ has no end mark, so the sign is a part line while corners are unused."""
    is_unused = np.ones(vertices, bool)
    for faces in polygons.values():
        if faces.min() < 0 or faces.max() >= vertices:
            raise SceneError("is damaged or cut off: a face uses a corner that is not there")
        is_unused[faces] = False
    if ends_in_mid_line and is_unused.any():
        unused = f"it stops within a line, with {is_unused.sum():,} corners unused"
        raise SceneError(f"is cut off: {unused}. If it is whole, end it with a line break")


def _split(vertices: Floats, faces: Ints) -> Iterator[Ints]:
    """The triangles of faces that all have the same number of sides. Convex ones are fanned out together."""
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
