"""One attack, ready to be edited, weighed or rolled."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...dice import Chance
from ...scene import SceneError, reading
from ...scene import parsers as read
from ...scene.names import pick
from ..sight import Reason

# Every number that an attack's dice depend on, by name. One that is absent is zero.
Figures = Counter[str]
# The log's words for each figure whose name and number would mean nothing to a player, such as a switch.
# They may use {attacker}, {target} and {amount}. Empty words leave the figure out.
Wording = Mapping[str, str]

HEALTH = "health"
PLAYERS = "the players"
LARGEST_FIGURE, MOST_DICE = 1000, 20


class Harm(NamedTuple):
    """What an attack does to one model."""

    wounds: int = 0
    is_hit: bool = False
    states: frozenset[str] = frozenset()
    shields: int = 0  # stripped


class Outcome(NamedTuple):
    target: Harm = Harm()
    attacker: Harm = Harm()  # when the target strikes back


@dataclass(frozen=True)
class Modifier:
    """One part of a figure, and where it comes from. Its amount is None for a stat that the profile lacks."""

    figure: str
    amount: int | None
    source: str
    section: str = ""  # of the printed book

    @property
    def key(self) -> str:
        return f"{self.figure}: {self.source}"


class Lack(NamedTuple):
    """A stat that an attack needs and a profile does not give."""

    model: str
    stat: str
    weapon: str = ""  # the name of the model's weapon, if the stat is that one's


@dataclass(frozen=True)
class Attack:
    attacker: str
    target: str
    weapon: str
    mode: str
    modifiers: tuple[Modifier, ...]
    dice: Callable[[Figures], Chance[Outcome]]
    forbidden: tuple[Reason, ...] = ()
    not_applied: tuple[str, ...] = ()  # keywords and traits that are left to the players
    wording: Wording = field(default_factory=dict, compare=False)
    to_come: tuple[str, ...] = ()  # rules that play brings in as the dice fall, which the odds leave out
    power: str = ""  # what it does, if it is a test that wounds nobody
    lacks: tuple[Lack, ...] = ()

    @property
    def missing(self) -> tuple[Modifier, ...]:
        return tuple(each for each in self.modifiers if each.amount is None)

    @property
    def figures(self) -> Figures:
        if self.missing:
            raise SceneError(f"the attack needs {', '.join(each.source for each in self.missing)}")
        figures: Figures = Counter()
        for each in self.modifiers:
            figures[each.figure] += each.amount or 0
        return figures

    @property
    def chance(self) -> Chance[Outcome]:
        return self.dice(self.figures)

    @property
    def summary(self) -> str:
        """The attack for the log: its figures, and then the special rules that apply."""
        figures = {figure: amount for figure, amount in self.figures.items() if amount and figure != HEALTH}
        numbers = [f"{figure} {amount}" for figure, amount in figures.items() if figure not in self.wording]
        rules = [
            self.wording[figure].format(attacker=self.attacker, target=self.target, amount=amount)
            for figure, amount in figures.items()
            if amount > 0 and self.wording.get(figure)
        ]
        return "; ".join(", ".join(part) for part in (numbers, rules) if part)

    def edited(self, edits: Mapping[str, object]) -> "Attack":
        """The attack with edits: a modifier's key sets its amount, and a figure's name adds the players' own."""
        by_key = {each.key: each for each in self.modifiers}
        figures = dict.fromkeys(each.figure for each in self.modifiers)
        for typed, value in edits.items():
            key = pick(str(typed), [*figures, *by_key], "figure")
            with reading(key):
                edited = replace(by_key.get(key) or Modifier(key, 0, PLAYERS), amount=read_figure(value))
            by_key[edited.key] = edited
        return replace(self, modifiers=tuple(by_key.values()))


def read_figure(value: object) -> int:
    amount = read.number(value)
    if not isinstance(amount, int) or abs(amount) > LARGEST_FIGURE:
        raise SceneError(f"{value!r} is not a whole number from -{LARGEST_FIGURE} to {LARGEST_FIGURE}")
    return amount


def dice_in(figures: Figures, figure: str, most: int = MOST_DICE) -> int:
    if figures[figure] > most:
        raise SceneError(f"{figure}: {figures[figure]} is over the limit of {most}")
    return max(figures[figure], 0)
