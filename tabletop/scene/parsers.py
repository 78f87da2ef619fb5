"""Checks on values as people type them, and `Entry`, which reads a table of them so that errors say where they are."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import numpy as np
import shapely

from ..errors import SceneError, reading
from ..geometry import Point
from .names import pick, plain
from .units import finite, inches, tidy_number
from .vocabulary import COLOURS

Value = TypeVar("Value")
Default = TypeVar("Default")
Parser = Callable[[Any], Value]

SMALLEST = 0.001
MOST_POINTS = 5000
LONGEST_NAME = 200
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Entry:
    """One table of keys and values. It raises SceneError for a key that is not one of `keys`, however typed."""

    def __init__(self, table: object, keys: Iterable[str]) -> None:
        if not isinstance(table, dict):
            raise SceneError(f"expected a table of keys and values, not {table!r:.60}")
        keys = dict.fromkeys(keys)
        self._values: dict[str, Any] = {}
        for typed, value in table.items():
            key = typed if typed in keys else pick(typed, keys, "key")
            if key in self._values:
                raise SceneError(f"{key} is given twice")
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def required(self, key: str, parse: Parser[Value]) -> Value:
        if key not in self._values:
            raise SceneError(f"{key} is missing")
        with reading(key):
            return parse(self._values[key])

    def parsed(self, parsers: Mapping[str, Parser[Any]]) -> dict[str, Any]:
        """The value of each key that is given and has one of these parsers, in the order written."""
        return {key: self.required(key, parsers[key]) for key in self._values if key in parsers}

    def optional(self, key: str, parse: Parser[Value], default: Default) -> Value | Default:
        return self.required(key, parse) if key in self._values else default


def given(table: dict[str, Any]) -> dict[str, Any]:
    """The table without its empty values, which a file leaves out."""
    return {key: value for key, value in table.items() if value}


def anything(value: Any) -> Any:
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise SceneError(f"expected text in quotes, not {value!r:.60}")
    return value


def flag(value: object) -> bool:
    typed = str(value).strip().lower()
    if typed not in ("true", "false", "yes", "no"):
        raise SceneError(f"expected true or false, not {value!r:.60}")
    return typed in ("true", "yes")


def name(value: object) -> str:
    """Reads a name: one line of text, or a whole number."""
    typed = str(value) if type(value) is int else unicodedata.normalize("NFC", text(value)).strip()
    if not typed or len(typed) > LONGEST_NAME or _CONTROL.search(typed):
        raise SceneError(f"{value!r:.60} is not a name: give one line of 1 to {LONGEST_NAME} characters")
    return typed


def name_from(file_name: str) -> str:
    """A scene's name made from a file's, which may hold what a scene's may not."""
    return unicodedata.normalize("NFC", "".join(filter(str.isprintable, file_name)))[:100].strip() or "Table"


def word(value: object) -> str:
    return plain(name(value))


def one_of(choices: Collection[str], what: str) -> Parser[str]:
    return lambda value: value if text(value) in choices else pick(value, choices, what)


def list_of(parse: Parser[Value], most: int = MOST_POINTS) -> Parser[tuple[Value, ...]]:
    """A parser of a list of up to `most` such values. A lone word or table stands for a list of one."""

    def parse_list(value: object) -> tuple[Value, ...]:
        items = [value] if isinstance(value, str | dict) else value
        if not isinstance(items, list):
            raise SceneError(f"expected a list in [square brackets], not {value!r:.60}")
        if len(items) > most:
            raise SceneError(f"there are {len(items):,}, over the limit of {most:,}")
        return tuple(parse(item) for item in items)

    return parse_list


def table_of(parse: Parser[Value], most: int = MOST_POINTS) -> Parser[dict[str, Value]]:
    """A parser of a table of such values, whose keys are any names."""

    def parse_table(value: object) -> dict[str, Value]:
        if not isinstance(value, dict) or len(value) > most:
            raise SceneError(f"expected a table of up to {most:,} names and values, not {value!r:.60}")
        return {name(key): each for key, each in Entry(value, value).parsed(dict.fromkeys(value, parse)).items()}

    return parse_table


def exactly(parse: Parser[Value], *parts: str) -> Parser[tuple[Value, ...]]:
    def parse_parts(value: object) -> tuple[Value, ...]:
        if not isinstance(value, list) or len(value) != len(parts):
            raise SceneError(f"expected [{', '.join(parts)}], not {value!r:.60}")
        return tuple(parse(item) for item in value)

    return parse_parts


def number(value: object) -> float:
    """Reads a number, which may be in quotes. Whole numbers stay whole."""
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?\d{1,12}([.,]\d{1,12})?\s*", value):
        value = float(value.replace(",", "."))
    amount = finite(value)
    return int(amount) if amount.is_integer() and abs(amount) < 1e15 else amount


def count(value: object) -> int:
    amount = number(value)
    if not isinstance(amount, int) or amount < 0:
        raise SceneError(f"{value!r} is not a whole number, zero or more")
    return amount


def whole(value: object) -> int:
    amount = number(value)
    if not isinstance(amount, int):
        raise SceneError(f"{value!r} is not a whole number")
    return amount


def angle(value: object) -> float:
    return float(number(re.sub(r"(?i)°|deg(rees)?", "", value) if isinstance(value, str) else value))


def size(value: object) -> float:
    length = inches(value)
    if length < SMALLEST:
        raise SceneError(f'{value!r} is not a positive size (the least is {SMALLEST}")')
    return length


def size_up_to(value: object, largest: float) -> float:
    length = size(value)
    if length > largest:
        raise SceneError(f'{length:g}" is over the limit of {largest:g}". For millimetres, write "{length:g}mm"')
    return length


def not_negative(value: object) -> float:
    length = inches(value)
    if length < 0:
        raise SceneError(f"{value!r} is negative")
    return length


def colour(value: object) -> str:
    typed = text(value).strip().lower()
    return typed if re.fullmatch("#[0-9a-f]{6}", typed) else pick(typed, COLOURS, 'colour (or write "#rrggbb")')


def points(value: object) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in list_of(exactly(inches, "x", "y"))(value))


def polygon(value: object) -> tuple[Point, ...]:
    corners = points(value)
    if len(set(corners)) < 3:
        raise SceneError("it needs at least three different points")
    shape = shapely.Polygon(corners)
    if not shape.is_valid or shape.area < SMALLEST**2:
        raise SceneError("it crosses itself or has no inside. List its corners in order around the edge")
    return corners


def as_read(value: Any) -> Any:
    """The value as a file would give it back: with lists for tuples, and no noise in the last digits."""
    if isinstance(value, dict):
        return {key: as_read(each) for key, each in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [as_read(each) for each in value]
    return tidy_number(float(value)) if isinstance(value, float | np.floating) and math.isfinite(value) else value
