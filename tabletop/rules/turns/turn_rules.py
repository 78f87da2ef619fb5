"""What a game must say to be played."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Protocol

from ...scene.model import Model
from .combat import wound
from .questions import Kind
from .table import Table


@dataclass(frozen=True)
class Choice:
    """Something that can be done now. `key` and `model` together tell it from the others."""

    key: str
    label: str
    play: Callable[[Table], object] = field(compare=False, repr=False)
    model: str | None = None
    # What it is mainly about. A drag stands for the one that needs a "path", and a click on an enemy for a "model".
    needs: Kind | None = None
    why_not: str = ""  # it can still be chosen, and forced


def choice_for(
    model: Model, label: str, play: Callable[..., object], needs: Kind | None = None, why_not: str = "", **details: Any
) -> Choice:
    """`play` is given the table, the model's id and the details."""
    key = label.partition(" (")[0].lower().replace(" ", "-")
    return Choice(key, label, partial(play, id=model.id, **details), model.id, needs, why_not)


class Score(NamedTuple):
    team: str
    label: str
    amount: int
    counts: bool = True  # towards winning; otherwise it is only worth knowing


class TurnRules(Protocol):
    counters: Mapping[str, int]  # the whole game's, as it starts
    team_counters: tuple[str, ...]
    statuses: tuple[str, ...]  # those that players might set for themselves
    most_teams: int = 2

    def set_up(self, table: Table) -> None:
        """Settles the order of play, and opens the first phase."""

    def may_wait(self, model: Model) -> bool:
        """Whether it may be left in reserve."""
        return False

    def begin(self, table: Table) -> None:
        """Starts the first round, once everyone has deployed."""

    def choices(self, table: Table) -> Iterable[Choice]:
        """In any phase but deployment."""

    def prompt(self, table: Table) -> str:
        """What the team whose turn it is should do."""

    def settle(self, table: Table) -> None:
        """After any action, moves the game on to the next moment at which someone has a choice."""

    def hurt(self, table: Table, id: str, wounds: int, by: str | None = None) -> None:
        """Wounds that nothing can stop, and the kill if it comes to that. `by` is a team."""
        wound(table, id, wounds, by)

    def scores(self, table: Table) -> Iterable[Score]: ...
