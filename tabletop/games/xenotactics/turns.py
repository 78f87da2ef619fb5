"""Whose turn it is, and how each edition's mission ends."""

from collections import Counter
from collections.abc import Iterator
from types import MappingProxyType
from typing import final

from ...rules.turns import Actions, Offer, Table, scoring
from ...rules.turns.activations import ACTIVATED
from ...rules.turns.combat import KILLS
from ...rules.turns.deployment import open_deployment, roll_off
from ...rules.turns.turn_rules import Score, TurnRules
from ...scene import Model
from ...scene.keywords import keywords_of
from ...scene.vocabulary import KILLED
from . import activation
from .actions import POINTS_LEFT, POINTS_SPENT
from .activation import FORCED, LAST_TURN, TURNS_PLAYED
from .combat import REACTED
from .keywords import is_lying

PHASE = "activations"
ZONES_TO_HOLD = 2


class _XenotacticsTurns(TurnRules):
    team_counters = (KILLS, scoring.POINTS, TURNS_PLAYED)

    def open_game(self, table: Table) -> None:
        order = roll_off(table, table.game.teams, 10)
        open_deployment(table, order if table.confirm(order[0], "Do you deploy and play first?", True) else order[::-1])

    def may_wait(self, model: Model) -> bool:
        return any(word in keywords_of(model) for word in ("shock-entry", "flank-entry", "infiltrator"))

    def begin(self, table: Table) -> None:
        table.update(phase=PHASE, turn="")

    def offers(self, table: Table) -> Iterator[Offer]:
        return activation.offers(table)

    def actions(self) -> Actions:
        return activation.ACTIONS

    def prompt(self, table: Table) -> str:
        if not (model := table.active):
            return "Activate a model, or pass the turn."
        return f"{model.id} is active. Action points left: {model.counters.get(POINTS_LEFT, 0)}."

    def settle(self, table: Table) -> None:
        if (model := table.active) and _is_spent(model):
            activation.deactivate(table, model.id)
        if not scoring.last_standing(table, "A warband has nobody left standing.", _fights_on) and not table.game.turn:
            self._next_turn(table)

    def _next_turn(self, table: Table) -> None:
        last = table.recall(LAST_TURN)
        team = table.teams_after(last[0])[0] if last else table.game.teams[0]
        if team == table.game.teams[0]:
            if scoring.is_time_up(table):
                self.time_is_up(table)
                return
            table.begin_round(PHASE)
        table.update(turn=team)
        table.say(f"It is {team}'s turn.")
        table.expire(f"{team}'s turn")
        self.turn_begins(table, team)
        for id in table.recall(FORCED):
            if table.is_on(id) and not table.game.is_over:
                activation.activate(table, id)

    def turn_begins(self, table: Table, team: str) -> None:
        """Scores, in a mission that does so as a team's turn begins."""

    def time_is_up(self, table: Table) -> None:
        table.finish(scoring.leaders(table, self.scores(table))[0], "The last turn is over.")


def _is_spent(model: Model) -> bool:
    is_stopped = is_lying(model) and model.counters.get(POINTS_SPENT, 0) > 0
    return model.off_table == KILLED or is_stopped or model.counters.get(POINTS_LEFT, 0) <= 0


def _fights_on(model: Model) -> bool:
    return model.off_table != KILLED and not is_lying(model)


@final
class FirstEditionTurns(_XenotacticsTurns):
    """The last warband standing wins or, on a table with objectives, the first to the winning score."""

    counters = MappingProxyType({scoring.ROUNDS: 0, scoring.WINNING_SCORE: 3})
    statuses = ("pinned", ACTIVATED)

    def turn_begins(self, table: Table, team: str) -> None:
        if scoring.objectives_held(table)[team] >= ZONES_TO_HOLD:
            table.add_tally(team, scoring.POINTS)
            table.say(f"{team} holds the objectives, and scores a victory point.")
        if scoring.is_winning_score(table, table.tally(team, scoring.POINTS)):
            table.finish([team], "The winning score is reached.")

    def scores(self, table: Table) -> list[Score]:
        return scoring.usual_scores(table)


@final
class SecondEditionTurns(_XenotacticsTurns):
    counters = MappingProxyType({scoring.ROUNDS: 6})
    statuses = ("stunned", ACTIVATED, REACTED)

    def time_is_up(self, table: Table) -> None:
        """Ends the game on the quarters held. Between equals, the cheaper warband wins."""
        costs = [Score(model.team, "cost", -round(model.cost or 0)) for model in table.scene.everyone]
        winners = scoring.leaders(table, self.scores(table))[0] or scoring.leaders(table, costs)[0]
        table.finish(winners, "The last turn is over, and the quarters are counted.")

    def scores(self, table: Table) -> list[Score]:
        held = quarters_held(table)
        quarters = [Score(team, "quarters", held[team]) for team in table.game.teams]
        return quarters + scoring.usual_scores(table, _fights_on)


def quarters_held(table: Table) -> Counter[str]:
    """How many quarters each team holds alone. The diagonals part them, and the centre of a base decides."""
    board, quarters = table.scene.board, dict[tuple[bool, bool], list[Model]]()
    for model in filter(_fights_on, table.scene.models):
        x, y = model.at[0] / board.width, model.at[1] / board.depth
        quarters.setdefault((y > x, y > 1 - x), []).append(model)
    return Counter(team for models in quarters.values() for team in scoring.sole_side(table, models))
