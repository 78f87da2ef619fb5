"""Reads text as people really save them."""

import codecs
from pathlib import Path

from ..scene.errors import SceneError

LARGEST_FILE = 5_000_000
TOO_DEEP = "nests too deeply, or holds a number that is too long"

_MARKS = ((codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise SceneError(f"cannot open it: {getattr(error, 'strerror', error)}") from error
    if len(raw) > LARGEST_FILE:
        raise SceneError(f"it is over the limit of {LARGEST_FILE // 10**6} MB")
    return decode(raw)


def decode(raw: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in raw[:2]:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    if "\0" in text:
        raise SceneError("it is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")
