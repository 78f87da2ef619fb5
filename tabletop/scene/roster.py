"""A force, apart from any table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .model import Model, Weapon
from .names import unused
from .schema import Schema

MOST_MEMBERS = 200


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

    def named_apart_from(self, others: Iterable["Member"]) -> "Member":
        """This member, with a number after its name if one of the others has that name."""
        return replace(self, figure=replace(self.figure, name=unused(self.name, (each.name for each in others), " ")))

    @property
    def equipped(self) -> Model:
        """Its model, with its weapons and with its gear's stats and keywords."""
        stats = dict(self.figure.stats)
        for stat, more in (bonus for each in self.gear for bonus in each.stats.items()):
            if stat in stats:
                stats[stat] += more
        keywords = dict.fromkeys((*self.figure.keywords, *(word for each in self.gear for word in each.keywords)))
        weapons = tuple(arm.weapon for arm in self.arms)
        return replace(self.figure, stats=stats, keywords=tuple(keywords), weapons=weapons)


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
class RosterSource:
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
    source: RosterSource | None = field(default=None, compare=False, repr=False)

    @property
    def rules(self) -> str:
        return self.schema.name
