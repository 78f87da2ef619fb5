"""The two phases that open every game, after which the game's own turns take over."""

from collections.abc import Iterable

from ..games import ruleset_of
from ..rules.turns.deployment import DEPLOYMENT, deployment_choices
from ..rules.turns.table import Table
from ..rules.turns.turn_rules import Choice

SETTING_UP = "setting up"
_PROMPTS = {SETTING_UP: "Roll for who goes first.", DEPLOYMENT: "Deploy your models."}


def prompt_on(table: Table) -> str:
    return _PROMPTS.get(table.game.phase) or ruleset_of(table.scene).turns.prompt(table)


def choices_on(table: Table) -> Iterable[Choice]:
    turns = ruleset_of(table.scene).turns
    if table.game.phase == SETTING_UP:
        return (Choice("begin", "Begin", turns.set_up),)
    return deployment_choices(table, turns) if table.game.phase == DEPLOYMENT else turns.choices(table)


def settle(table: Table) -> None:
    """Moves the game on to the next moment at which someone has a choice."""
    if table.game.phase not in (SETTING_UP, DEPLOYMENT) and not table.game.is_over:
        ruleset_of(table.scene).turns.settle(table)
