"""STL, text and binary. Read here because trimesh takes a cut-off or padded file as empty, and needs more memory."""

import re

import numpy as np

from ...scene import SceneError
from ..text_files import decode
from .soup import OUR_EXPORT, Part, Soup, blocks

_HEADER = 84
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_VERTEX = re.compile(rb"vertex\s+(\S+\s+\S+\s+\S+)")


def count_stl(raw: bytes) -> int:
    return _binary_count(raw) or _text(raw).count(b"vertex") // 3


def read_stl(raw: bytes) -> Soup:
    if count := _binary_count(raw):
        is_ours = raw.startswith(OUR_EXPORT.encode())
        return Soup.of(
            [Part(np.frombuffer(raw, _FACET, count, _HEADER)["corners"])], "mm" if is_ours else None, is_ours
        )
    text, corners = _text(raw), 0
    numbers = [np.empty(0)]
    for start, end in blocks(text, b"endfacet", max(text.find(b"\n", 0, 200), 0)):
        found = _VERTEX.findall(text, start, end)
        numbers.append(np.fromstring(b" ".join(found).replace(b",", b"."), sep=" "))
        corners += len(found)
    if corners != 3 * text.count(b"endfacet"):
        raise SceneError("is damaged: not every facet has three corners")
    return Soup.of([Part(np.concatenate(numbers).reshape(corners // 3, 3, 3))])


def _promised(raw: bytes) -> int:
    return int.from_bytes(raw[_HEADER - 4 : _HEADER], "little")


def _binary_count(raw: bytes) -> int:
    """Its triangles if it is binary, else 0. Binary may begin with "solid" too, so the length decides, with padding."""
    return _promised(raw) if 0 <= len(raw) - _HEADER - _promised(raw) * _FACET.itemsize < 4096 else 0


def _text(raw: bytes) -> bytes:
    """A text STL in lower case. Raises SceneError if it is cut off, or is not one."""
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        raw = decode(raw, "is not really STL: it is not a text file").encode()
    if b"\0" in raw[:4096] and len(raw) >= _HEADER:
        held = (len(raw) - _HEADER) // _FACET.itemsize
        raise SceneError(f"is cut off, or not really STL: it promises {_promised(raw):,} triangles and holds {held:,}")
    if b"\0" in raw[:4096] or b"solid" not in raw[:4096].lower():
        raise SceneError("is not really STL: it has neither a binary header nor the word 'solid'")
    ending = raw[-4096:].lower().replace(b"end solid", b"endsolid")
    if ending.rfind(b"endsolid") <= ending.rfind(b"endfacet"):
        raise SceneError("is cut off: it does not end with 'endsolid'")
    return raw.lower()
