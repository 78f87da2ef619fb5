"""Whose turn it is, and what happens between actions."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import final

from ...rules.base_contact import are_in_contact
from ...rules.turns import Actions, Offer, Table, scoring, triggers
from ...rules.turns.activations import ACTIVATED
from ...rules.turns.combat import KILLS
from ...rules.turns.scoring import Score
from ...rules.turns.scoring_places import ScoringPlace
from ...rules.turns.tactics import Tactics
from ...rules.turns.turn_rules import TurnRules
from ...scene import Model
from ...scene.named_rule import GAME_BEGINS
from . import activation, damage, moving
from .activation import LAST_TURN
from .area_control import quarter_holders
from .combat import fight_on_contact
from .descriptions import DESCRIPTIONS
from .keywords import (
    ACTIVE,
    FORCED,
    FREE_ATTACKS,
    HACKED,
    POINTS_LEFT,
    POINTS_SPENT,
    REACTED,
    STANDING_UP,
    is_lying,
    is_standing,
)
from .missions import mission

PHASE = "activations"


class _XenotacticsTurns(TurnRules):
    team_counters = (KILLS, scoring.POINTS)
    descriptions = DESCRIPTIONS
    tactics = Tactics(
        worth_of_a_point=0.6,
        setbacks={"pinned": 0.65, "stunned": 0.55},
        remedies={STANDING_UP: 0.25},
        passing_statuses=(ACTIVE, REACTED),
        best_goes_last=True,  # only the last can spend all that it has without risking its friends' turn
        moving_draws_fire=True,
    )

    def open_game(self, table: Table) -> None:
        triggers.happens_to_all(table, "mustering")
        mission(table).open()

    def may_wait(self, table: Table, model: Model) -> bool:
        return triggers.rules_on(table, model.id).has("may-wait")

    def begin(self, table: Table) -> None:
        triggers.happens_to_all(table, GAME_BEGINS)
        mission(table).begin()
        table.update(phase=PHASE, turn="")

    def offers(self, table: Table) -> Iterator[Offer]:
        return activation.offers(table)

    def actions(self) -> Actions:
        return activation.ACTIONS

    def prompt(self, table: Table) -> str:
        if not (model := table.active):
            return "Activate a model, or pass the turn."
        risk = self.chance_of_a_turnover(table)
        warning = f" If it stops now, the chance of a turnover is {risk:.0%}." * bool(risk)
        return f"{model.id} is active. Action points left: {model.counters.get(POINTS_LEFT, 0)}.{warning}"

    def settle(self, table: Table) -> None:
        _snuff_out_energy_beings(table)
        mission(table).settle()
        while not table.game.is_over and (model := table.active) and _is_spent(table, model):
            activation.deactivate(table, model.id)
            if not table.game.is_over:
                mission(table).settle()
        if not table.game.is_over and not table.game.turn:
            self._next_turn(table)

    def _next_turn(self, table: Table) -> None:
        last = table.recall(LAST_TURN)
        team = table.teams_after(last[0])[0] if last else table.game.teams[0]
        if team == table.game.teams[0] and not _begins_a_round(table):
            return
        table.update(turn=team)
        table.say(f"It is {team}'s turn.")
        table.expire(self.a_turn_from_now(table, team))
        mission(table).turn_begins(team)
        if table.game.is_over:
            return
        for model in table.scene.everyone:
            if model.team == team and scoring.is_alive(model):
                triggers.happens(table, "turn-begins", model.id)
        for id in filter(table.is_on, table.recall(FORCED)):
            activation.activate(table, id)
        table.remember(HACKED, ())

    def move_freely(self, table: Table, id: str, allowance: float) -> None:
        moving.walk(table, id, moving.plan_move(table, id, allowance))
        fight_on_contact(table, id)

    def a_turn_from_now(self, table: Table, team: str) -> str:
        return f"{team}'s turn"

    def scores(self, table: Table) -> list[Score]:
        return mission(table).scores()

    def scoring_places(self, table: Table, model: Model) -> list[ScoringPlace]:
        return mission(table).places(model)

    def attacks_to_come(self, table: Table, model: Model) -> float:
        """It could make three in a turn, but a turnover often leaves it none, and its enemies may strike first."""
        teams, turn = table.game.teams, table.game.turn
        if model.team == turn and ACTIVATED in model.status:
            return 0.5 * (not scoring.is_time_up(table))
        has_played = turn in teams and model.team in teams[: teams.index(turn)]
        return 1.6 * (not (has_played and scoring.is_time_up(table)))

    def chance_of_a_turnover(self, table: Table) -> float:
        return activation.chance_of_a_turnover(table, table.active.id) if table.active else 0.0


def _begins_a_round(table: Table) -> bool:
    """Ends the last round, if there was one, and begins the next unless time is up."""
    if table.game.round:
        triggers.end_round(table)
    if scoring.is_time_up(table):
        mission(table).time_is_up()
        return False
    table.begin_round(PHASE)
    triggers.round_begins(table)
    return True


def _is_spent(table: Table, model: Model) -> bool:
    is_stopped = is_lying(model) and model.counters.get(POINTS_SPENT, 0) > 0
    is_drained = model.counters.get(POINTS_LEFT, 0) <= 0 and not table.recall(FREE_ATTACKS)
    return not scoring.is_alive(model) or is_stopped or is_drained


def _snuff_out_energy_beings(table: Table) -> None:
    for model in filter(is_lying, table.scene.models):
        touching = (each for each in table.scene.enemies_of(model) if are_in_contact(model, each))
        if triggers.rules_on(table, model.id).has("fades-at-a-touch") and (enemy := next(touching, None)):
            table.say(f"{model.id} fades at the touch of {enemy.id}.")
            damage.take_out(table, model.id, enemy.team)


@final
class FirstEditionTurns(_XenotacticsTurns):
    counters = MappingProxyType({scoring.ROUNDS: 0, scoring.WINNING_SCORE: 3})
    statuses = ("pinned", ACTIVATED)
    usual_goal = "The last warband standing wins. Holding two objectives as your turn begins scores 1, and 3 win."


@final
class SecondEditionTurns(_XenotacticsTurns):
    counters = MappingProxyType({scoring.ROUNDS: 6})
    statuses = ("stunned", ACTIVATED, REACTED)
    tactics = _XenotacticsTurns.tactics._replace(worth_of_a_point=0.2)
    usual_goal = "After six turns, the warband that alone has models standing in more quarters of the board wins."

    def holders(self, table: Table) -> dict[str, tuple[str, ...]]:
        return {**scoring.holders_of(table, is_standing), **quarter_holders(table)}
