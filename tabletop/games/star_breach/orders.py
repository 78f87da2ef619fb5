"""The phases of a turn, the statuses that orders give, and who can still act."""

from ...rules.keywords import keywords_of
from ...rules.turns import Table
from ...scene import Model

ORDERS, SPECIAL_ACTIONS = "order dice", "special actions"
# Statuses. One that is "winded" ran or gave cover fire, and takes no special action.
ORDERED, ACTED, DOWN, ADVANCED, WINDED, AMBUSH = "ordered", "acted", "down", "advanced", "winded", "ambush"
ACTIONS_EACH = 3  # special actions, for each team in a turn


def can_act(table: Table, model: Model) -> bool:
    """Whether it could still take an order or a special action, whichever this phase gives."""
    if table.game.phase == ORDERS:
        return ORDERED not in model.status
    is_special = "alpha" in keywords_of(model) or "specialist" in keywords_of(model)
    has_room = sum(ACTED in each.status for each in table.scene.everyone if each.team == model.team) < ACTIONS_EACH
    return is_special and has_room and {ACTED, WINDED}.isdisjoint(model.status)


def use_order(table: Table, id: str) -> None:
    """Takes its order die or its special action, which also ends any ambush."""
    if AMBUSH in table[id].status or table.game.phase == ORDERS:
        table.unmark(id, AMBUSH, DOWN)
    table.mark(id, ORDERED if table.game.phase == ORDERS else ACTED)


def go_down(table: Table, id: str) -> None:
    table.mark(id, ORDERED, DOWN)
    table.say(f"{id} goes down.")
