"""The six orders and the four special actions."""

from collections.abc import Callable, Iterator

from ...rules.keywords import keywords_of
from ...rules.turns.combat import heal, why_no_enemy
from ...rules.turns.questions import Kind
from ...rules.turns.table import Table
from ...rules.turns.turn_rules import Choice, choice_for
from ...scene.model import Model
from .assaults import assault, move
from .combat import fire, guns_of
from .damage import ADVANCED, AMBUSH, DOWN, ORDERS, WINDED, go_down, movement, spend
from .health import is_mech
from .psychic_powers import powers_of

AMBUSH_ENDS = "ambush ends with round"
_FIXED_MEND = 3


def _mend(table: Table, id: str) -> None:
    is_fixed = is_mech(table[id]) or "field-medicine" in keywords_of(table[id])
    heal(table, id, _FIXED_MEND if is_fixed else table.die("mend", 6))


def _cover_fire(table: Table, id: str) -> None:
    table.mark(id, WINDED)
    fire(table, id, "cover-fire")


def _advance(table: Table, id: str) -> None:
    move(table, id, movement(table, id), None)
    table.mark(id, ADVANCED)
    if table.is_on(id) and _is_armed(table[id]) and table.confirm(table[id].team, f"Does {id} fire?", True):
        fire(table, id, "advance")


def _run(table: Table, id: str) -> None:
    table.mark(id, WINDED)
    move(table, id, 2 * movement(table, id), "run")


def _charge(table: Table, id: str) -> None:
    table.mark(id, WINDED)
    assault(table, id, 2 * movement(table, id))


def _ambush(table: Table, id: str) -> None:
    table.mark(id, AMBUSH, DOWN)
    table.set_counter(id, AMBUSH_ENDS, table.game.round + 1)
    table.say(f"{id} lies in ambush.")


def _is_armed(model: Model) -> bool:
    """One with no weapons listed may be carrying anything."""
    return bool(guns_of(model) or powers_of(model) or not model.weapons)


_Deed = tuple[str, Callable[[Table, str], None], Kind | None]
_ORDERS: tuple[_Deed, ...] = (
    ("Advance", _advance, "path"),
    ("Run", _run, "path"),
    ("Fire", lambda table, id: fire(table, id, "fire"), "model"),
    ("Cover fire", _cover_fire, "place"),
    ("Assault", _charge, "model"),
    ("Down", go_down, None),
    ("Mend", _mend, None),
)
_SPECIAL_ACTIONS: tuple[_Deed, ...] = (
    ("Focus fire", lambda table, id: fire(table, id, "focus-fire"), "model"),
    ("Assault", lambda table, id: assault(table, id, movement(table, id)), "model"),
    ("Ambush", _ambush, None),
    ("Mend", _mend, None),
)


def choices_of(table: Table, model: Model) -> Iterator[Choice]:
    for label, deed, needs in _ORDERS if table.game.phase == ORDERS else _SPECIAL_ACTIONS:
        if needs != "model" or not why_no_enemy(table, model):
            why_not = f"{model.id} has no ranged weapon." * (label.lower().endswith("fire") and not _is_armed(model))
            yield choice_for(model, label, _carry_out, needs, why_not, deed=deed)


def _carry_out(table: Table, id: str, deed: Callable[[Table, str], None]) -> None:
    spend(table, id)
    deed(table, id)
    table.update(turn="")
