"""Reads the JSON in other programs' files."""

import json
from typing import Any

from ..scene.errors import NO_MEMORY, SceneError
from .text_files import TOO_DEEP, decode

MOST_VALUES = 1_000_000


def parse_json(raw: bytes) -> Any:
    """The JSON object in these bytes. Its errors, such as "is cut off", are worded to follow the file's name."""
    if sum(map(raw.count, b",[{")) > MOST_VALUES:
        raise SceneError(f"holds over {MOST_VALUES:,} values, which is the limit")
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
    except MemoryError as error:
        raise SceneError(NO_MEMORY) from error
    except (RecursionError, ValueError) as error:
        raise SceneError(TOO_DEEP) from error


def _whole_if_it_can_be(typed: str) -> float:
    """The number, as an int if it is whole: some programs write an index as 2.0."""
    number = float(typed)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
