"""Initiative, and the phases of a round."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import final

from ...rules.turns import Actions, Offer, Table, scoring
from ...rules.turns.activations import ACTIVATED, next_to_activate
from ...rules.turns.combat import KILLS
from ...rules.turns.deployment import roll_off
from ...rules.turns.turn_rules import Score, TurnRules
from ...scene import Model
from . import actions, dice
from .actions import ACTION_TOKENS, ORDER_TOKENS
from .combat import ASSETS, USED
from .keywords import is_officer
from .terrain_draft import DRAFT, DRAFT_ACTIONS, draft_offers, open_draft

ACTIVATION, VICTORY = "activation", "victory"
_LAST, _LAST_OFFICER = "last to activate", "last to activate an officer"


@final
class BreachstormTurns(TurnRules):
    counters = MappingProxyType({scoring.WINNING_SCORE: 10})
    team_counters = (scoring.POINTS, ASSETS, KILLS)
    statuses = (ACTIVATED, *dice.TOKENS)

    def open_game(self, table: Table) -> None:
        teams = table.game.teams
        spent = {team: sum(each.cost or 0 for each in table.scene.everyone if each.team == team) for team in teams}
        order = roll_off(table, teams, 6) if len(set(spent.values())) == 1 else sorted(teams, key=spent.__getitem__)
        is_attacking = table.confirm(order[0], "You have the initiative. Are you the attacker?", True)
        table.update(teams=tuple(order if is_attacking else reversed(order)))
        table.say(f"{table.game.teams[0]} is the attacker.")
        open_draft(table)

    def begin(self, table: Table) -> None:
        last = table.recall(_LAST_OFFICER) or table.recall(_LAST) or table.game.teams[-1:]
        table.begin_round(ACTIVATION)
        table.unmark_all(ACTIVATED, "concussion", "marker", "rend")
        for model in table.scene.everyone:
            table.set_counter(model.id, ACTION_TOKENS, None)
            table.set_counter(model.id, ORDER_TOKENS, None)
        table.remember(USED, ())
        table.remember(_LAST_OFFICER, ())
        table.remember(_LAST, last)

    def offers(self, table: Table) -> Iterator[Offer]:
        if table.game.phase == DRAFT:
            yield from draft_offers(table)
        elif table.game.phase == VICTORY:
            yield Offer("end-round", "End the round")
        elif table.active:
            yield from actions.offers_to(table, table.active)
        else:
            ready = _ready(table, table.game.turn)
            for model in ready:
                is_early = not is_officer(model) and any(map(is_officer, ready))
                yield Offer("activate", "Activate", model.id, why_not="Officers go first. (4.1 Game Rounds)" * is_early)

    def actions(self) -> Actions:
        return {**actions.ACTIONS, **DRAFT_ACTIONS, "activate": _activate, "end-round": self._end_round}

    def prompt(self, table: Table) -> str:
        if table.game.phase == DRAFT:
            return "Place a template."
        if table.game.phase != ACTIVATION:
            return "Score your objective cards, then end the round."
        if not (model := table.active):
            return "Activate a unit."
        held = [name for name in (ACTION_TOKENS, ORDER_TOKENS) if name in model.counters]
        tokens = (f"{name.capitalize()}: {model.counters[name]}." for name in held)
        return f"{model.id} is active. {' '.join(tokens)}"

    def settle(self, table: Table) -> None:
        if table.game.phase == DRAFT or scoring.last_standing(table, "A team has been destroyed."):
            return
        while table.active and table.active.off_table:
            actions.deactivate(table, table.active.id)
        if table.game.phase == ACTIVATION and not table.game.active and not _ready(table, table.game.turn):
            team = next_to_activate(table, table.recall(_LAST), _ready)
            table.update(phase=ACTIVATION if team else VICTORY, turn=team or table.game.teams[0])

    def _end_round(self, table: Table) -> None:
        winners, best = scoring.leaders(table, self.scores(table))
        if winners and scoring.is_winning_score(table, best):
            table.finish(winners, f"The victory phase ends on {best} victory points.")
        else:
            self.begin(table)

    def scores(self, table: Table) -> list[Score]:
        return scoring.usual_scores(table)


def _ready(table: Table, team: str) -> list[Model]:
    return [model for model in table.models_of(team) if ACTIVATED not in model.status]


def _activate(table: Table, id: str) -> None:
    table.remember(_LAST, [table[id].team])
    if is_officer(table[id]):
        table.remember(_LAST_OFFICER, [table[id].team])
    actions.activate(table, id)
