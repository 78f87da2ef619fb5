"""A force, apart from any table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .model import Model, Weapon
from .schema import Schema


@dataclass(frozen=True)
class Price:
    amount: float = 0
    per: str | None = None  # a stat that it is multiplied by

    def for_stats(self, stats: Mapping[str, Any]) -> float:
        return self.amount * (stats.get(self.per, 0) if self.per else 1)


@dataclass(frozen=True)
class Arm:
    """A weapon, and what it costs."""

    weapon: Weapon
    price: Price = Price()

    @property
    def name(self) -> str:
        return self.weapon.name


@dataclass(frozen=True)
class Gear:
    """Armour, a relic, an ability or an upgrade. What it does beyond these figures is known by its name alone."""

    name: str
    price: Price = Price()
    stats: Mapping[str, float] = field(default_factory=dict, hash=False)  # added to the bearer's
    keywords: tuple[str, ...] = ()


@dataclass(frozen=True)
class Member:
    """One line of a roster, or a profile in a book."""

    figure: Model  # its name, looks, keywords and stats without gear. With no cost, the book's formula gives one
    arms: tuple[Arm, ...] = ()
    gear: tuple[Gear, ...] = ()
    count: int = 1
    free: tuple[str, ...] = ()  # weapons and gear that it takes at no cost
    profile: str | None = None  # the name of the one it began as

    @property
    def name(self) -> str:
        return self.figure.name

    @property
    def equipped(self) -> Model:
        stats = dict(self.figure.stats)
        for stat, more in (bonus for each in self.gear for bonus in each.stats.items()):
            if stat in stats:
                stats[stat] += more
        keywords = dict.fromkeys((*self.figure.keywords, *(word for each in self.gear for word in each.keywords)))
        return replace(
            self.figure, stats=stats, keywords=tuple(keywords), weapons=tuple(arm.weapon for arm in self.arms)
        )


@dataclass(frozen=True)
class Faction:
    """What a book offers one kind of force."""

    name: str
    profiles: tuple[Member, ...] = ()
    arms: tuple[Arm, ...] = ()
    gear: tuple[Gear, ...] = ()
    is_sample: bool = False  # the figures are ours, not the book's
    notes: str = ""


@dataclass(frozen=True)
class Written:
    """The text that a roster came from, kept so that saving can keep its comments."""

    text: str
    as_read: "Roster"


@dataclass(frozen=True)
class Roster:
    name: str
    schema: Schema = field(repr=False)
    faction: str | None = None
    limit: float | None = None
    members: tuple[Member, ...] = ()
    notes: str = ""
    written: Written | None = field(default=None, compare=False, repr=False)

    @property
    def rules(self) -> str:
        return self.schema.name
