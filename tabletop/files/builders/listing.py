"""A force as another program lists it, before anything is looked up in our own lists."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Item:
    """A weapon, or a relic, skill or other gear."""

    name: str
    kind: str  # in the builder's own word, such as "Relic"
    cost: float | None = None  # None if the file does not say
    figures: Mapping[str, float] = field(default_factory=dict)
    traits: tuple[str, ...] = ()
    prose: str = ""  # its rules, where those are not a plain list of traits
    faction: str = ""  # whose list it was bought from, if the file says


@dataclass
class Soldier:
    """One model, or several that are alike. `doubts` are phrases for whatever could not be read as it stood."""

    name: str
    profile: str
    faction: str
    count: int = 1
    cost: float | None = None
    base: str | None = None
    notes: str = ""
    stats: dict[str, Any] = field(default_factory=dict)
    keywords: list[str] = field(default_factory=list)
    weapons: list[Item] = field(default_factory=list)
    gear: list[Item] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


@dataclass
class Listing:
    name: str
    rules: str
    limit: float | None = None
    total: float | None = None  # by the builder's own sum
    soldiers: list[Soldier] = field(default_factory=list)
    extras: list[Item] = field(default_factory=list)  # choices that belong to no model
