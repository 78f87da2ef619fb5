"""The phases of a turn, the statuses that orders give, and who can still act."""

from ...rules.turns import Table
from ...rules.turns.triggers import rules_on
from ...scene import Model
from .keywords import is_rank_and_file

ORDERS, SPECIAL_ACTIONS = "order dice", "special actions"
# Statuses. One that is "winded" ran or gave cover fire, and takes no special action.
ORDERED, ACTED, DOWN, ADVANCED, WINDED, AMBUSH = "ordered", "acted", "down", "advanced", "winded", "ambush"
# One in reserve that is "arriving" comes on with its next order. One that is "withdrawn" has left for good.
ARRIVING, WITHDRAWN = "arriving", "withdrawn"
ACTIONS_EACH = 3  # special actions, for each team in a turn
# The game's lists: the soldiers that must be ordered next, and the orders given to those who take several.
OWED, GIVEN = "to be ordered next", "orders given"


def in_play(table: Table, team: str | None = None) -> list[Model]:
    """The soldiers that have order dice."""
    present = (each for each in table.scene.everyone if not each.off_table or ARRIVING in each.status)
    return [each for each in present if each.team == team or (team is None and each.team in table.game.teams)]


def orders_given(table: Table, id: str) -> list[str]:
    return [each.removeprefix(f"{id}: ") for each in table.recall(GIVEN) if each.startswith(f"{id}: ")]


def orders_left(table: Table, model: Model) -> int:
    if ORDERED in model.status:
        return 0
    return max(rules_on(table, model.id).count("orders", 1) - len(orders_given(table, model.id)), 1)


def may_order(table: Table, id: str, order: str) -> bool:
    """Whether it has a die left for that order. Nobody is given the same order twice in a turn."""
    return ORDERED not in table[id].status and order not in orders_given(table, id)


def can_act(table: Table, model: Model) -> bool:
    """Whether it could still take an order or a special action, whichever this phase gives."""
    if table.game.phase == ORDERS:
        return ORDERED not in model.status
    return has_a_special_action_left(table, model)


def takes_special_actions(table: Table, model: Model) -> bool:
    return not is_rank_and_file(model) or rules_on(table, model.id).has("special-action")


def has_a_special_action_left(table: Table, model: Model) -> bool:
    if ACTED in model.status or model.off_table or not takes_special_actions(table, model):
        return False
    on = rules_on(table, model.id)
    taken = sum(ACTED in each.status for each in table.scene.everyone if each.team == model.team)
    is_winded = WINDED in model.status and not on.has("never-winded")
    return not is_winded and taken < on.value("special-actions", ACTIONS_EACH)


def owed(table: Table) -> list[str]:
    """The soldiers of the team whose turn it is that must be ordered before another die is drawn."""
    waiting = table.recall(OWED)
    able = {each.id for each in in_play(table, table.game.turn) if can_act(table, each)} if waiting else ()
    return [id for id in waiting if id in able]


def use_order(table: Table, id: str, order: str) -> None:
    """Takes an order die or its special action, which also ends any ambush."""
    if AMBUSH in table[id].status or table.game.phase == ORDERS:
        table.unmark(id, AMBUSH, DOWN)
    if table.game.phase != ORDERS:
        table.mark(id, ACTED)
        return
    if orders_left(table, table[id]) <= 1:
        table.mark(id, ORDERED)
    if rules_on(table, id).count("orders", 1) > 1:
        table.append(GIVEN, f"{id}: {order}")


def take_back_order(table: Table, id: str) -> None:
    """Gives the soldier its die or its special action again, to be used at once."""
    table.unmark(id, ORDERED if table.game.phase == ORDERS else ACTED)
    if table.game.phase == ORDERS and (given := orders_given(table, id)):
        table.remember(GIVEN, (each for each in table.recall(GIVEN) if each != f"{id}: {given[-1]}"))
    table.remember(OWED, (id, *table.recall(OWED)))


def go_down(table: Table, id: str) -> None:
    """Puts the soldier down out of turn, which takes an order if it has one."""
    if table.game.phase == ORDERS and may_order(table, id, "down"):
        use_order(table, id, "down")
    table.mark(id, DOWN)
    table.say(f"{id} goes down.")
