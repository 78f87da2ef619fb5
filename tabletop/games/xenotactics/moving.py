"""Moves in play, with their jumps, hazards and falls."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...geometry import Vec
from ...rules.base_contact import are_in_contact
from ...rules.movement.route import Route
from ...rules.places import rounded_point
from ...rules.turns import Table, moves, triggers
from ...rules.turns.reinforcements import put_near
from . import constants, damage, dice
from .keywords import SCORCHED
from .movement import DOUBLE


def plan_move(table: Table, id: str, allowance: float, mode: str | None = None) -> Route:
    """Asks for a route within the allowance. The move is not made yet."""
    route = moves.ask_path(table, id, allowance, mode)
    keep_distance(table, id, route.to)
    return route


def plan_leap(table: Table, id: str) -> Route:
    route = plan_move(table, id, triggers.rules_on(table, id).value("leap"))
    table.require(foe_at(table, id, route.to), "A leap must end in base contact with an enemy. (Abilities: Leap)")
    return route


def can_leap(table: Table, id: str) -> bool:
    inches = triggers.rules_on(table, id).value("leap")
    return inches > 0 and any(table.are_within(table[id], each, inches) for each in table.scene.enemies_of(table[id]))


def keep_distance(table: Table, id: str, spot: Vec) -> None:
    moves.require_distance(table, id, spot, constants.BASE_CONTACT, but_for=foe_at(table, id, spot))


def foe_at(table: Table, id: str, spot: Vec) -> str | None:
    """The enemy that the model would touch there."""
    moved = replace(table[id], at=spot)
    return next((enemy.id for enemy in table.scene.enemies_of(moved) if are_in_contact(moved, enemy)), None)


def walk(table: Table, id: str, route: Route) -> None:
    """Makes the move, unless a jump fails, and takes the damage of its hazards and falls."""
    if failed := _failed_jump(table, id, route):
        drop_from(table, id, failed)
        return
    moves.follow(table, id, route)
    if cross_hazards(table, id, route.path[-1:] if route.mode == "fly" else route.path):
        table.append(SCORCHED, id)
    for height in route.falls:
        damage.fall(table, id, height)
    if table.is_on(id):
        triggers.happens(table, "moved", id)


def _failed_jump(table: Table, id: str, route: Route) -> Vec | None:
    """Makes a move roll for each jump, and returns the middle of the first that fails."""
    for (start, end), step in zip(pairwise(route.path), route.steps, strict=False):
        if step == "jump":
            with table.needing(dice.needs_text(move := int(triggers.stat_now(table, id, "move")), 1)):
                landing = triggers.roll(table, dice.under(f"move roll to land, {id}", 1, move), id)
            if landing == (dice.FAILED,):
                table.say(f"{id} does not make the jump.")
                return rounded_point(np.mean([start, end], axis=0))
    return None


def drop_from(table: Table, id: str, at: Vec) -> None:
    """Has the model fall from that point."""
    x, y, z = at
    floor = moves.floor_below(table.scene, table[id], at)
    table.put(id, (x, y, floor))
    if not damage.is_lost_in_a_rift(table, id):
        put_near(table, id, (x, y, floor))
        table.say(f'{id} falls {max(z - floor, 0):.1f}".')
        damage.fall(table, id, z - floor)


def point_along(route: Route, share: float) -> Vec:
    """Where the model is when it has paid for that share of the route."""
    rates = [DOUBLE if step in ("climb", "jump") else float(step != "drop") for step in route.steps]
    lengths = [rate * math.dist(*ends) for ends, rate in zip(pairwise(route.path), rates, strict=False)]
    along = np.cumsum([0.0, *lengths])
    return rounded_point(np.interp(share * along[-1], along, axis) for axis in np.array(route.path[: len(along)]).T)


def cross_hazards(table: Table, id: str, way: tuple[Vec, ...]) -> bool:
    """Deals the damage of any hazardous terrain on that way, and returns whether there was any."""
    is_hurt = bool(moves.crossed(table.scene, table[id], way, "hazardous"))
    if is_hurt and not triggers.rules_on(table, id).has("ignores-hazards"):
        damage.take_damage(table, id, 1, "hazard")
    return is_hurt


def stay_in_hazards(table: Table, id: str) -> None:
    """Deals the damage for ending an activation or a reaction in a hazard, unless the move there has just done so."""
    if table.is_on(id) and id not in table.recall(SCORCHED):
        cross_hazards(table, id, (table[id].at,))
