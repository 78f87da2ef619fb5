"""What a game must supply to be played."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Protocol

from ...scene import Model
from .activations import ACTIVATED
from .moves import ask_path, follow
from .offers import Actions, Offer
from .scoring import Score, is_time_up
from .scoring_places import ScoringPlace, objectives_as_places
from .table import Table
from .tactics import Tactics
from .wounds import wound


class TurnRules(Protocol):
    """Runs a game: `open_game`, deployment, `begin`, then an action from `offers` and `settle`, until it is over."""

    counters: Mapping[str, int]  # the whole game's, as it starts
    team_counters: tuple[str, ...]  # the names of those that each team starts with, at zero
    statuses: tuple[str, ...]  # those that players might set for themselves
    most_teams: int = 2
    narrowest_win: int = 1  # the lead in points that is no draw
    tactics: Tactics = Tactics()
    usual_goal: str = ""  # how a game with no scenario is won
    descriptions: Mapping[str, str] = MappingProxyType({})  # for each action, what it does and what it spends

    def open_game(self, table: Table) -> None:
        """Settles the order of play, and opens the first phase: usually `roll_off`, then `open_deployment`."""

    def may_wait(self, table: Table, model: Model) -> bool:
        """Whether the model may be left in reserve when its team deploys."""
        return False

    def begin(self, table: Table) -> None:
        """Starts the first round, once everyone has deployed."""

    def offers(self, table: Table) -> Iterable[Offer]:
        """The actions that can be started now, in any phase but deployment. One with a `why_not` must be forced."""

    def actions(self) -> Actions:
        """The function that carries out each action that `offers` may name."""

    def prompt(self, table: Table) -> str:
        """A sentence that tells the team whose turn it is what to do."""

    def settle(self, table: Table) -> None:
        """Moves the game on, after any action, to the next moment at which someone has a choice."""

    def hurt(self, table: Table, id: str, wounds: int, by: str | None = None) -> None:
        """Deals wounds that nothing can stop, and credits any kill to the team `by`."""
        wound(table, id, wounds, by)

    def move_freely(self, table: Table, id: str, allowance: float) -> None:
        """Asks for a move that a named rule gives, and makes it."""
        follow(table, id, ask_path(table, id, allowance))

    def a_turn_from_now(self, table: Table, team: str) -> str:
        """The moment at which terrain that a rule of that team's lays now will expire."""
        return f"round {table.game.round} ends"

    def scores(self, table: Table) -> Iterable[Score]:
        """Each team's lines on the scoreboard, as the table stands."""

    def scoring_places(self, table: Table, model: Model) -> Iterable[ScoringPlace]:
        """Where the scenario would reward the model for going."""
        return objectives_as_places(table)

    def points_for(self, table: Table, model: Model) -> int:
        """What the model's enemies score for killing it."""
        return 0

    def usefulness_of(self, table: Table, model: Model) -> float:
        """How many models like it the model is worth, for what it lets its friends do."""
        return 1.0

    def attacks_to_come(self, table: Table, model: Model) -> float:
        """How many attacks it may expect to make before an enemy can answer, apart from any activation under way.

        Where sides take turns model by model, that is those left in this round and half of the next round's.
        """
        return (ACTIVATED not in model.status) + 0.5 * (not is_time_up(table))

    def chance_of_a_turnover(self, table: Table) -> float:
        """The chance that the turn would be lost if the active model stopped now."""
        return 0.0

    def holders(self, table: Table) -> Mapping[str, tuple[str, ...]] | None:
        """For each objective's id, the teams that hold it. None if that is whichever side is alone on it."""
        return None
