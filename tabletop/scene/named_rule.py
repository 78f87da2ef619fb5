"""A named rule as a value: who has it, when it holds, whom it touches and what it does."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .keywords import Keywords, parted
from .model import Model, Weapon

# Whom an effect touches. The bearer picks a "friend", "enemy" or "anyone", or the middle of an "area".
SELF, OTHER, AREA = "self", "other", "area"
PICKED, ALL = ("friend", "enemy", "anyone"), ("friends", "enemies", "everyone")
TOUCHED = (SELF, OTHER, *PICKED, *ALL, AREA)
# How long an effect lasts, or how often its uses come back. The shortest first.
SPANS = ("attack", "action", "activation", "phase", "round", "next-round", "game")
DICE_CHANGES = ("re-roll", "re-roll-one", "set-one", "one-more")
# Each moment that happens to a model is also "friend-..." to its friends, and "enemy-..." to its enemies.
MOMENTS = ("activates", "moved", "attacking", "attacked", "rolled", "hits", "wounded", "kills", "killed")
ACTION, ROUND_BEGINS, ROUND_ENDS, GAME_BEGINS = "action", "round-begins", "round-ends", "game-begins"
# The kinds of rule that a weapon or a model also has by its name, and the kind that is had by carrying a marker.
BY_NAME, ITEM = ("weapon", "profile"), "item"


@dataclass(frozen=True)
class RuleWords:
    """The words that one game's named rules are written in."""

    figures: tuple[str, ...] = ()  # for `add`, `set`, `at_most` and `at_least`
    switches: tuple[str, ...] = ()  # for `grant`
    modifiers: tuple[str, ...] = ()  # for `cancel`
    circumstances: tuple[str, ...] = ()  # for `when`
    moments: tuple[str, ...] = ()  # for `at`, besides those of every game
    tags: tuple[str, ...] = ()  # keywords that say what a model or a weapon is, and are no rule of their own
    tag_starts: tuple[str, ...] = ()  # and how other such keywords begin
    die: int = 6  # the sides of the one that `roll` throws

    @property
    def all_moments(self) -> tuple[str, ...]:
        own = (*MOMENTS, *self.moments)
        around = (f"{side}-{moment}" for side in ("friend", "enemy") for moment in own)
        return ACTION, GAME_BEGINS, ROUND_BEGINS, ROUND_ENDS, *own, *around


@dataclass(frozen=True, eq=False)
class Effect:
    """One thing that a rule does. With no moment `at` which it happens, it holds all the time."""

    # When
    at: str = ""
    when: tuple[str, ...] = ()  # any of these circumstances
    only_if: tuple[str, ...] = ()  # all of these facts about the bearer
    unless: tuple[str, ...] = ()
    versus: tuple[str, ...] = ()  # all of these facts about the other model in an attack or a moment
    marked: bool = False  # it belongs to whoever is under the rule's mark, not to the rule's bearer
    roll: tuple[int, ...] = ()  # the lowest and highest face of one die on which it works
    # Whether it is a choice, and how often
    choice: bool = False
    uses: int | None = None
    per: str = "game"
    shared: bool = False  # the uses are the team's
    cost: int | None = None  # of an action, in what the game pays for actions with
    pay: str = ""  # a counter that pays for it instead: the team's, if it is `shared`
    # Whom
    on: str = SELF
    within: float | None = None
    radius: float = 0.0  # of an area
    in_sight: bool = False
    not_self: bool = False
    having: tuple[str, ...] = ()  # facts about those whom it touches
    lacking: tuple[str, ...] = ()
    # What, for as long as it holds or `lasts`
    add: Mapping[str, float] = field(default_factory=dict)
    set: Mapping[str, float] = field(default_factory=dict)
    at_most: Mapping[str, float] = field(default_factory=dict)
    at_least: Mapping[str, float] = field(default_factory=dict)
    grant: tuple[str, ...] = ()
    cancel: tuple[str, ...] = ()
    lend: str = ""  # the bearer's rules of this kind
    numbered: bool = False  # amounts are multiplied by the keyword's number, as in "lethal 2"
    stacks: bool = False  # each copy counts
    lasts: str = ""
    for_own_team: bool = False  # its mark counts only against the bearer's team
    label: str = ""  # for its mark and its modifiers, if not the rule's name
    # What, at once
    heal: int = 0
    wound: int = 0
    move: float = 0.0
    heading: str = ""  # of that move: "towards" or "away" from the other model
    push: float = 0.0  # directly away from the bearer, or if negative towards it
    gain: Mapping[str, int] = field(default_factory=dict)  # counters: the team's, if it is `shared`
    status: tuple[str, ...] = ()
    dice: str = ""
    lay: tuple[str, ...] = ()  # the traits of a round piece of terrain, of that `radius`, that lasts for a turn
    code: str = ""  # "module:function" beside the game. It is called at the moment, or with none by the game itself

    @property
    def price(self) -> int:
        return 1 if self.cost is None else self.cost

    def amounts(self) -> Iterator[tuple[str, float]]:
        """Each thing that holds, by a key such as "add armor" or "grant flight"."""
        for verb in ("add", "set", "at_most", "at_least"):
            yield from ((f"{verb} {figure}", amount) for figure, amount in getattr(self, verb).items())
        yield from ((f"{verb} {word}", 1) for verb in ("grant", "cancel") for word in getattr(self, verb))


