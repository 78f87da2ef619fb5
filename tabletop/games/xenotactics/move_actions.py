"""The active model's moves."""

import math
from collections.abc import Iterator
from functools import partial

import shapely

from ...geometry import AT_LIMIT
from ...rules.movement.route import Route
from ...rules.turns import Actions, Offer, Table, moves, triggers
from ...scene import Model
from . import moving
from .attack_actions import pick_aim
from .attacks import weapons_held
from .combat import close_combat, exchange_fire, finish_reactions, strikes_first
from .constants import is_first
from .keywords import POINTS_LEFT, SNEAKED_PAST, is_standing
from .movement import DIFFICULT, FLIGHT_MOVES
from .reactions import Aim, able_to_react, blades_of, declare_reactions, is_light
from .spending import pay, stop


def move_offers(table: Table, model: Model) -> Iterator[Offer]:
    id, on = model.id, triggers.rules_on(table, model.id)
    has_light_weapon = any(is_light(table, model, each) for each in weapons_held(table.referee, model))
    yield Offer("move", "Move (1)", id, "path")
    if on.has("flies"):
        yield Offer("fly", "Fly (2)", id, "path")
    if on.has("sneaks"):
        yield Offer("sneak", "Sneak (1)", id, "path")
    if moving.can_leap(table, id):
        yield Offer("leap", "Leap (1)", id, "path")
    if has_light_weapon and table.scene.enemies_of(model):
        yield Offer("attack-and-move", "Attack and move (1)", id)
    if not is_first(table.scene) and model.counters.get(POINTS_LEFT, 0) > 1 and _is_near_a_climb(table, model):
        yield Offer("climb", "Climb for several actions", id)


def _is_near_a_climb(table: Table, model: Model) -> bool:
    terrain, reach = table.scene.terrain, (triggers.rules_on(table, model.id).stat("move") or 0) + max(model.base)
    climbs = terrain.where(terrain.having("climbable", "ladder"))
    return any(each.footprint.dwithin(shapely.Point(model.at[:2]), reach) for each in climbs)


def _move(table: Table, id: str, how: str = "move") -> None:
    inches, is_flying = triggers.stat_now(table, id, "move"), how == "fly"
    aim = pick_aim(table, id, lambda weapon: is_light(table, table[id], weapon)) if how == "attack-and-move" else None
    if how == "leap":
        route = moving.plan_leap(table, id)
    else:
        route = moving.plan_move(table, id, inches * FLIGHT_MOVES if is_flying else inches, how if is_flying else None)
    is_rough = not is_flying and _is_rough(table, id, route)
    pay(table, id, 1 + is_flying + (is_rough and is_first(table.scene)), "fly" if is_flying else "move")
    unaware = [each for each in able_to_react(table, id) if each not in table.recall(SNEAKED_PAST)] * (how == "sneak")
    table.remember(SNEAKED_PAST, (*table.recall(SNEAKED_PAST), *unaware))
    move_under_fire(table, id, route, aim, unaware)
    if is_rough and not is_first(table.scene):
        _stop_in_rough_ground(table, id)


def _stop_in_rough_ground(table: Table, id: str) -> None:
    table.say(f"Difficult terrain ends {id}'s activation. ({DIFFICULT})")
    stop(table, id)


def _is_rough(table: Table, id: str, route: Route) -> bool:
    is_hindered = not triggers.rules_on(table, id).has("sure-footed")
    return is_hindered and bool(moves.crossed(table.scene, table[id], route.path, "difficult"))


def move_under_fire(
    table: Table, id: str, route: Route, aim: Aim | None = None, unaware: list[str] | None = None
) -> None:
    """Makes a move that has been paid for, with the reactions to it and any close combat at its end."""
    deed = f"attacks {aim[0]} with the {aim[1].name}, and moves" if aim else "moves"
    reactions = declare_reactions(table, id, deed, aim, unaware or ())
    foe = moving.foe_at(table, id, route.to) if is_first(table.scene) else None
    is_stealthy = foe and any(strikes_first(table, id, each) for each in blades_of(table, table[id]))
    held_back = {enemy: each for enemy, each in reactions.items() if is_stealthy or enemy == foe}
    at_once = {enemy: each for enemy, each in reactions.items() if enemy not in held_back}
    exchange_fire(table, id, at_once, aim, is_dodging=aim is None)
    if is_standing(table[id]):
        moving.walk(table, id, route)
    if foe and is_standing(table[id]) and moving.foe_at(table, id, table[id].at) == foe:
        close_combat(table, id, foe, held_back)
        reactions.pop(foe, None)
    finish_reactions(table, id, reactions)


def _climb(table: Table, id: str) -> None:
    """Climbs for as many move actions as it takes. Enemies react to each, and a model that they stun falls."""
    inches = triggers.stat_now(table, id, "move")
    route = moving.plan_move(table, id, inches * table[id].counters.get(POINTS_LEFT, 0))
    table.require("climb" in route.steps, "That way has no climb: make ordinary moves. (Actions: Climb)")
    actions = max(math.ceil((route.cost or 0) / max(inches, 1) - AT_LIMIT), 1)
    for action in range(actions):
        pay(table, id, 1, "move")
        reactions = declare_reactions(table, id, "climbs")
        exchange_fire(table, id, reactions, is_dodging=True)
        if not is_standing(table[id]):
            if action and table.is_on(id):
                moving.drop_from(table, id, table[id].at)
        elif action + 1 < actions:
            table.put(id, moving.point_along(route, (action + 1) * inches / (route.cost or 1)))
        else:
            moving.walk(table, id, route)
        finish_reactions(table, id, reactions)
        if not is_standing(table[id]):
            return
    if _is_rough(table, id, route):
        _stop_in_rough_ground(table, id)


MOVE_ACTIONS: Actions = {
    **{how: partial(_move, how=how) for how in ("move", "fly", "sneak", "leap", "attack-and-move")},
    "climb": _climb,
}
