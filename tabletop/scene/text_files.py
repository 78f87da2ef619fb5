"""Reads TOML as people really save it, and writes files without ever leaving half of one."""

import codecs
import os
import re
import shutil
import tomllib
import uuid
from pathlib import Path
from typing import Any

from .errors import SceneError

LARGEST_FILE = 10_000_000

_MARKS = ((codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\x1a]")
# A closing quote is followed by punctuation, so the inch mark in “2”” stays inside.
_CURLY_STRING = re.compile(r"""(?<=[=\[,\s])(?:[“„”](.*?)[”“"]|[‘‚’](.*?)[’‘'])(?=\s*(?:[,\]}#]|$))""")
_MOST_MENDED_LINES = 2000
_HINTS = (
    (r"=\s*-?\d+,\d", "Write decimals with a point."),
    (r"""[=\[,]\s*-?[\d.]+\s*(?:mm|cm|m|in|inch|inches|ft|["”'])\s*(?:[,\]}#]|$)""", 'Put a length in quotes: "32mm".'),
    (r"""=\s*"[^"]*\\""", "Write paths with / rather than \\."),
    (r"=\s*\[?\s*[^\W\d]", "Put words in quotes."),
)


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


def parse_toml(text: str) -> tuple[dict[str, Any], str]:
    """The tables, and the text with any curly quotes and odd spaces that stopped it parsing put right."""
    for _ in range(_MOST_MENDED_LINES):
        try:
            return tomllib.loads(text), text
        except tomllib.TOMLDecodeError as error:
            lines = text.split("\n")
            place = re.search(r" \(at line (\d+), column \d+\)", str(error))
            number = int(place[1]) if place else len(lines)
            line = lines[number - 1]
            lines[number - 1] = _mended(line)
            if lines[number - 1] == line:
                raise SceneError(_syntax_message(number, line, str(error).split(" (at ")[0])) from None
            text = "\n".join(lines)
        except (RecursionError, ValueError) as error:
            raise SceneError("it nests too deeply, or holds a number that is too long") from error
    raise SceneError("it has too many curly quotes to mend. Replace them with straight ones")


def _mended(line: str) -> str:
    spaced = _INVISIBLE.sub("", _ODD_SPACES.sub(" ", line))
    if spaced != line:
        return spaced
    return _CURLY_STRING.sub(lambda found: '"' + (found[1] or found[2] or "").replace('"', '\\"') + '"', line, count=1)


def _syntax_message(number: int, line: str, problem: str) -> str:
    if problem.startswith("Cannot overwrite"):
        return f"line {number} repeats a key: {line.strip()[:80]!r}. Is a [[model]] or [[terrain]] heading missing?"
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line[:500], re.IGNORECASE)), "")
    return f"line {number} is not valid TOML: {line.strip()[:80]!r}. {problem}. {hint}".strip()


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step. If anything fails, the old one is untouched."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise SceneError(f"cannot write {path}: {error.strerror}. Nothing was changed") from error