@dataclass(frozen=True)
class NamedRule:
    """One of a book's rules, or a player's own. Two are equal if they were written alike."""

    name: str
    written: Mapping[str, Any] = field(hash=False, repr=False)
    kind: str = "own"
    section: str = ""
    text: str = ""  # what it does, in our words
    effects: tuple[Effect, ...] = field(default=(), compare=False)
    # Who has it
    keywords: tuple[str, ...] = ()
    while_status: tuple[str, ...] = ()
    everyone: bool = False
    while_carried: bool = False  # a weapon's rule that holds when the weapon is not in use too
    only_with: tuple[str, ...] = ()  # keywords that tell two rules of one name apart
    not_with: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    includes: tuple[str, ...] = ()  # the keywords of other rules that come with it
    attack: Weapon | None = field(default=None, compare=False)  # that it gives, under its own name
    # In a roster
    profile: Mapping[str, float] = field(default_factory=dict, hash=False)  # added to the bearer's stats
    unique: bool = False
    requires: str = ""  # another rule
    only_for: tuple[str, ...] = ()  # the profiles or keywords that may take it
    left: str = ""  # why the program leaves it to the players
    is_from_folder: bool = field(default=False, compare=False)  # the player's data folder, not the scene or roster

    @cached_property
    def status(self) -> str:
        """ "applied", "offered" or "left", from what it gives the program to run."""
        if self.left or not (self.effects or self.profile or self.includes or self.attack):
            return "left"
        return "offered" if self.attack or any(each.choice for each in self.effects) else "applied"

    def label_of(self, effect: Effect) -> str:
        """What its modifiers and marks are called. The levels of one skill share a label."""
        return effect.label or parted(self.name)[0].replace("-", " ")

    def numbers_in(self, keywords: Keywords) -> list[int]:
        """The number on each keyword that gives this rule. "deadeye 2" gives Deadeye 1 too."""
        return [number for own in self.keywords for number in keywords.reaching(own)]

    def is_named_by(self, name: str) -> bool:
        return self.kind in BY_NAME and parted(name)[0].removesuffix("-m") in self.keywords

    def is_on(self, model: Model) -> bool:
        """Whether the model, or any weapon of its, may come to have the rule."""
        holders: tuple[Model | Weapon, ...] = (model, *model.weapons)
        words = Keywords(model.keywords, *(weapon.traits for weapon in model.weapons))
        is_had = self.numbers_in(words) or any(self.is_named_by(each.name) for each in holders)
        return bool(is_had or self.everyone or self.while_status or self.kind == ITEM)
