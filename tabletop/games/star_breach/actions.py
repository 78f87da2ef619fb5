"""The six orders and the four special actions, and the powers that give one out of turn."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...rules.named import Party
from ...rules.turns import Actions, Choice, Kind, Offer, Table, abilities, reinforcements
from ...rules.turns.combat import heal, pick_weapon, why_no_enemy
from ...rules.turns.triggers import Use, carry_out, die, happens, offer, rules_on, stat_now
from ...scene import Model
from . import arrivals, hatchery
from .assaults import assault, move
from .combat import fire, shoot
from .damage import hurt
from .keywords import is_mech
from .missions import mission
from .movement import SPECIAL_ASSAULT
from .orders import ADVANCED, AMBUSH, DOWN, ORDERS, OWED, WINDED, may_order, owed, use_order
from .psychic_powers import powers_of
from .survey import assault_poll
from .weapons import guns_of

AMBUSH_ENDS = "ambush ends with round"
TREATING_INCHES, STRIDE_INCHES, HACK_WOUNDS = 3.0, 8.0, 3


def _patients(table: Table, id: str) -> list[str]:
    """The soldier, and the friends to whom it may pass a mend or a relic."""
    on, model = rules_on(table, id), table[id]
    near = (each for each in table.scene.friends_of(model) if table.are_within(model, each, TREATING_INCHES))
    return [id, *(each.id for each in near if on.has("treats-mechs" if is_mech(each) else "treats-soldiers"))]


def _mend(table: Table, id: str) -> None:
    if mission(table).mends(id) or happens(table, "mending", id):
        return
    hurt_ones = [each for each in _patients(table, id) if table[each].wounds] or [id]
    patient = table.pick(table[id].team, f"Whom does {id} mend?", hurt_ones, "model")
    heal(table, patient, rules_on(table, id).count("mend") or die(table, "mend", 6, id))


def _down(table: Table, id: str) -> None:
    table.mark(id, DOWN)
    table.say(f"{id} goes down.")
    patients = _patients(table, id) if rules_on(table, id).has("treats-soldiers") else [id]
    for group in rules_on(table, id).waiting("goes-down"):
        if table.is_on(id):
            offer(table, rules_on(table, id), group, [each for each in patients if table.is_on(each)])
    if table.is_on(id):
        mission(table).went_down(id)


def _cover_fire(table: Table, id: str) -> None:
    table.mark(id, WINDED)
    fire(table, id, "cover-fire")


def _walk(table: Table, id: str, times: int, mode: str | None) -> None:
    spent = arrivals.walk_on(table, id)
    if move(table, id, times * stat_now(table, id, "move") - spent, mode):
        mission(table).moved(id)


def _advance(table: Table, id: str) -> None:
    _walk(table, id, 1, None)
    table.mark(id, ADVANCED)
    can_fire = table.is_on(id) and not _why_unarmed(table, table[id]) and not mission(table).is_decided
    if can_fire and table.confirm(table[id].team, f"Does {id} fire?", True):
        fire(table, id, "advance")


def _run(table: Table, id: str) -> None:
    table.mark(id, WINDED)
    _walk(table, id, 2, "run")


def _assault(table: Table, id: str) -> None:
    """Assaults at a run as an order, or at a walk as a special action."""
    if table.game.phase == ORDERS:
        table.mark(id, WINDED)
        assault(table, id, 2 * stat_now(table, id, "move"))
    else:
        assault(table, id, stat_now(table, id, "move"), SPECIAL_ASSAULT)


def _ambush(table: Table, id: str) -> None:
    table.mark(id, AMBUSH)
    table.set_counter(id, AMBUSH_ENDS, table.game.round + 1)
    table.say(f"{id} lies in ambush.")
    _down(table, id)


def _use_rule(table: Table, id: str, rule: str) -> None:
    carry_out(table, abilities.declare(table, id, rule)[0])


def _why_unarmed(table: Table, model: Model, may_cast: bool = True) -> str:
    """Why it cannot fire. One with no weapons listed may be carrying anything."""
    if may_cast and powers_of(table.referee, model):
        return ""
    for rule, *_ in rules_on(table, model.id).sources("grant", "cannot-shoot"):
        return f"{model.id} cannot shoot: {rule.name}. ({rule.section})"
    return f"{model.id} has no ranged weapon." * bool(model.weapons and not guns_of(table.referee, model))


class _Order(NamedTuple):
    """An order or a special action."""

    text: str
    play: Callable[..., object]
    needs: Kind | None = None
    needs_gun: bool = False
    counts_as: str = ""  # the order die that it takes, if not one of its own name


_ORDERS = {
    "advance": _Order("Advance", _advance, "path"),
    "run": _Order("Run", _run, "path"),
    "fire": _Order("Fire", partial(fire, mode="fire"), "model", needs_gun=True),
    "cover-fire": _Order("Cover fire", _cover_fire, "place", needs_gun=True),
    "assault": _Order("Assault", _assault, "model", counts_as="run"),
    "down": _Order("Down", _down),
    "mend": _Order("Mend", _mend),
}
_SPECIAL_ACTIONS = {
    "focus-fire": _Order("Focus fire", partial(fire, mode="focus-fire"), "model", needs_gun=True),
    "assault": _ORDERS["assault"],
    "ambush": _Order("Ambush", _ambush),
    "mend": _ORDERS["mend"],
}
# These are offered only when the table holds what they are about.
_OCCASIONAL = {
    abilities.USE_RULE: _Order("", _use_rule),
    hatchery.DESTROY_EGG: _Order("", hatchery.destroy_egg, counts_as="fire"),
    "kill-the-pilot": _Order("", lambda table, id, **how: mission(table).act(id, **how), counts_as="fire"),
}
_EVERY = _ORDERS | _SPECIAL_ACTIONS | _OCCASIONAL
ORDER_NAMES = (*_ORDERS, *_SPECIAL_ACTIONS)


def carry_out_order(table: Table, id: str, name: str, **details: str) -> None:
    use_order(table, id, _EVERY[name].counts_as or name)
    arrivals.surface(table, id)
    happens(table, "activates", Party(table[id], (name,) * (table.game.phase == ORDERS)))
    if table.is_on(id) or arrivals.is_walking_on(table, table[id]):
        _EVERY[name].play(table, id, **details)


def _take_order(table: Table, id: str, name: str, **details: str) -> None:
    if table.game.phase == ORDERS and id not in owed(table) and table.is_on(id):
        happens(table, "given-a-die", id)
        if owed(table)[:1] not in ([], [id]):
            return
    table.remember(OWED, (each for each in table.recall(OWED) if each != id))
    carry_out_order(table, id, name, **details)
    if not owed(table):
        table.remember(OWED, ())
        table.update(turn="")


ACTIONS: Actions = {name: partial(_take_order, name=name) for name in _EVERY}


def _why_not(table: Table, model: Model, name: str) -> str:
    order, on = _EVERY[name], rules_on(table, model.id)
    bars = {"only-runs": name not in ("run", "down"), "cannot-mend": name == "mend"}
    bars["must-go-down"] = name != "down" and table.game.phase == ORDERS
    for rule, *_ in (
        source for switch, is_barred in bars.items() if is_barred for source in on.sources("grant", switch)
    ):
        return f"{model.id} cannot do that now: {rule.name}. ({rule.section})"
    if table.game.phase == ORDERS and not may_order(table, model.id, order.counts_as or name):
        return f"{model.id} has had that order this turn."
    why_unarmed = _why_unarmed(table, model, may_cast=name != "cover-fire") if order.needs_gun else ""
    return why_unarmed or arrivals.why_not_first(table, model, name)


def _orders_for(table: Table, model: Model) -> Iterator[Offer]:
    for name, order in (_ORDERS if table.game.phase == ORDERS else _SPECIAL_ACTIONS).items():
        is_possible = name in ("advance", "run") or not arrivals.is_walking_on(table, model)
        if is_possible and (order.needs != "model" or not why_no_enemy(table, model)):
            yield Offer(
                name, order.text, model.id, "place" if model.off_table else order.needs, _why_not(table, model, name)
            )


def offers_to(table: Table, model: Model) -> Iterator[Offer]:
    yield from _orders_for(table, model)
    if not model.off_table:
        others = (
            abilities.ability_offers(table, model.id, False),
            hatchery.egg_offers(table, model),
            mission(table).offers(model),
        )
        yield from (
            replace(it, why_not=it.why_not or _why_not(table, model, it.action)) for each in others for it in each
        )


def possess(table: Table, use: Use) -> None:
    """Has the psychic's team give an enemy's order, as if the soldier were its own."""
    (id,), team = use.touched, table[use.id].team
    reinforcements.borrow(table, id, team)
    choices = [Choice(each.action, each.text, each.why_not) for each in _orders_for(table, table[id])]
    carry_out_order(table, id, table.pick(team, f"Which order does {id} get?", choices))
    table.return_to_owner(id)


def hack(table: Table, use: Use) -> None:
    (id,), team = use.touched, table[use.id].team
    if not (guns := guns_of(table.referee, table[id])):
        hurt(table, id, HACK_WOUNDS, team)
        return
    reinforcements.borrow(table, id, team)
    if table.layout.sees([table[id]], table.scene.enemies_of(table[id])).any():
        shoot(table, id, pick_weapon(table, id, guns), "fire", None)
    table.return_to_owner(id)


def stride(table: Table, use: Use) -> None:
    (id,) = use.touched
    can_assault = any(each.yes for each in assault_poll(table.layout, table[id], STRIDE_INCHES).answers)
    if table.pick(table[id].team, f"What does {id} do?", ["run", *["assault"] * can_assault]) == "assault":
        assault(table, id, STRIDE_INCHES, is_sudden=True)
    elif move(table, id, STRIDE_INCHES, "run"):
        mission(table).moved(id)
