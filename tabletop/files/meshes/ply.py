"""PLY, text and binary. trimesh does the geometry."""

import codecs
import io
import itertools
import re
from contextlib import suppress
from typing import NamedTuple

from ...scene import SceneError
from ..text_files import decode
from .soup import MOST_TRIANGLES, Soup, read_with_trimesh

_BYTES = {
    **dict.fromkeys(("char", "uchar", "int8", "uint8"), 1),
    **dict.fromkeys(("short", "ushort", "int16", "uint16", "float16"), 2),
    **dict.fromkeys(("int", "uint", "float", "int32", "uint32", "float32"), 4),
    **dict.fromkeys(("double", "int64", "uint64", "float64"), 8),
}


class _Element(NamedTuple):
    name: str
    rows: int
    properties: list[list[str]]  # such as ["float", "x"], or ["list", "uchar", "int", "vertex_indices"]


def count_ply(raw: bytes) -> int:
    """How many triangles its faces make, of any number of sides, or one for every four corners if that is more."""
    header, _, body = _parts(raw)
    elements, is_text = _elements(header), b"format ascii" in header
    rows, lines = sum(element.rows for element in elements), body.count(b"\n") if is_text else 0
    least = max(_faces(elements), max(rows, lines) // 4)
    if least > MOST_TRIANGLES:
        return least
    if (lines if is_text else len(body)) < rows:
        raise SceneError("is cut off: it holds less than its header promises")
    if not _faces(elements):
        return least
    counted = _count_text(elements, body) if is_text else _count_binary(elements, body, b"binary_big" in header)
    return max(least, counted)


def read_ply(raw: bytes) -> Soup:
    parts = _parts(raw)
    soup = read_with_trimesh(b"".join(parts), "ply", skip_materials=True)
    if sum(map(len, soup.by_material.values())) < _faces(_elements(parts[0])):
        raise SceneError("is cut off: it holds fewer faces than its header promises")
    return soup


def _parts(raw: bytes) -> tuple[bytes, bytes, bytes]:
    """The header, the mark that ends it, and the rest."""
    if b"format ascii" in raw[:100] or raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with suppress(SceneError):  # the parser will find what is wrong with it
            raw = decode(raw).lstrip().encode()
    header, end, body = raw.partition(b"end_header")
    if not header.startswith(b"ply") or not end:
        raise SceneError("is cut off, or not really PLY: it has no whole header")
    return header, end, body


def _elements(header: bytes) -> list[_Element]:
    elements: list[_Element] = []
    for keyword, rest in re.findall(r"(?m)^[ \t]*(element|property)[ \t](.*)", header.decode(errors="replace")):
        words = rest.split()
        if keyword == "element":
            elements.append(_Element(words[0], int(words[1]), []))
        else:
            elements[-1].properties.append(words)
    return elements


def _faces(elements: list[_Element]) -> int:
    return sum(element.rows for element in elements if element.name == "face")


def _count_text(elements: list[_Element], body: bytes) -> int:
    before = list(itertools.takewhile(lambda element: element.name != "face", elements))
    faces, first = elements[len(before)], 1 + sum(element.rows for element in before)
    column = [words[0] for words in faces.properties].index("list")
    lines = itertools.islice(io.BytesIO(body), first, first + faces.rows)
    return sum(int(float(words[column])) - 2 for line in lines if (words := line.split(None, column + 1)))


def _count_binary(elements: list[_Element], body: bytes, is_big_endian: bool) -> int:
    """The triangles, from the first face's sides: trimesh reads only files whose lists are all of one length."""
    start = body.index(b"\n") + 1
    for element in elements:
        end = start
        for kind, *rest in element.properties:
            if kind != "list":
                end += _BYTES[kind]
                continue
            length = int.from_bytes(body[end : end + _BYTES[rest[0]]], "big" if is_big_endian else "little")
            if element.name == "face":
                return element.rows * (length - 2)
            end += _BYTES[rest[0]] + length * _BYTES[rest[1]]
        start += element.rows * (end - start)
    return 0
