"""The games there are. A new one needs only its package, and a place in this list."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TypeVar

from ..scene.scene import Scene
from ..scene.schema import Schema
from . import breachstorm, halo_flashpoint, star_breach, xenotactics
from .rulebook import Rulebook
from .ruleset import Ruleset

Part = TypeVar("Part")

_ALL = star_breach.RULEBOOK, xenotactics.FIRST, xenotactics.SECOND, breachstorm.RULEBOOK, halo_flashpoint.RULEBOOK
RULEBOOKS: Mapping[str, Rulebook] = {book.schema.name: book for book in _ALL}
SCHEMAS: Mapping[str, Schema] = {name: book.schema for name, book in RULEBOOKS.items()}


class EachGame(Mapping[str, Part]):
    """One part of every game, by the game's name. Each is made when it is first asked for."""

    def __init__(self, make: Callable[[Rulebook], Part]) -> None:
        self._part_of = cache(lambda name: make(RULEBOOKS[name]))

    def __getitem__(self, name: str) -> Part:
        return self._part_of(name)

    def __iter__(self) -> Iterator[str]:
        return iter(RULEBOOKS)

    def __len__(self) -> int:
        return len(RULEBOOKS)


RULESETS = EachGame[Ruleset](lambda book: book.make(book.ruleset))


def ruleset_of(scene: Scene) -> Ruleset:
    return RULESETS[scene.rules]
