"""A round: command dice, alternating activations, and the end phase.

The book has no scenarios, so the way to win is a sample of ours, set by the game's counters.
"""

from collections.abc import Iterable, Iterator
from types import MappingProxyType
from typing import final

from ...rules.turns import Actions, Offer, Table, scoring, triggers
from ...rules.turns.activations import ACTIVATED, begin_activation, end_activation, next_to_activate
from ...rules.turns.combat import KILLS
from ...rules.turns.deployment import choose_zones, open_deployment, roll_off
from ...rules.turns.scoring import Score
from ...rules.turns.tactics import Tactics
from ...rules.turns.turn_rules import TurnRules
from ...scene import Model
from ...scene.named_rule import GAME_BEGINS
from . import actions, command_dice, constants, damage, gear, items, moving, opening, supplies
from .descriptions import DESCRIPTIONS
from .keywords import DONE, LONG, SHORT_ACTIONS, is_pinned

PHASE, NEW_ITEMS = "activations", "items each round"
_LAST, _FINISHED, _HAVE_PLAYED = "last to play", "finished activating", "have had a turn"


@final
class HaloTurns(TurnRules):
    counters = MappingProxyType({scoring.ROUNDS: 8, scoring.WINNING_SCORE: 8, NEW_ITEMS: 1})
    team_counters = (KILLS, scoring.POINTS, *command_dice.RESULTS)
    statuses = (ACTIVATED, constants.PINNED, constants.CROUCHED, constants.CAMOUFLAGED, constants.SENSING)
    usual_goal = "A kill scores 1, as does each objective held as a round ends. Reach 8, or lead after eight rounds."
    descriptions = DESCRIPTIONS
    tactics = Tactics(
        worth_of_a_point=0.6,
        worth_of_danger=0.7,
        setbacks={constants.PINNED: 0.08},
        assets={command_dice.EXTRA_DIE: 0.05},
        shields=gear.SHIELDS,
    )

    def open_game(self, table: Table) -> None:
        order = (
            opening.recon_test(table) if table.scene.setting(constants.RECON) else roll_off(table, table.game.teams, 8)
        )
        if table.scene.setting(constants.DRAFTING):
            opening.draft(table, order)
        if not any(marker.kind == gear.ITEM for marker in table.scene.markers):
            supplies.scatter_items(table, supplies.FIRST_ITEMS)
        supplies.add_drop_points(table)
        choose_zones(table, order[:1])
        open_deployment(table, order)

    def begin(self, table: Table) -> None:
        first = _first_to_finish(table)
        while table.game.round and (thief := _thief_among(table, table.rivals_of(first))):
            first = thief
        if not table.game.round:
            opening.perform_recon(table)
            triggers.happens_to_all(table, GAME_BEGINS)
        table.begin_round(PHASE)
        table.unmark_all(ACTIVATED, constants.SENSING)
        for name in (_FINISHED, _HAVE_PLAYED):
            table.remember(name, ())
        is_later = table.game.round > 1
        for model in table.scene.models:
            damage.set_shields(table, model.id, gear.shields_left(table.referee, model) + is_later)
        supplies.scatter_items(table, min(table.setting(NEW_ITEMS), supplies.FIRST_ITEMS) * is_later)
        supplies.drop_weapon(table)
        triggers.round_begins(table)
        for team in (first, *table.teams_after(first)[:-1]):
            command_dice.roll_command(table, team)
        table.update(turn=first)

    def offers(self, table: Table) -> Iterator[Offer]:
        if model := table.active:
            yield from actions.offers_to(table, model)
            yield Offer("end-activation", "End activation", model.id)
            return
        ready = _ready(table, table.game.turn)
        for model in ready:
            yield Offer("activate", "Activate", model.id)
        is_outnumbered = any(len(_ready(table, rival)) > len(ready) for rival in table.rivals_of(table.game.turn))
        why_not = "Only the side with fewer models left to activate may pass. (Game round)" * (not is_outnumbered)
        yield Offer("pass", "Pass", why_not=why_not)

    def actions(self) -> Actions:
        own: Actions = {"activate": _activate, "end-activation": _deactivate, "pass": _hand_over}
        return {**actions.ACTIONS, **own}

    def prompt(self, table: Table) -> str:
        if not (model := table.active):
            return "Activate a model."
        return f"{model.id} is active. Short actions left: {model.counters.get(SHORT_ACTIONS, 0)}."

    def settle(self, table: Table) -> None:
        if (active := table.active) and table.recall(DONE) and (active.off_table or is_pinned(active)):
            _deactivate(table, active.id)
        for model in table.scene.models:
            damage.set_shields(table, model.id, gear.shields_left(table.referee, model))
        if scoring.last_standing(table, "A fireteam is out of the game."):
            return
        while not table.game.is_over and not table.game.active and not _ready(table, table.game.turn):
            if team := next_to_activate(table, table.recall(_LAST), _ready):
                table.update(turn=team)
            else:
                self._end_round(table)

    def _end_round(self, table: Table) -> None:
        triggers.end_round(table)
        for team, held in scoring.objectives_held(table).items():
            table.add_tally(team, scoring.POINTS, held)
            table.say(f"{team} scores {held} for objectives.")
        winners, best = scoring.leaders(table, self.scores(table))
        if (winners and scoring.is_winning_score(table, best)) or scoring.is_time_up(table):
            table.finish(winners, f"The game ends with a best score of {best}.")
        else:
            self.begin(table)

    def hurt(self, table: Table, id: str, wounds: int, by: str | None = None) -> None:
        damage.hurt(table, id, wounds, by)

    def move_freely(self, table: Table, id: str, allowance: float) -> None:
        moving.move(table, id, allowance)

    def scores(self, table: Table) -> list[Score]:
        counted = scoring.counter_scores(table, KILLS) + scoring.counter_scores(table, scoring.POINTS)
        return counted + scoring.objective_scores(table)

    def points_for(self, table: Table, model: Model) -> int:
        return 1


def _first_to_finish(table: Table) -> str:
    """The team that was first to activate all its models or, before any round, the starting player."""
    return (table.recall(_FINISHED) or table.game.teams)[0]


def _thief_among(table: Table, teams: Iterable[str]) -> str | None:
    """The first of the teams that chooses to steal the first turn."""
    text = "Spend +1 model to steal the first turn?"
    return next((team for team in teams if command_dice.spends(table, team, command_dice.EXTRA_MODEL, text)), None)


def _ready(table: Table, team: str) -> list[Model]:
    own = (model for model in table.scene.everyone if model.team == team and scoring.is_alive(model))
    return [model for model in own if ACTIVATED not in model.status]


def _activate(table: Table, id: str) -> None:
    begin_activation(table, id)
    table.set_counter(id, SHORT_ACTIONS, LONG)
    triggers.happens(table, "activates", id)


def _deactivate(table: Table, id: str) -> None:
    team = table[id].team
    table.set_counter(id, SHORT_ACTIONS, None)
    table.remember(DONE, ())
    items.switch_off_translocator(table)
    triggers.lapse(table, "activation")
    end_activation(table, id)
    if not _ready(table, team):
        table.append(_FINISHED, team)
    may_go_on = _ready(table, team) and team in table.recall(_HAVE_PLAYED)
    text = "Spend +1 model to activate another?"
    if not (may_go_on and command_dice.spends(table, team, command_dice.EXTRA_MODEL, text)):
        _hand_over(table)


def _hand_over(table: Table) -> None:
    table.remember(_HAVE_PLAYED, dict.fromkeys((*table.recall(_HAVE_PLAYED), table.game.turn)))
    table.remember(_LAST, [table.game.turn])
    table.update(turn="")
