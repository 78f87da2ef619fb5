"""Initiative, and the phases of a round."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import final

from ...rules.turns import Actions, Offer, Table, scoring, triggers
from ...rules.turns.activations import ACTIVATED, next_to_activate
from ...rules.turns.combat import KILLS
from ...rules.turns.deployment import choose_zones, roll_off
from ...rules.turns.scoring import Score
from ...rules.turns.tactics import Tactics
from ...rules.turns.turn_rules import TurnRules
from ...scene import Model
from ...scene.named_rule import GAME_BEGINS
from . import actions, constants, damage
from .costing import SPECIAL_REQUISITION
from .descriptions import DESCRIPTIONS
from .keywords import ACTION_TOKENS, ASSETS, CONCENTRATED_FIRE, ORDER_TOKENS, UPGRADES, USED, is_officer
from .objectives import objective
from .terrain_draft import DRAFT, DRAFT_ACTIONS, draft_offers, open_draft

ACTIVATION, VICTORY = "activation", "victory"
_LAST, _LAST_OFFICER = "last to activate", "last to activate an officer"


@final
class BreachstormTurns(TurnRules):
    counters = MappingProxyType({scoring.WINNING_SCORE: 10})
    team_counters = (scoring.POINTS, ASSETS, KILLS)
    statuses = (ACTIVATED, *constants.TOKENS)
    usual_goal = "Destroy the other team, or be first to 10 victory points from the cards that you play with."
    descriptions = DESCRIPTIONS
    tactics = Tactics(
        worth_of_a_point=0.3,
        worth_of_danger=0.9,
        setbacks=dict.fromkeys(constants.TOKENS, 0.03),
        assets={ASSETS: 0.03},
        actions=ACTION_TOKENS,
    )

    def open_game(self, table: Table) -> None:
        choose_zones(table, table.game.teams[:1])
        order = _by_initiative(table)
        is_attacking = table.confirm(order[0], "You have the initiative. Are you the attacker?", True)
        table.update(teams=tuple(order if is_attacking else reversed(order)))
        table.say(f"{table.game.teams[0]} is the attacker.")
        for unit in table.scene.everyone:
            table.add_tally(unit.team, ASSETS, triggers.rules_on(table, unit.id).count("asset-points"))
        objective(table).set_up()
        open_draft(table)

    def begin(self, table: Table) -> None:
        if not table.game.round:
            triggers.happens_to_all(table, GAME_BEGINS)
        table.begin_round(ACTIVATION)
        _settle_first_player(table)
        triggers.round_begins(table)
        _upkeep(table)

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
            return "Enter any points from cards that the program lacks, then end the round."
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
            if not team:
                _victory_phase(table)

    def _end_round(self, table: Table) -> None:
        winners, best = scoring.leaders(table, self.scores(table))
        if winners and scoring.is_winning_score(table, best):
            table.finish(winners, f"The victory phase ends on {best} victory points.")
        else:
            _end_phase(table)
            self.begin(table)

    def hurt(self, table: Table, id: str, wounds: int, by: str | None = None) -> None:
        damage.hurt(table, id, wounds, by)

    def move_freely(self, table: Table, id: str, allowance: float) -> None:
        actions.walk(table, id, allowance)

    def scores(self, table: Table) -> list[Score]:
        return scoring.usual_scores(table)

    def usefulness_of(self, table: Table, model: Model) -> float:
        return 1 + 0.4 * actions.rating_of(table, model.id, "orders")


def _by_initiative(table: Table) -> Sequence[str]:
    """The teams, from the one that has spent the least requisition. Special requisition does not count."""

    def spent(team: str) -> float:
        units = [each for each in table.scene.everyone if each.team == team]
        special = min(sum(each.counters.get(UPGRADES, 0) for each in units), SPECIAL_REQUISITION)
        return sum(each.cost or 0 for each in units) - special

    teams = table.game.teams
    return roll_off(table, teams, 6) if len({*map(spent, teams)}) == 1 else sorted(teams, key=spent)


def _settle_first_player(table: Table) -> None:
    table.remember(_LAST, table.recall(_LAST_OFFICER) or table.recall(_LAST) or table.game.teams[-1:])
    table.remember(_LAST_OFFICER, ())


def _upkeep(table: Table) -> None:
    triggers.happens_to_all(table, "upkeep")


def _victory_phase(table: Table) -> None:
    objective(table).score()
    triggers.happens_to_all(table, "victory-phase")


def _end_phase(table: Table) -> None:
    triggers.end_round(table)
    table.unmark_all(ACTIVATED, "concussion", "marker", "rend")
    for model in table.scene.everyone:
        for tokens in (ACTION_TOKENS, ORDER_TOKENS, CONCENTRATED_FIRE):
            table.set_counter(model.id, tokens, None)
    table.remember(USED, ())


def _ready(table: Table, team: str) -> list[Model]:
    return [model for model in table.models_of(team) if ACTIVATED not in model.status]


def _activate(table: Table, id: str) -> None:
    table.remember(_LAST, [table[id].team])
    if is_officer(table[id]):
        table.remember(_LAST_OFFICER, [table[id].team])
    actions.activate(table, id)
