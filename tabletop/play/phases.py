"""What is on offer in each phase: the two that open every game, and then the game's own turns."""

from collections.abc import Iterable

from ..rules.turns import Actions, Offer, Table
from ..rules.turns.deployment import DEPLOYMENT, deployment_actions, deployment_offers
from ..rules.turns.triggers import lapse
from ..rules.turns.turn_rules import TurnRules

SETTING_UP = "setting up"
_PROMPTS = {SETTING_UP: "Roll for who goes first.", DEPLOYMENT: "Deploy your models."}
_DESCRIPTIONS = {
    "begin": "Rolls for who goes first.",
    "deploy": "Puts it on a spot in its zone.",
    "line-up": "Puts everyone who is still in the tray on free spots in the zone.",
    "finish-deploying": "Leaves the models where they stand.",
}


def description_of(offer: Offer, turns: TurnRules) -> str:
    """What the action does, and what it spends."""
    return offer.about or turns.descriptions.get(offer.action) or _DESCRIPTIONS.get(offer.action, "")


def prompt(table: Table, turns: TurnRules) -> str:
    """What the team whose turn it is should do."""
    return _PROMPTS.get(table.game.phase) or turns.prompt(table)


def offers(table: Table, turns: TurnRules) -> Iterable[Offer]:
    if table.game.is_over:
        return ()
    if table.game.phase == SETTING_UP:
        return (Offer("begin", "Begin"),)
    return deployment_offers(table, turns) if table.game.phase == DEPLOYMENT else turns.offers(table)


def actions(turns: TurnRules) -> Actions:
    return {"begin": turns.open_game, **deployment_actions(turns), **turns.actions()}


def settle(table: Table, turns: TurnRules) -> None:
    """Moves the game on to the next moment at which someone has a choice."""
    lapse(table, "action")
    if table.game.phase not in (SETTING_UP, DEPLOYMENT) and not table.game.is_over:
        turns.settle(table)
