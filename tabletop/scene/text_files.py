"""Reads TOML as people really save it, and writes files without ever leaving half of one."""

import codecs
import errno
import json
import os
import re
import shutil
import tomllib
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from .errors import SceneError

LARGEST_FILE = 5_000_000
DEEPEST_KEY, MOST_JSON_VALUES = 32, 1_000_000

_MARKS = ((codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
# Comments and true strings are matched only to be passed over. Each choice that opens also ends, so one pass is enough.
# A closing curly quote is followed by punctuation, so the inch mark in “2”” stays inside.
_TO_MEND = re.compile(
    r"""\#.* | "{3}(?s:\\.|.)*?(?:"{3,5}|\Z) | '{3}(?s:.)*?(?:'{3,5}|\Z) | "(?:\\.|[^"\n])*+"? | '[^'\n]*'?
    | (?:[“„”](?P<double>.*?)[”“"] | [‘‚’](?P<single>.*?)[’‘']) (?=[^\S\n]*(?:[,\]}\#]|$)) | [“„”‘‚’].*
    | (?P<space>[\u00a0\u2000-\u200a\u202f\u3000]) | (?P<invisible>[\u200b\u2060\ufeff\x1a])""",
    re.VERBOSE | re.MULTILINE,
)
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\n])*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST_KEY}}}""")
_TOO_DEEP = "it nests too deeply, or holds a number that is too long"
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
    try:
        with suppress(tomllib.TOMLDecodeError):
            return _tables(text), text
        text = _TO_MEND.sub(_mended, text)
        return _tables(text), text
    except tomllib.TOMLDecodeError as error:
        lines, place = text.split("\n"), re.search(r" \(at line (\d+), column \d+\)", str(error))
        number = int(place[1]) if place else len(lines)
        raise SceneError(_syntax_message(number, lines[number - 1], str(error).split(" (at ")[0])) from None
    except (RecursionError, ValueError) as error:
        raise SceneError(_TOO_DEEP) from error


def _tables(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):  # tomllib's time grows with the square of a dotted key's depth
        raise RecursionError
    return tomllib.loads(text)


def _mended(found: re.Match[str]) -> str:
    if found.lastgroup in ("double", "single"):
        return '"' + found[found.lastgroup].replace('"', '\\"') + '"'
    return {"space": " ", "invisible": ""}.get(found.lastgroup or "", found[0])


def parse_json(raw: bytes) -> Any:
    """Its errors go on from the file's name: "is cut off"."""
    if sum(map(raw.count, b",[{")) > MOST_JSON_VALUES:
        raise SceneError(f"holds over {MOST_JSON_VALUES:,} values, which is the limit")
    try:
        text = decode(raw).strip()
    except SceneError:
        text = ""
    if not text.startswith("{"):
        raise SceneError("is not really what its name says: it is not JSON")
    try:
        return json.loads(text, parse_float=_whole_if_it_can_be)
    except json.JSONDecodeError as error:
        problem = "damaged" if text.endswith("}") and error.pos < len(text) else "cut off"
        raise SceneError(f"is {problem}: {error.msg.removesuffix(' at')} at line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise SceneError(_TOO_DEEP.removeprefix("it ")) from error


def _whole_if_it_can_be(typed: str) -> float:
    """In JSON 2.0 is 2, and some programs write an index that way."""
    number = float(typed)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _syntax_message(number: int, line: str, problem: str) -> str:
    if problem.startswith("Cannot overwrite"):
        return f"line {number} repeats a key: {line.strip()[:80]!r}. Is a [[model]] or [[terrain]] heading missing?"
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line[:500], re.IGNORECASE)), "")
    return f"line {number} is not valid TOML: {line.strip()[:80]!r}. {problem}. {hint}".strip()


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step. If anything fails, the old one is untouched."""
    try:
        _replace(Path(os.path.realpath(path)), content)
    except (OSError, ValueError) as error:
        raise SceneError(f"cannot write {path}: {getattr(error, 'strerror', error)}. Nothing was changed") from error


def _replace(target: Path, content: bytes) -> None:
    # Renaming asks only the folder's permission, and would get round a file's own.
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "it is read-only" if target.is_file() else "it is not a file")
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
