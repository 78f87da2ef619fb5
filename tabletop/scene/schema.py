"""What a game says about its files: its usual sizes, its stats and its house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ..errors import SceneError
from .named_rule import RuleWords
from .names import pick, plain
from .parsers import Entry, Parser, exactly, list_of, not_negative, number
from .units import tidy_number

# "number": any finite number. "length": inches, or text with a unit. "pair": two numbers. "pairs": a list of those.
Kind = Literal["number", "length", "pair", "pairs"]
Setting = bool | str

_PAIR = exactly(number, "a number", "a number")
_PARSERS: Mapping[Kind, Parser[Any]] = {
    "number": number,
    "length": lambda value: tidy_number(not_negative(value)),
    "pair": _PAIR,
    "pairs": list_of(_PAIR, 100),
}


@dataclass(frozen=True)
class HouseRule:
    """A point that the book leaves open. Games that share a name must give it the same choices."""

    name: str
    question: str  # as the window asks it
    choices: Mapping[Setting, str] = field(hash=False)  # each setting and its meaning; the first is our reading

    @property
    def default(self) -> Setting:
        return next(iter(self.choices))

    def read(self, typed: object) -> Setting:
        settings = {str(setting).lower(): setting for setting in self.choices}
        return settings[pick(str(typed), settings, "setting")]


@dataclass(frozen=True)
class Schema:
    name: str
    title: str
    board: tuple[float, float]
    base: float
    height: float
    stats: Mapping[str, Kind] = field(hash=False)
    weapon_keys: Mapping[str, Kind] = field(hash=False)
    keywords: tuple[str, ...] = ()  # those that some rule uses
    house_rules: tuple[HouseRule, ...] = ()
    cube: float | None = None  # the usual side, for a game played in cubes
    is_flat: bool = False  # heights never matter, so terrain may leave them out
    rule_words: RuleWords = field(default_factory=RuleWords, hash=False)


def pick_game(typed: str, schemas: Mapping[str, Schema]) -> str:
    """The name of the game whose name or title was typed."""
    for schema in schemas.values():
        if plain(typed.replace(":", " ")) in (schema.name, plain(schema.title.replace(":", " "))):
            return schema.name
    raise SceneError(f"unknown game {typed!r}. Choose from: {', '.join(schemas)}.")


def read_figures(entry: Entry, kinds: Mapping[str, Kind]) -> dict[str, Any]:
    """The entry's values for those of these keys that it has, each checked as its kind."""
    return entry.parsed({key: _PARSERS[kind] for key, kind in kinds.items()})


def read_stats(table: object, schema: Schema) -> dict[str, Any]:
    return read_figures(Entry(table, schema.stats), schema.stats)
