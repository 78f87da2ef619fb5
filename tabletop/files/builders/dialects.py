"""What list builders call things in each game, from assets/builders."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ... import bundled


class Dialect(NamedTuple):
    system: str  # BattleScribe's name for the game
    rules: str
    model_type: str
    stats: Mapping[str, str]  # ours, by their characteristic
    weapon_types: Mapping[str, Sequence[str]]  # and the traits that each implies
    figures: Mapping[str, str]  # a weapon's
    keywords: str | None = None  # the characteristic that lists them, of a model or a weapon
    keyword_stats: Mapping[str, str] = {}  # stats that are written as a keyword with a number
    categories: Sequence[str] = ()  # those that are keywords
    keyword_types: Sequence[str] = ()  # profiles whose names are keywords
    dash: float | None = None  # what "-" stands for among the figures
    has_points: bool = True  # whether the game's own limit is in the builder's points
    warbander_format: str | None = None  # how the `format` of Warbander's files begins


@cache
def dialects() -> tuple[Dialect, ...]:
    files = sorted((bundled.ASSETS / "builders").glob("*.toml"))
    return tuple(Dialect(rules=file.stem, **tomllib.loads(file.read_text("utf-8"))) for file in files)
