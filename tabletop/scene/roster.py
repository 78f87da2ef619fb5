"""A force, apart from any table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .model import Model, Weapon
from .named_rule import NamedRule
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
class Slot:
    """Room on a profile for weapons or gear."""

    of: tuple[str, ...]  # their names, or sorts that the game knows, such as "grenade"
    count: int = 1
    free: bool = False
    named: str = ""  # a word that must be in the name


@dataclass(frozen=True)
class Allowance:
    """What a book lets a model of one profile be and carry."""

    stats: Mapping[str, Any] = field(hash=False)  # as printed
    slots: tuple[Slot, ...] = ()  # none at all, if the book sets no limit
    most: Mapping[str, Any] = field(default_factory=dict, hash=False)  # of the stats that may be raised


@dataclass(frozen=True)
class Career:
    """What one model has come to in a campaign."""

    level: int
    stats: Mapping[str, Any] = field(hash=False)  # as it was hired with them, and has gained or lost since
    abilities: tuple[str, ...] = ()  # likewise
    is_prisoner: bool = False


@dataclass(frozen=True)
class Campaign:
    """What a force carries from game to game. Its money is the roster's limit, less what it costs."""

    reputation: int
    experience: int = 0
    missions: int = 0
    seed: int = 0
    dice_thrown: int = 0
    news: tuple[str, ...] = ()  # what the latest step brought


@dataclass(frozen=True)
class Member:
    """One line of a roster, or a profile in a book."""

    figure: Model  # its name, looks, keywords and stats without gear. With no cost, the book's formula gives one
    arms: tuple[Arm, ...] = ()
    gear: tuple[Gear, ...] = ()
    count: int = 1
    free: tuple[str, ...] = ()  # weapons and gear that it takes at no cost
    profile: str | None = None  # the name of the one it began as
    allowance: Allowance | None = field(default=None, compare=False)  # that profile's
    career: Career | None = None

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
        # Two of one relic are two keywords, since each has its own use.
        given = (word for each in self.gear for word in each.keywords if word not in self.figure.keywords)
        keywords = *self.figure.keywords, *given
        weapons = tuple(arm.weapon for arm in self.arms)
        return replace(self.figure, stats=stats, keywords=keywords, weapons=weapons)


@dataclass(frozen=True)
class Faction:
    """What a book offers one kind of force."""

    name: str
    profiles: tuple[Member, ...] = ()
    arms: tuple[Arm, ...] = ()
    gear: tuple[Gear, ...] = ()
    is_sample: bool = False  # the figures are ours, not the book's
    notes: str = ""
    borrowed: frozenset[str] = frozenset()  # the names of the weapons and gear that come from other factions' lists
    kept: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)  # the only ones that may take an item


@dataclass(frozen=True)
class RosterSource:
    """The text that a roster came from, kept so that saving can keep its comments."""

    text: str
    as_read: "Roster"
    line_end: str = "\n"


@dataclass(frozen=True)
class Roster:
    name: str
    schema: Schema = field(repr=False)
    faction: str | None = None
    limit: float | None = None
    members: tuple[Member, ...] = ()
    notes: str = ""
    source: RosterSource | None = field(default=None, compare=False, repr=False)
    named_rules: tuple[NamedRule, ...] = ()  # the player's own
    campaign: Campaign | None = None

    @property
    def rules(self) -> str:
        return self.schema.name
