"""Reads the JSON in other programs' files."""

import json
from functools import lru_cache
from typing import Any

from ..scene import SceneError, reading
from ..scene.parsers import Parser
from .text_files import TOO_DEEP, decode

MOST_VALUES = 1_000_000
_NOT_JSON = "is not really what its name says: it is not JSON"


def parse_json(raw: bytes) -> Any:
    """The JSON object in these bytes. Its errors, such as "is cut off", are worded to follow the file's name."""
    if sum(map(raw.count, b",[{")) > MOST_VALUES:
        raise SceneError(f"holds over {MOST_VALUES:,} values, which is the limit")
    text = decode(raw, _NOT_JSON).strip()
    if not text.startswith("{"):
        raise SceneError(_NOT_JSON)
    try:
        return json.loads(text, parse_float=_whole_if_it_can_be)
    except json.JSONDecodeError as error:
        problem = "damaged" if text.endswith("}") and error.pos < len(text) else "cut off"
        raise SceneError(f"is {problem}: {error.msg.removesuffix(' at')} at line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise SceneError(TOO_DEEP) from error


def _whole_if_it_can_be(typed: str) -> float:
    """The number, as an int if it is whole: some programs write an index as 2.0."""
    number = float(typed)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def field_of(table: object, key: str, parse: Parser[Any], *default: Any) -> Any:
    """That key's parsed value, or the default if one is given. Other keys are ignored: every program adds its own."""
    if not isinstance(table, dict):
        raise SceneError(f"expected a table with {key}, not {table!r:.60}")
    values = [value for typed, value in table.items() if _squashed(typed) == _squashed(key) and value not in (None, "")]
    if not values and not default:
        raise SceneError(f"{key} is missing")
    with reading(key):
        return parse(values[0]) if values else default[0]


@lru_cache(maxsize=256)
def _squashed(key: str) -> str:
    return key.lower().replace("_", "").strip()
