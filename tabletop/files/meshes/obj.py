"""Wavefront OBJ. Read here because trimesh fans out concave faces, which closes windows, and loses material names."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from ...geometry import Floats, Ints
from ...scene import SceneError
from ..text_files import decode
from .polygons import split
from .soup import UNNAMED, Part, SideFileReader, Soup, Texture, at_corners, blocks, check_count, check_placed

MOST_LINES, _LONGEST_LINE = 20_000_000, 200_000
_STATEMENT = re.compile(r"(?mi)^[^\S\n]*+(vt?|f|usemtl)(?:[^\S\n]([^\n#]*)|$)")
_FACE = re.compile(r"\n[^\S\n]*+[fF][^\S\n]([^\n#]*)")
_LIBRARY = re.compile(r"(?m)^[ \t]*mtllib[ \t]+(.*\S)")
_OPTIONS = r"(?:-\w+(?:[ \t]+(?:-?[\d.]+|on|off)(?=\s))*[ \t]+)*"
_TEXTURE = re.compile(rf"(?mi)^[ \t]*(?:map_\w+|bump|disp|decal|norm)[ \t]+{_OPTIONS}(.*\S)")
_PAINT = re.compile(rf"(?mi)^[ \t]*(newmtl|kd|map_kd)[ \t]+{_OPTIONS}(.*\S)")


class _Lists(NamedTuple):
    vertices: Floats
    colours: Floats | None  # of each vertex
    uv: Floats
    # For each material and number of sides, shape (faces, sides, 2): each corner's vertex and place on the texture.
    polygons: dict[tuple[str, int], Ints]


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


def read_obj(raw: bytes, read_side_file: SideFileReader) -> Soup:
    text = _text(raw)
    if not _FACE.search(text):  # a scan's cloud of points may be huge
        return Soup(())
    lists = _parse(text)
    _check_whole(lists, ends_in_mid_line=text.startswith(("v", "f"), text.rfind("\n") + 1))
    return Soup.of(_parts(lists, *_paints(_LIBRARY.findall(text), read_side_file)))


def _parts(lists: _Lists, colours: dict[str, Floats], textures: dict[str | None, Texture]) -> Iterator[Part]:
    for (material, _), polygons in lists.polygons.items():
        corners = polygons[split(lists.vertices[polygons[:, :, 0]])]
        faces, uv, texture = corners[:, :, 0], corners[:, :, 1], textures.get(material, textures.get(None))
        own = colours.get(material) if lists.colours is None else lists.colours[faces]
        if texture and uv.min(initial=0) >= 0 and uv.max(initial=0) < len(lists.uv):
            # Programs write a grey beside a texture, and do not mean it as a tint.
            yield Part(lists.vertices[faces], material, None, lists.uv[uv], texture)
        else:
            yield Part(lists.vertices[faces], material, own)


def _paints(names: list[str], read_side_file: SideFileReader) -> tuple[dict[str, Floats], dict[str | None, Texture]]:
    """Each material's colour and texture. A missing library is the texture of None, so that it is reported."""
    colours: dict[str, Floats] = {}
    textures: dict[str | None, Texture] = {}
    texture_named = cache(lambda name: Texture(name, partial(read_side_file, name)))
    for name in dict.fromkeys(names):
        try:
            statements, material = _PAINT.findall(_text(read_side_file(name))), UNNAMED
        except SceneError:
            textures[None] = texture_named(name)
            continue
        for keyword, rest in statements:
            if keyword.lower() == "newmtl":
                material = " ".join(rest.split())
            elif keyword.lower() == "map_kd":
                textures[material] = texture_named(rest.strip('"'))
            else:
                with suppress(ValueError):
                    colours[material] = np.resize(np.array(rest.replace(",", ".").split()[:3], float), 3)
    return colours, textures


def libraries(raw: bytes) -> list[str]:
    return _LIBRARY.findall(_text(raw))


def textures(library: bytes) -> list[str]:
    return _TEXTURE.findall(_text(library))


def _text(raw: bytes) -> str:
    return decode(raw, "is not really OBJ: it is not a text file").replace("\\\n", " ")


def _parse(text: str) -> _Lists:
    coordinates, colours, uv, material = array("d"), array("f"), array("f"), UNNAMED
    polygons: dict[tuple[str, int], array[int]] = defaultdict(lambda: array("i"))
    for statement in _STATEMENT.finditer(text):
        kind, rest = statement[1].lower(), statement[2] or ""
        try:
            if len(rest) > _LONGEST_LINE:
                raise ValueError
            if kind == "v":
                words = rest.replace(",", ".").split()
                x, y, z = map(float, words[:3])
                coordinates.extend((x, y, z))
                colours.extend(map(float, words[3:6] if len(words) >= 6 else ()))
            elif kind == "vt":
                u, v = map(float, [*rest.replace(",", ".").split(), 0, 0][:2])
                uv.extend((u, 1 - v))
            elif kind == "f":
                face = _face(rest.split(), len(coordinates) // 3, len(uv) // 2)
                polygons[material, len(face) // 2].extend(face)
            else:
                material = " ".join(rest.split())
        except (ValueError, OverflowError):
            problem = "cut off" if statement.end() == len(text) else "damaged"
            number = text.count("\n", 0, statement.start()) + 1
            raise SceneError(f"is {problem}: line {number} reads {statement[0].strip()[:60]!r}") from None
        check_placed(len(polygons))
    faces = {(name, sides): np.array(indices).reshape(-1, sides, 2) for (name, sides), indices in polygons.items()}
    own = np.array(colours).reshape(-1, 3) if len(colours) == len(coordinates) else None
    own = own / 255 if own is not None and own.max(initial=0) > 1 else own
    return _Lists(np.array(coordinates).reshape(-1, 3), own, np.array(uv).reshape(-1, 2), faces)


def _face(words: list[str], vertices_so_far: int, uv_so_far: int) -> list[int]:
    """For each corner in turn, its vertex and its place on the texture."""
    if len(words) < 3 or words[0].count("/") != words[-1].count("/"):
        raise ValueError
    face: list[int] = []
    for word in words:
        vertex, _, rest = word.partition("/")
        index, place = int(vertex), int(rest.partition("/")[0] or 0) if uv_so_far else 0
        if not index:
            raise ValueError
        face += index - 1 if index > 0 else vertices_so_far + index, place - 1 if place >= 0 else uv_so_far + place
    return face


def _check_whole(lists: _Lists, ends_in_mid_line: bool) -> None:
    """Raises SceneError if it is cut off. OBJ has no end mark, so the sign is a part line while corners are unused."""
    is_unused = np.ones(len(lists.vertices), bool)
    for polygons in lists.polygons.values():
        at_corners(is_unused, polygons[:, :, 0])
        is_unused[polygons[:, :, 0]] = False
    if ends_in_mid_line and is_unused.any():
        unused = f"it stops within a line, with {is_unused.sum():,} corners unused"
        raise SceneError(f"is cut off: {unused}. If it is whole, end it with a line break")
