"""What an active model can spend its action points on."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from ...geometry import BUMP
from ...geometry.footprint import exact_base
from ...rules.base_contact import are_in_contact
from ...rules.turns import Actions, Offer, Table, abilities, triggers
from ...rules.turns.combat import pick_model
from ...scene import Model, Piece
from . import damage
from .attack_actions import ATTACK_ACTIONS, attack_offers
from .combat import stand
from .constants import is_first
from .keywords import DISINTEGRATED, PSIONIC, STANDING_UP, USED, is_lying
from .missions import mission
from .move_actions import MOVE_ACTIONS, move_offers
from .spending import pay, stop, under_fire

STAND_UP_COST, CAPTURE_COST = 3, 2
# Abilities that programs know by action names of their own.
_OWN_NAMES = {"Lay smoke": "lay-smoke", "Enter": "enter"}


def offers_to(table: Table, model: Model) -> Iterator[Offer]:
    id = model.id
    if is_lying(model) and not model.off_table and DISINTEGRATED not in model.status:
        yield Offer("stand-up", f"Stand up ({_cost_of_standing(table, id)})", id)
    if not is_lying(model) and not model.off_table:
        yield from move_offers(table, model)
        yield from attack_offers(table, model)
        if not is_first(table.scene) and _captives(table, model):
            yield Offer("capture", f"Capture ({CAPTURE_COST})", id, "model")
        if _doors_beside(table, model):
            yield Offer("use-door", "Use door (1)", id)
        yield from mission(table).offers(model)
        yield Offer("special-action", "Special action", id, "number")
    yield from _ability_offers(table, model)


def _ability_offers(table: Table, model: Model) -> Iterator[Offer]:
    known = abilities.abilities_of(table, model.id)
    for offer in abilities.ability_offers(table, model.id):
        title = offer.details["rule"]
        effect = known[title][0].effect
        is_for_now = bool(model.off_table) == ("in-reserve" in effect.only_if)
        if is_for_now and (not is_lying(model) or "even-when-stunned" in effect.grant):
            own = _OWN_NAMES.get(title)
            yield replace(offer, action=own, needs="place", details={}) if own else offer


def _use_rule(table: Table, id: str, rule: str) -> None:
    uses, cost = abilities.declare(table, id, rule)
    held = uses[0].held
    if held.rule.kind == PSIONIC:
        table.append(USED, PSIONIC)
    if table[id].off_table:
        pay(table, id, cost, rule)
        triggers.carry_out(table, uses)
        return
    is_a_move = "special-move" in held.effect.grant
    with under_fire(table, id, cost, "special move" if is_a_move else rule) as is_able:
        if is_able and is_a_move:
            mission(table).moves_specially(id)
        if is_able:
            triggers.carry_out(table, [use for use in uses if all(map(table.is_on, use.touched)) or use.place])


def _fly(table: Table, id: str) -> None:
    mission(table).moves_specially(id)
    MOVE_ACTIONS["fly"](table, id)


def _cost_of_standing(table: Table, id: str) -> int:
    return triggers.rules_on(table, id).count("stand-up-cost", STAND_UP_COST)


def _stand_up(table: Table, id: str) -> None:
    with under_fire(table, id, _cost_of_standing(table, id), "stand up") as is_able:
        if is_first(table.scene):
            table.mark(id, STANDING_UP)
            stop(table, id)
        elif is_able:
            stand(table, id)


def _captives(table: Table, model: Model) -> list[Model]:
    return [each for each in table.scene.enemies_of(model) if is_lying(each) and are_in_contact(model, each)]


def _capture(table: Table, id: str) -> None:
    captive = pick_model(table, table[id].team, f"Whom does {id} capture?", _captives(table, table[id]))
    with under_fire(table, id, CAPTURE_COST, "capture") as is_able:
        if is_able and table.is_on(captive):
            table.say(f"{id} captures {captive}.")
            damage.take_out(table, captive, table[id].team)


def _doors_beside(table: Table, model: Model) -> list[Piece]:
    base, radius = exact_base(model.volume)
    doors = table.scene.terrain.where(table.scene.terrain.having("door"))
    return [door for door in doors if shapely.dwithin(door.footprint, base, radius + BUMP)]


def _use_door(table: Table, id: str) -> None:
    doors = {door.id: door for door in _doors_beside(table, table[id])}
    door = doors[table.pick(table[id].team, "Which door?", doors)]
    with under_fire(table, id, 1, "use door") as is_able:
        if is_able:
            table.change_piece(door, is_open=not door.is_open)
            table.say(f"{id} {'closes' if door.is_open else 'opens'} {door.id}.")


def _special(table: Table, id: str) -> None:
    cost = int(table.pick(table[id].team, "How many action points does it cost?", "123"))
    with under_fire(table, id, cost, "special action") as is_able:
        if is_able:
            table.say(f"{id} takes a special action of the players' own devising.")


ACTIONS: Actions = {
    **MOVE_ACTIONS,
    **ATTACK_ACTIONS,
    **{name: lambda table, id, rule=title: _use_rule(table, id, rule) for title, name in _OWN_NAMES.items()},
    abilities.USE_RULE: _use_rule,
    "fly": _fly,
    "stand-up": _stand_up,
    "capture": _capture,
    "use-door": _use_door,
    "special-action": _special,
    "mission": lambda table, id, how: mission(table).act(id, how),
}
