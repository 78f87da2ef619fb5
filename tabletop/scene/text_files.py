"""Reads text and TOML as people really save them."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from .errors import SceneError
from .safe_writing import write_whole as write_whole

LARGEST_FILE = 5_000_000
DEEPEST_KEY = 32
# No key of ours has four dots, but notes and comments may.
_MOST_FOUR_STEPS = 10_000
TOO_DEEP = "nests too deeply, or holds a number that is too long"

_MARKS = ((codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
# Comments and true strings are matched only to be passed over. Each choice that opens also ends, so one pass is enough.
# A closing curly quote is followed by punctuation, so the inch mark in “2”” stays inside.
_TO_MEND = re.compile(
    r"""\#.* | "{3}(?s:\\.|.)*?(?:"{3,5}|\Z) | '{3}(?s:.)*?(?:'{3,5}|\Z) | "(?:\\.|[^"\n])*+"? | '[^'\n]*'?
    | (?:[“„”](?P<double>.*?)[”“"] | [‘‚’](?P<single>.*?)[’‘']) (?=[^\S\n]*(?:[,\]}\#]|$)) | [“„”‘‚’].*
    | (?P<space>[\u00a0\u2000-\u200a\u202f\u3000]) | (?P<invisible>[\u200b\u2060\ufeff\x1a] | ^```\w*[ \t]*$)""",
    re.VERBOSE | re.MULTILINE,
)
_STEP = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\n])*+"|'[^'\n]*+')[ \t]*+)"""
_DEEP_KEY, _FOUR_STEPS = re.compile(f"{_STEP}{{{DEEPEST_KEY}}}"), re.compile(f"{_STEP}{{4}}")
_LONG_NUMBER = re.compile(r"0[xob][0-9a-fA-F_]{1000}")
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
    """The tables, and the text with any curly quotes, odd spaces and code fences that stopped it put right."""
    try:
        try:
            return _tables(text), text
        except tomllib.TOMLDecodeError:
            if (mended := _TO_MEND.sub(_mended, text)) == text:
                raise
        text = mended
        return _tables(text), text
    except tomllib.TOMLDecodeError as error:
        lines, place = text.split("\n"), re.search(r" \(at line (\d+), column \d+\)", str(error))
        number = int(place[1]) if place else len(lines)
        raise SceneError(_syntax_message(number, lines[number - 1], str(error).split(" (at ")[0])) from None
    except (RecursionError, ValueError) as error:
        raise SceneError(f"it {TOO_DEEP}") from error


def _tables(text: str) -> dict[str, Any]:
    # tomllib's time grows with the square of a dotted key's depth, and no message could quote so long a number.
    if _DEEP_KEY.search(text) or len(_FOUR_STEPS.findall(text)) > _MOST_FOUR_STEPS or _LONG_NUMBER.search(text):
        raise RecursionError
    return tomllib.loads(text)


def _mended(found: re.Match[str]) -> str:
    if found.lastgroup in ("double", "single"):
        return '"' + found[found.lastgroup].replace('"', '\\"') + '"'
    return {"space": " ", "invisible": ""}.get(found.lastgroup or "", found[0])


def _syntax_message(number: int, line: str, problem: str) -> str:
    if problem.startswith("Cannot overwrite"):
        return f"line {number} repeats a key: {line.strip()[:80]!r}. Is a [[model]] or [[terrain]] heading missing?"
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line[:500], re.IGNORECASE)), "")
    return f"line {number} is not valid TOML: {line.strip()[:80]!r}. {problem}. {hint}".strip()
