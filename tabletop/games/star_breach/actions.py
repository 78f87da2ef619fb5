"""The six orders and the four special actions."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ...rules.attacks.attack_sheet import guns_of
from ...rules.keywords import keywords_of
from ...rules.turns import Actions, Kind, Offer, Table
from ...rules.turns.combat import heal, why_no_enemy
from ...scene import Model
from .assaults import assault, move
from .combat import fire
from .health import slowed
from .orders import ADVANCED, AMBUSH, DOWN, ORDERS, WINDED, go_down, use_order
from .psychic_powers import powers_of

AMBUSH_ENDS = "ambush ends with round"
# The health that a mend gives with no roll. The best that applies is taken.
_FIXED_MENDS = {"ancient-spring": 4, "auto-mend-protocol": 4, "mech": 3, "field-medicine": 3}


def _mend(table: Table, id: str) -> None:
    fixed = [health for keyword, health in _FIXED_MENDS.items() if keyword in keywords_of(table[id])]
    heal(table, id, max(fixed) if fixed else table.die("mend", 6))


def _cover_fire(table: Table, id: str) -> None:
    table.mark(id, WINDED)
    fire(table, id, "cover-fire")


def _advance(table: Table, id: str) -> None:
    move(table, id, _move_inches(table, id), None)
    table.mark(id, ADVANCED)
    if table.is_on(id) and _is_armed(table[id]) and table.confirm(table[id].team, f"Does {id} fire?", True):
        fire(table, id, "advance")


def _run(table: Table, id: str) -> None:
    table.mark(id, WINDED)
    move(table, id, 2 * _move_inches(table, id), "run")


def _assault(table: Table, id: str) -> None:
    """Assaults at a run as an order, or at a walk as a special action."""
    is_run = table.game.phase == ORDERS
    if is_run:
        table.mark(id, WINDED)
    assault(table, id, (1 + is_run) * _move_inches(table, id))


def _ambush(table: Table, id: str) -> None:
    table.mark(id, AMBUSH, DOWN)
    table.set_counter(id, AMBUSH_ENDS, table.game.round + 1)
    table.say(f"{id} lies in ambush.")


def _is_armed(model: Model) -> bool:
    """Whether it may fire. One with no weapons listed may be carrying anything."""
    return bool(guns_of(model) or powers_of(model) or not model.weapons)


def _carry_out(table: Table, id: str, play: Callable[[Table, str], None]) -> None:
    use_order(table, id)
    play(table, id)
    table.update(turn="")


class _Order(NamedTuple):
    """An order or a special action."""

    text: str
    play: Callable[[Table, str], None]
    needs: Kind | None = None
    needs_gun: bool = False


_ORDERS = {
    "advance": _Order("Advance", _advance, "path"),
    "run": _Order("Run", _run, "path"),
    "fire": _Order("Fire", partial(fire, mode="fire"), "model", needs_gun=True),
    "cover-fire": _Order("Cover fire", _cover_fire, "place", needs_gun=True),
    "assault": _Order("Assault", _assault, "model"),
    "down": _Order("Down", go_down),
    "mend": _Order("Mend", _mend),
}
_SPECIAL_ACTIONS = {
    "focus-fire": _Order("Focus fire", partial(fire, mode="focus-fire"), "model", needs_gun=True),
    "assault": _ORDERS["assault"],
    "ambush": _Order("Ambush", _ambush),
    "mend": _ORDERS["mend"],
}
ACTIONS: Actions = {name: partial(_carry_out, play=each.play) for name, each in (_ORDERS | _SPECIAL_ACTIONS).items()}


def offers_to(table: Table, model: Model) -> Iterator[Offer]:
    for name, order in (_ORDERS if table.game.phase == ORDERS else _SPECIAL_ACTIONS).items():
        if order.needs != "model" or not why_no_enemy(table, model):
            why_not = f"{model.id} has no ranged weapon." * (order.needs_gun and not _is_armed(model))
            yield Offer(name, order.text, model.id, order.needs, why_not)


def _move_inches(table: Table, id: str) -> float:
    return slowed(table.scene, table[id], table.stat(id, "move"))
