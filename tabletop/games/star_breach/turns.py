"""A game turn: order dice, special actions, and the end phase."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import final

from ...rules.turns import Actions, Offer, Table, scoring, triggers
from ...rules.turns.combat import KILLS
from ...rules.turns.deployment import choose_zones, open_deployment, roll_off
from ...rules.turns.scoring import Score
from ...rules.turns.scoring_places import ScoringPlace
from ...rules.turns.tactics import Tactics
from ...rules.turns.turn_rules import TurnRules
from ...scene import Model
from ...scene.named_rule import GAME_BEGINS
from . import arrivals, assaults, damage, hatchery, order_dice
from .actions import ACTIONS, AMBUSH_ENDS, offers_to
from .damage import KILL_POINTS
from .descriptions import DESCRIPTIONS
from .ground_missions import SECTORS_SCORE
from .missions import NARROWEST_WIN, grade_of, is_cut_short, mission
from .orders import (
    ACTED,
    ADVANCED,
    AMBUSH,
    ARRIVING,
    DOWN,
    GIVEN,
    ORDERED,
    ORDERS,
    SPECIAL_ACTIONS,
    WINDED,
    can_act,
    has_a_special_action_left,
    in_play,
    orders_left,
    owed,
    takes_special_actions,
)
from .sectors import sector_holders, sector_points

_QUEUE = "special actions to come"
_A_CASUALTY = 3.5  # what a usual one is worth to the computer, with the UC that it scores


@final
class StarBreachTurns(TurnRules):
    counters = MappingProxyType({scoring.ROUNDS: 6, SECTORS_SCORE: 0})
    team_counters = (KILLS, KILL_POINTS, scoring.POINTS)
    statuses = (DOWN, ORDERED, ADVANCED, WINDED, ACTED, AMBUSH)
    most_teams = 6
    usual_goal = "Each casualty scores its cost, and an alpha 55 more. After six turns, a lead of 30 wins."
    descriptions = DESCRIPTIONS
    narrowest_win = NARROWEST_WIN
    # A soldier that waits can still go down, and sees whom its friends have left alive.
    tactics = Tactics(worth_of_a_point=0.14, worth_of_danger=0.36, best_goes_last=True)

    def open_game(self, table: Table) -> None:
        rolled = roll_off(table, table.game.teams, 6)
        if len(rolled) < order_dice.CROWD:
            choose_zones(table, rolled)
        table.update(teams=_order_of_deployment(rolled))
        mission(table).set_up()
        if not arrivals.do_all_arrive_late(table):
            open_deployment(table, table.game.teams)
            return
        for model in filter(scoring.is_alive, table.scene.tray):
            table.mark(model.id, ARRIVING)
        self.begin(table)

    def begin(self, table: Table) -> None:
        if not table.game.round:
            mission(table).begin()
        table.begin_round(ORDERS)
        table.remember(GIVEN, ())
        table.unmark_all(ORDERED, ACTED, ADVANCED, WINDED)
        for model in table.scene.models:
            if AMBUSH not in model.status or model.counters.get(AMBUSH_ENDS, 0) < table.game.round:
                table.unmark(model.id, DOWN, AMBUSH)
                table.set_counter(model.id, AMBUSH_ENDS, None)
        hatchery.hatch_eggs(table)
        if table.game.round == 1 + (len(table.game.teams) >= order_dice.CROWD):
            triggers.happens_to_all(table, GAME_BEGINS)
        triggers.round_begins(table)
        order_dice.fill_bag(table)

    def offers(self, table: Table) -> Iterator[Offer]:
        only = owed(table)
        for model in in_play(table, table.game.turn):
            if can_act(table, model) and (not only or model.id in only):
                yield from offers_to(table, model)
        if table.game.phase == SPECIAL_ACTIONS:
            yield Offer("pass", "Take no more special actions")
        if mission(table).secret_of(table.game.turn):
            yield Offer("look-at-secret", "Look at your secret mission")

    def actions(self) -> Actions:
        return {**ACTIONS, "pass": _pass, "look-at-secret": _look_at_secret}

    def prompt(self, table: Table) -> str:
        if only := owed(table):
            return f"Give an order to {' or '.join(only)}."
        if table.game.phase == ORDERS:
            return f"Give a soldier an order. Dice in the bag: {len(order_dice.dice_left(table)) - 1}."
        return "Give an alpha or a specialist a special action."

    def settle(self, table: Table) -> None:
        if mission(table).is_decided:
            self._end_battle(table)
        while not table.game.is_over and not _can_play(table, table.game.turn):
            if table.game.phase == ORDERS and order_dice.dice_left(table):
                table.update(turn=order_dice.draw_die(table))
                arrivals.land(table, table.game.turn)
            elif table.game.phase == ORDERS:
                triggers.lapse(table, "phase")
                table.update(phase=SPECIAL_ACTIONS, turn="")
                table.say("The bag is empty.")
                table.remember(_QUEUE, order_dice.order_of_special_actions(table))
            elif queue := [team for team in table.recall(_QUEUE) if _can_play(table, team)]:
                table.update(turn=queue[0])
                table.remember(_QUEUE, [*queue[1:], queue[0]])
            else:
                self._end_round(table)

    def _end_round(self, table: Table) -> None:
        triggers.end_round(table)
        living = filter(scoring.is_alive, table.scene.everyone)
        is_routed = not in_play(table) or scoring.sole_side(table, living)
        if scoring.is_time_up(table) or is_routed or is_cut_short(table):
            self._end_battle(table)
        else:
            self.begin(table)

    def _end_battle(self, table: Table) -> None:
        mission(table).end()
        best, second, *_ = scoring.totals(table, self.scores(table)).most_common()
        lead = best[1] - second[1]
        why = f"The battle is over. The best score is {best[1]}, and a lead of {lead} is {grade_of(lead)}."
        table.finish(best[0] if lead >= NARROWEST_WIN else (), why)

    def hurt(self, table: Table, id: str, wounds: int, by: str | None = None) -> None:
        damage.hurt(table, id, wounds, by)

    def move_freely(self, table: Table, id: str, allowance: float) -> None:
        assaults.move_freely(table, id, allowance)

    def scores(self, table: Table) -> list[Score]:
        teams, held, standing = table.game.teams, sector_points(table), mission(table).standing()
        sectors = [Score(team, "sectors", held[team], bool(table.setting(SECTORS_SCORE))) for team in teams]
        counted = scoring.counter_scores(table, KILL_POINTS) + scoring.counter_scores(table, scoring.POINTS)
        scenario = [Score(team, "scenario", standing[team]) for team in teams if standing]
        return counted + sectors + scenario + scoring.objective_scores(table)

    def scoring_places(self, table: Table, model: Model) -> list[ScoringPlace]:
        return [each._replace(worth=_A_CASUALTY * each.worth) for each in mission(table).places(model)]

    def holders(self, table: Table) -> dict[str, tuple[str, ...]] | None:
        return sector_holders(table) if table.setting(SECTORS_SCORE) else None

    def points_for(self, table: Table, model: Model) -> int:
        return damage.points_for(table, model.id)

    def attacks_to_come(self, table: Table, model: Model) -> float:
        """Those left in this turn, and more than the next turn's: few die of one shot, so a good place lasts."""
        now = orders_left(table, model) * (table.game.phase == ORDERS) + has_a_special_action_left(table, model)
        return now + 1.2 * (1 + takes_special_actions(table, model)) * (not scoring.is_time_up(table))


def _order_of_deployment(rolled: tuple[str, ...]) -> tuple[str, ...]:
    """The teams, given from the highest roll down, in the order in which they deploy."""
    highest, *others = rolled
    return *(others if len(others) in (2, 3) else others[::-1]), highest


def _can_play(table: Table, team: str) -> bool:
    return bool(team) and any(can_act(table, model) for model in in_play(table, team))


def _pass(table: Table) -> None:
    table.remember(_QUEUE, [team for team in table.recall(_QUEUE) if team != table.game.turn])
    table.update(turn="")


def _look_at_secret(table: Table) -> None:
    """Tells the team in a question, since the log is for everyone."""
    team = table.game.turn
    table.confirm(team, f"For {team}'s eyes only: you must {mission(table).secret_of(team)}. Understood?", True)
