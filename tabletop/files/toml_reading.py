"""Reads TOML as people really type it."""

import re
import tomllib
from typing import Any

from ..scene import SceneError
from .text_files import TOO_DEEP

DEEPEST_KEY = 32
# No key of ours has four dots, but notes and comments may.
_MOST_FOUR_STEPS = 10_000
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
