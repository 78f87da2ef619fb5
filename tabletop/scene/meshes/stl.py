"""STL, text and binary. Read here because trimesh accepts a cut-off file, and needs far more memory."""

import re

import numpy as np

from ..errors import SceneError
from ..text_files import decode
from .soup import UNNAMED, Soup, check_count

_HEADER = 84
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_VERTEX = re.compile(rb"vertex\s+(\S+\s+\S+\s+\S+)")


def read_stl(raw: bytes) -> Soup:
    count = int.from_bytes(raw[_HEADER - 4 : _HEADER], "little")
    spare = len(raw) - _HEADER - count * _FACET.itemsize
    # Many binary files begin with "solid" too, so the length decides. A few programs pad the end.
    if count and 0 <= spare < 4096:
        check_count(count)
        return Soup({UNNAMED: np.frombuffer(raw, _FACET, count, _HEADER)["corners"]})
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        raw = decode(raw).encode()
    if b"\0" not in raw[:4096] and b"solid" in raw[:4096].lower():
        return _read_text(raw)
    if len(raw) < _HEADER or b"\0" not in raw[:4096]:
        raise SceneError("is not really STL: it has neither a binary header nor the word 'solid'")
    held = (len(raw) - _HEADER) // _FACET.itemsize
    raise SceneError(f"is cut off, or not really STL: it promises {count:,} triangles and holds {held:,}")


def _read_text(raw: bytes) -> Soup:
    ending = raw[-4096:].lower().replace(b"end solid", b"endsolid")
    if ending.rfind(b"endsolid") <= ending.rfind(b"endfacet"):
        raise SceneError("is cut off: it does not end with 'endsolid'")
    raw = raw.lower()
    check_count(raw.count(b"vertex") // 3)
    corners = _VERTEX.findall(raw, max(raw.find(b"\n", 0, 200), 0))
    if len(corners) != 3 * raw.count(b"endfacet"):
        raise SceneError("is damaged: not every facet has three corners")
    numbers = np.fromstring(b" ".join(corners).replace(b",", b"."), sep=" ")
    return Soup({UNNAMED: numbers.reshape(len(corners) // 3, 3, 3)})
