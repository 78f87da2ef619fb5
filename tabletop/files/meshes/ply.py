"""PLY, in text and in both byte orders. Read here because trimesh fans out concave faces, and needs all alike."""

import codecs
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from ...geometry import Floats
from ...scene import SceneError
from ..text_files import decode
from .polygons import split
from .soup import MOST_TRIANGLES, Part, SideFileReader, Soup, Texture, at_corners

_TYPES = {
    "char": "i1",
    "uchar": "u1",
    "short": "i2",
    "ushort": "u2",
    "int": "i4",
    "uint": "u4",
    "float": "f4",
    "double": "f8",
}
_CORNERS = "vertex_indices", "vertex_index"
_COLOURS = ("red", "green", "blue"), ("diffuse_red", "diffuse_green", "diffuse_blue"), ("r", "g", "b")
_UV = ("s", "t"), ("u", "v"), ("texture_u", "texture_v")
_CUT_OFF = "is cut off: it holds less than its header promises"

Rows = Any  # a structured array, with a field for each property


class _Property(NamedTuple):
    name: str
    kind: str  # NumPy's name for its type
    length: str | None  # for a list, the type of its length


class _Element(NamedTuple):
    name: str
    rows: int
    properties: list[_Property]


def count_ply(raw: bytes) -> int:
    """How many triangles its faces make, of any number of sides, or one for every four corners if that is more."""
    header, body = _header_and_body(raw)
    elements = _elements(header)
    faces, rows = sum(each.rows for each in elements if each.name == "face"), sum(each.rows for each in elements)
    least = max(faces, max(rows, body.count(b"\n") if "format ascii" in header else 0) // 4)
    if least > MOST_TRIANGLES:
        return least
    tables = _tables(header, body)
    lists = [_corners(each) for name in ("face", "tristrips") for each in tables.get(name, ())]
    return max(least, sum(len(each) * max(each.shape[1] - 2, 0) for each in lists))


def read_ply(raw: bytes, read_side_file: SideFileReader) -> Soup:
    header, body = _header_and_body(raw)
    tables = _tables(header, body)
    if len(tables.get("vertex", ())) > 1:
        raise SceneError("has lists of differing lengths among its vertices, which tabletop cannot read")
    images = [Texture(name, partial(read_side_file, name)) for name in textures(header)]
    return Soup.of(part for vertices in tables.get("vertex", ()) for part in _parts(vertices, tables, header, images))


def textures(header: str) -> list[str]:
    return re.findall(r"(?mi)^comment\s+TextureFile\s+(.*\S)", header)


def _parts(vertices: Rows, tables: dict[str, list[Rows]], header: str, textures: list[Texture]) -> Iterator[Part]:
    points, uv = np.stack([vertices[axis] for axis in "xyz"], axis=1).astype(float), _columns(vertices, _UV)
    colours = _colours(vertices, header)
    for rows in (*tables.get("face", ()), *map(_unrolled, tables.get("tristrips", ()))):
        faces = _corners(rows).astype(np.int64)
        owners, corners = split(at_corners(points, faces))
        triangles, own, names = faces[owners, corners], _colours(rows, header), rows.dtype.names
        part = Part(points[triangles], colours=None if colours is None else colours[triangles])
        if own is not None:
            part = part._replace(colours=np.broadcast_to(own[owners], part.triangles.shape))
        has_own_uv = "texcoord" in names and rows["texcoord"].shape[1] == 2 * faces.shape[1]
        on_texture = rows["texcoord"].reshape(*faces.shape, 2) if has_own_uv else None if uv is None else uv[faces]
        if on_texture is None or not textures:
            yield part
            continue
        numbers = rows["texnumber"][owners[:, 0]] if "texnumber" in names else np.zeros(len(owners))
        from_the_top = on_texture[owners, corners] * (1, -1) + (0, 1)
        for number in np.unique(numbers):
            its, texture = numbers == number, textures[int(number) % len(textures)]
            yield Part(part.triangles[its], uv=from_the_top[its], texture=texture)


def _unrolled(strips: Rows) -> Rows:
    """Strips of triangles, in which -1 starts another, as faces."""
    order = np.c_[_corners(strips), np.full(len(strips), -1)].ravel()
    place = np.arange(len(order))
    is_odd = ((place - np.maximum.accumulate(np.where(order < 0, place + 1, 0))) % 2 == 1)[:-2, None]
    triangles = np.stack([order[:-2], order[1:-1], order[2:]], axis=1)
    triangles = np.where(is_odd, triangles[:, ::-1], triangles)[(triangles >= 0).all(axis=1)]
    faces = np.zeros(len(triangles), [(_CORNERS[0], np.int64, 3)])
    faces[_CORNERS[0]] = triangles
    return faces


def _corners(rows: Rows) -> Any:
    lists = [name for name in rows.dtype.names if rows[name].ndim == 2]
    return rows[next((name for name in _CORNERS if name in lists), lists[0])]


def _columns(rows: Rows, spellings: tuple[tuple[str, ...], ...]) -> Floats | None:
    names = next((each for each in spellings if set(each) <= set(rows.dtype.names)), None)
    return None if names is None else np.stack([rows[name] for name in names], axis=1).astype(np.float32)


def _colours(rows: Rows, header: str) -> Floats | None:
    if (colours := _columns(rows, _COLOURS)) is None:
        return None
    are_shares = re.search(r"(float|double)\w*\s+(diffuse_)?r(ed)?\b", header) and colours.max(initial=0) <= 1
    return colours / (1 if are_shares else 65535 if colours.max(initial=0) > 255 else 255)


def _header_and_body(raw: bytes) -> tuple[str, bytes]:
    if b"format ascii" in raw[:100] or raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with suppress(SceneError):  # the parser will find what is wrong with it
            raw = decode(raw).lstrip().encode()
    end = re.search(rb"end_header[ \t]*(\r\n|\r|\n|$)", raw)
    if not raw.startswith(b"ply") or not end:
        raise SceneError("is cut off, or not really PLY: it has no whole header")
    return raw[: end.start()].decode(errors="replace").replace("\r", "\n"), raw[end.end() :]


def _elements(header: str) -> list[_Element]:
    elements: list[_Element] = []
    for keyword, rest in re.findall(r"(?m)^[ \t]*(element|property)[ \t](.*)", header):
        words = rest.split()
        if keyword == "element":
            elements.append(_Element(words[0], int(words[1]), []))
        else:
            length, kind = (_TYPES.get(each, each) for each in (words[1], words[-2]))
            elements[-1].properties.append(_Property(words[-1], kind, length if words[0] == "list" else None))
    return elements


def _tables(header: str, body: bytes) -> dict[str, list[Rows]]:
    """Each element's rows, in groups whose lists are of one length."""
    is_text = "format ascii" in header
    order: Literal["<", ">"] = ">" if "binary_big" in header else "<"
    if is_text:  # which then is a binary file of doubles
        body = np.fromstring(body, "<f8", sep=" ").tobytes()
    tables, start = {}, 0
    for element in _elements(header):
        typed = [
            (name, *(np.dtype("f8" if is_text else each).newbyteorder(order) if each else None for each in kinds))
            for name, *kinds in element.properties
        ]
        if element.rows > 0 and typed:
            tables[element.name], start = _rows(body, start, element.rows, typed)
    return tables


def _rows(body: bytes, start: int, count: int, properties: list[Any]) -> tuple[list[Rows], int]:
    """So many rows from `start`, and where they end."""

    def measured(at: int) -> tuple[tuple[int, ...], int]:
        lengths = []
        for _, kind, length in properties:
            if length is not None and at + length.itemsize <= len(body):
                lengths.append(max(int(np.frombuffer(body, length, 1, at)[0]), 0))
            at += kind.itemsize if length is None else length.itemsize + kind.itemsize * sum(lengths[-1:])
        if at > len(body):
            raise SceneError(_CUT_OFF)
        return tuple(lengths), at

    def row_type(lengths: tuple[int, ...]) -> np.dtype[np.void]:
        fields: list[Any] = []
        sizes = iter(lengths)
        for name, kind, length in properties:
            fields += [(name, kind)] if length is None else [(f"{name} length", length), (name, kind, (next(sizes),))]
        return np.dtype(fields)

    first, end = measured(start)
    if start + count * (end - start) <= len(body):
        alike = np.frombuffer(body, row_type(first), count, start)
        if all((alike[name] == alike[name][0]).all() for name in alike.dtype.names or () if name.endswith(" length")):
            return [alike], start + alike.nbytes
    groups: dict[tuple[int, ...], io.BytesIO] = defaultdict(io.BytesIO)
    for _ in range(count):
        lengths, end = measured(start)
        groups[lengths].write(body[start:end])
        start = end
    return [np.frombuffer(rows.getvalue(), row_type(lengths)) for lengths, rows in groups.items()], start
