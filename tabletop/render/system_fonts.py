"""Finds, among the system's fonts, the letters that ours lacks."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from PIL import ImageFont

_FOLDERS = (
    *("%WINDIR%/Fonts", "%LOCALAPPDATA%/Microsoft/Windows/Fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
)
_SUFFIXES = ".ttf", ".otf", ".ttc"
# The faces that Windows and macOS themselves use, and plain ones on Linux.
_PLAIN = "sans", "segoeui", "seguisym", "msyh", "yugoth", "malgun", "nirmala", "leelaw", "arial unicode", "gothic"
_ODD = "bold", "italic", "oblique", "light", "thin", "black", "mono", "serif", "lastresort"
_NO_LETTER, _PROBE_SIZE = "\U0010fffd", 24
_have_served: dict[Path, None] = {}


def runs_of(text: str, own: Path) -> Iterator[tuple[str, Path]]:
    """The text in pieces, each with the font to write it in: `own`, wherever that will do or no other will."""
    for file, letters in groupby(text, lambda letter: font_with(letter, own)):
        yield "".join(letters), file


@lru_cache(maxsize=65536)
def font_with(letter: str, own: Path) -> Path:
    # Control codes are never drawn, and private ones are our icons.
    if letter.isascii() or unicodedata.category(letter).startswith("C") or _has(own, letter):
        return own
    # Those that have served come first, which is quick, and keeps a script in one style.
    found = next((file for file in (*_have_served, *_installed()) if _has(file, letter)), own)
    _have_served[found] = None
    return found


@cache
def _installed() -> list[Path]:
    """The system's font files, the plainest first."""

    def oddness(file: Path) -> tuple[int, bool, bool, Path]:
        name = file.name.lower()
        return sum(word in name for word in _ODD), not any(word in name for word in _PLAIN), file.suffix != ".ttf", file

    folders = (Path(os.path.expandvars(each)).expanduser() for each in _FOLDERS)
    files = (Path(folder, name) for top in folders for folder, _, names in os.walk(top) for name in names)
    return sorted((file for file in files if file.suffix.lower() in _SUFFIXES), key=oddness)


def _has(file: Path, letter: str) -> bool:
    """Whether the font draws the letter, and not the mark that it has for a missing one."""
    with suppress(OSError):  # damaged, or with pictures of a fixed size only
        face = ImageFont.truetype(file, _PROBE_SIZE, layout_engine=ImageFont.Layout.BASIC)
        return bytes(face.getmask(letter)) != bytes(face.getmask(_NO_LETTER))
    return False
