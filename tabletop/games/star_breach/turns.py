"""A game turn: order dice, special actions, and the end phase."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import final

from ...rules.turns import Actions, Offer, Table, scoring
from ...rules.turns.combat import KILLS
from ...rules.turns.deployment import open_deployment, roll_off
from ...rules.turns.turn_rules import Score, TurnRules
from . import damage, order_dice
from .actions import ACTIONS, AMBUSH_ENDS, offers_to
from .damage import KILL_POINTS
from .orders import ACTED, ADVANCED, AMBUSH, DOWN, ORDERED, ORDERS, SPECIAL_ACTIONS, WINDED, can_act
from .sectors import sector_points

SECTORS_SCORE = "sectors score"
_QUEUE = "special actions to come"
# A smaller lead is a stalemate.
NARROWEST_WIN = 30


@final
class StarBreachTurns(TurnRules):
    counters = MappingProxyType({scoring.ROUNDS: 6, SECTORS_SCORE: 0})
    team_counters = (KILLS, KILL_POINTS, scoring.POINTS)
    statuses = (DOWN, ORDERED, ADVANCED, WINDED, ACTED, AMBUSH)
    most_teams = 6

    def open_game(self, table: Table) -> None:
        if "sectors" in (table.scene.scenario or ""):
            table.update(counters={**table.game.counters, SECTORS_SCORE: 1})
        highest, *others = roll_off(table, table.game.teams, 6)
        open_deployment(table, (*(others if len(others) in (2, 3) else others[::-1]), highest))

    def begin(self, table: Table) -> None:
        table.begin_round(ORDERS)
        table.remember(order_dice.DRAWN, ())
        table.unmark_all(ORDERED, ACTED, ADVANCED, WINDED)
        for model in table.scene.models:
            if AMBUSH not in model.status or model.counters.get(AMBUSH_ENDS, 0) < table.game.round:
                table.unmark(model.id, DOWN, AMBUSH)
                table.set_counter(model.id, AMBUSH_ENDS, None)

    def offers(self, table: Table) -> Iterator[Offer]:
        for model in table.models_of(table.game.turn):
            if can_act(table, model):
                yield from offers_to(table, model)
        if table.game.phase == SPECIAL_ACTIONS:
            yield Offer("pass", "Take no more special actions")

    def actions(self) -> Actions:
        return {**ACTIONS, "pass": _pass}

    def prompt(self, table: Table) -> str:
        if table.game.phase == ORDERS:
            return f"Give a soldier an order. Dice in the bag: {len(order_dice.dice_left(table)) - 1}."
        return "Give an alpha or a specialist a special action."

    def settle(self, table: Table) -> None:
        while not table.game.is_over and not _can_play(table, table.game.turn):
            if table.game.phase == ORDERS and order_dice.dice_left(table):
                table.update(turn=order_dice.draw_die(table))
            elif table.game.phase == ORDERS:
                table.update(phase=SPECIAL_ACTIONS, turn="")
                table.say("The bag is empty.")
                table.remember(_QUEUE, order_dice.order_of_special_actions(table))
            elif queue := [team for team in table.recall(_QUEUE) if _can_play(table, team)]:
                table.update(turn=queue[0])
                table.remember(_QUEUE, [*queue[1:], queue[0]])
            else:
                self._end_round(table)

    def _end_round(self, table: Table) -> None:
        living = filter(scoring.is_alive, table.scene.everyone)
        is_routed = not table.scene.models or scoring.sole_side(table, living)
        if not (scoring.is_time_up(table) or is_routed):
            self.begin(table)
        else:
            winners, best = scoring.leaders(table, self.scores(table), NARROWEST_WIN)
            why = f"The battle is over. The best score is {best}, and a win needs a lead of {NARROWEST_WIN}."
            table.finish(winners, why)

    def hurt(self, table: Table, id: str, wounds: int, by: str | None = None) -> None:
        damage.hurt(table, id, wounds, by)

    def scores(self, table: Table) -> list[Score]:
        held = sector_points(table)
        sectors = [Score(team, "sectors", held[team], bool(table.setting(SECTORS_SCORE))) for team in table.game.teams]
        counted = scoring.counter_scores(table, KILL_POINTS) + scoring.counter_scores(table, scoring.POINTS)
        return counted + sectors + scoring.objective_scores(table)


def _can_play(table: Table, team: str) -> bool:
    return any(can_act(table, model) for model in table.models_of(team))


def _pass(table: Table) -> None:
    table.remember(_QUEUE, [team for team in table.recall(_QUEUE) if team != table.game.turn])
    table.update(turn="")
