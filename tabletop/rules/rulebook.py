"""All that one game declares about itself. A game's package makes one in its `__init__`."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from ..scene.schema import Schema


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    """Each part is a class in the package, named as "module:Class", that takes no arguments.

    Naming them lets a sight ruling load one game's sight and nothing else, and lets a turn ask the referee, which
    knows every game, without a circle of imports. Mark each `@final`, so that mypy checks that it is complete.
    """

    schema: Schema
    package: str
    ruleset: str  # a `Ruleset`: sight, cover and templates
    movement: str  # a `Movement`
    set_up: str  # a `SetUp`
    combat: str  # a `Combat`: the figures and dice of its attacks
    turns: str  # a `Turns`
    costing: str  # a `Costing`, for rosters

    def make(self, part: str) -> Any:
        return resolve_name(f"{self.package}.{part}")()
