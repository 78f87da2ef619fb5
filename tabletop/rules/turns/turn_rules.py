"""What a game must say to be played."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from ...scene.model import Model
from .combat import wound
from .offers import Actions, Offer
from .table import Table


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

    def open_game(self, table: Table) -> None:
        """Settles the order of play, and opens the first phase."""

    def may_wait(self, model: Model) -> bool:
        """Whether it may be left in reserve."""
        return False

    def begin(self, table: Table) -> None:
        """Starts the first round, once everyone has deployed."""

    def offers(self, table: Table) -> Iterable[Offer]:
        """The actions that can be started now, in any phase but deployment."""

    def actions(self) -> Actions:
        """What carries out each action that it may offer."""

    def prompt(self, table: Table) -> str:
        """What the team whose turn it is should do."""

    def settle(self, table: Table) -> None:
        """After any action, moves the game on to the next moment at which someone has a choice."""

    def hurt(self, table: Table, id: str, wounds: int, by: str | None = None) -> None:
        """Wounds that nothing can stop, and the kill if it comes to that. `by` is a team."""
        wound(table, id, wounds, by)

    def scores(self, table: Table) -> Iterable[Score]: ...
