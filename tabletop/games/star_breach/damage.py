"""What a soldier has done this turn, and what wounds do to it."""

from ...rules.keywords import keywords_of
from ...rules.turns.combat import wound
from ...rules.turns.table import Table
from ...scene.model import Model
from . import constants
from .health import slowed

ORDERS, SPECIAL_ACTIONS = "order dice", "special actions"
# Statuses. One that is "winded" ran or gave cover fire, and takes no special action.
ORDERED, ACTED, DOWN, ADVANCED, WINDED, AMBUSH = "ordered", "acted", "down", "advanced", "winded", "ambush"
KILL_POINTS = "UC eliminated"
ALPHA_POINTS, ACTIONS_EACH = 55, 3


def hurt(table: Table, id: str, wounds: int, by: str | None = None) -> None:
    if killer := wound(table, id, wounds, by):
        is_alpha = "alpha" in keywords_of(table[id])
        if table[id].cost is None:
            table.change(id, cost=0 if is_alpha else table.number(table[id].team, f"What did {id} cost, in UC?", 10))
        points = round(table[id].cost or 0) + ALPHA_POINTS * is_alpha
        table.add_tally(killer, KILL_POINTS, points)
        table.say(f"{killer} scores {points} UC.")


def fall(table: Table, id: str, inches: float, by: str | None = None) -> None:
    if table.is_on(id) and (wounds := constants.wounds_from_fall(inches)):
        table.say(f'{id} falls {inches:.1f}".')
        hurt(table, id, wounds, by)


def movement(table: Table, id: str) -> float:
    return slowed(table.scene, table[id], table.stat(id, "move"))


def can_act(table: Table, model: Model) -> bool:
    """Whether it could still take an order or a special action, whichever this phase gives."""
    if table.game.phase == ORDERS:
        return ORDERED not in model.status
    is_special = "alpha" in keywords_of(model) or "specialist" in keywords_of(model)
    has_room = sum(ACTED in each.status for each in table.scene.everyone if each.team == model.team) < ACTIONS_EACH
    return is_special and has_room and {ACTED, WINDED}.isdisjoint(model.status)


def spend(table: Table, id: str) -> None:
    """Takes its order die or its special action, which also ends any ambush."""
    if AMBUSH in table[id].status or table.game.phase == ORDERS:
        table.unmark(id, AMBUSH, DOWN)
    table.mark(id, ORDERED if table.game.phase == ORDERS else ACTED)


def go_down(table: Table, id: str) -> None:
    table.mark(id, ORDERED, DOWN)
    table.say(f"{id} goes down.")
