"""Reads text as people really save them."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

from .. import bundled
from ..scene import SceneError
from .paths import os_errors

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

LARGEST_FILE = 5_000_000
_NOT_TEXT = "it is not a text file"
TOO_DEEP = "nests too deeply, or holds a number that is too long"

# Latin-1 takes the five bytes that Windows-1252 leaves out, so that a comment in another code page does no harm.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def read_text(path: Path) -> str:
    """The file's text, with Unix line ends."""
    return _with_unix_line_ends(read_as_written(path))


def read_as_written(path: Path) -> str:
    with os_errors("cannot open it"), path.open("rb") as file:
        raw = file.read(LARGEST_FILE + 1)
    if len(raw) > LARGEST_FILE:
        raise SceneError(f"it is over the limit of {LARGEST_FILE // 10**6} MB")
    return raw.decode() if path.parent == bundled.MAPS else _decoded(raw, _NOT_TEXT)


def text_and_line_end(text: str) -> tuple[str, str]:
    """The text with Unix line ends, and the line end to write it back with: that of most of its lines."""
    return _with_unix_line_ends(text), "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"


def decode(raw: bytes, refusal: str = _NOT_TEXT) -> str:
    """The bytes as text, with Unix line ends. Raises SceneError(refusal) if they are not text."""
    return _with_unix_line_ends(_decoded(raw, refusal))


def _with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(raw: bytes, refusal: str) -> str:
    import charset_normalizer  # a ruling on a bundled map need not wait for it

    matches = charset_normalizer.from_bytes(raw, threshold=math.inf, cp_isolation=_ENCODINGS)
    # Its own ranking is made for prose, and garbles a short file with a few accents or signs, even in UTF-8.
    readings = (each for match in matches for each in (match, *match.submatch) if "\0" not in str(each))
    best = min(readings, key=_oddness, default=None)
    if best is None:
        raise SceneError(refusal)
    return str(best)


def _oddness(reading: "CharsetMatch") -> tuple[int, int]:
    """How many of its characters are not ASCII, which a misreading adds to, and then its encoding's place."""
    return len(str(reading)) - len(str(reading).encode("ascii", "ignore")), _ENCODINGS.index(reading.encoding)
