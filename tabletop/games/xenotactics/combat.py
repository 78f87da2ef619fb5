"""Declaring reactions to an action, and carrying them out."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ...geometry import Vec
from ...rules.base_contact import are_in_contact
from ...rules.movement.route import Route
from ...rules.turns import Table, moves
from ...rules.turns.combat import pick_weapon
from ...scene import Weapon
from ...scene.keywords import keywords_of
from . import constants, damage
from .attacks import attack, reaction_weapons
from .constants import is_first
from .keywords import is_lying
from .survey import reaction_poll

REACTED, WATCHERS = "reacted", "opposing the quality roll"
MOST_IN_FIRST_EDITION = 3


class Reaction(NamedTuple):
    kind: str  # "attack", "move", or opposing the quality roll
    weapon: Weapon | None = None


Reactions = Mapping[str, Reaction]


def declare_reactions(table: Table, id: str, deed: str) -> Reactions:
    """Asks how each enemy that can will react. `deed` is what the active model has declared, such as "moves"."""
    first, declared = is_first(table.scene), dict[str, Reaction]()
    watch = "spot" if first else "steal initiative"
    for answer in reaction_poll(table.layout, table[id], "", has_arcs=not first).answers:
        if not answer.yes or (first and len(declared) == MOST_IN_FIRST_EDITION):
            continue
        enemy = table[answer.model]
        weapons = reaction_weapons(table.referee, enemy, table[id])
        kinds = [*["attack"] * bool(weapons), "none", "move", watch]
        kind = table.pick(enemy.team, f"{id} {deed}. How does {enemy.id} react?", kinds)
        if kind != "none":
            declared[enemy.id] = Reaction(kind, pick_weapon(table, enemy.id, weapons) if kind == "attack" else None)
            table.say(f"{enemy.id} reacts: {kind}.")
        if kind == watch:
            table.append(WATCHERS, enemy.id)
    return declared


def exchange_fire(
    table: Table, id: str, reactions: Reactions, aim: tuple[str, Weapon] | None = None, is_moving: bool = False
) -> list[damage.ModelHarm]:
    """Plays the active model's attack, if it has an `aim`, and every attack on it. Returns the harm to each model."""
    attacks = []
    if aim:
        target, weapon = aim
        answer = reactions.get(target, Reaction("none"))
        shot = attack(table.referee, table[id], table[target], weapon, "attack", answer.weapon, answer.kind == "move")
        attacks.append((shot, weapon))
    for enemy, (_, held) in reactions.items():
        if held and (aim is None or enemy != aim[0]):
            shot = attack(table.referee, table[enemy], table[id], held, "reaction", is_dodged=is_moving)
            attacks.append((shot, held))
    results = [(each, weapon, damage.roll_attack(table, each, weapon)) for each, weapon in attacks]
    for each, _, harms in results:
        for victim, harm in harms:
            dealer = each.target if victim == each.attacker else each.attacker
            damage.apply_harm(table, victim, harm, table[dealer].team)
    for each, weapon, harms in results:
        for victim, harm in harms:
            if harm.is_hit and victim != each.attacker and table.is_on(victim) and "push" in keywords_of(weapon):
                damage.push_away(table, victim, each.attacker, max(keywords_of(weapon)["push"], constants.LEAST_PUSH))
    return [each for _, _, harms in results for each in harms]


def finish_reactions(table: Table, id: str, reactions: Reactions) -> None:
    """Makes the reactive moves and, in the second edition, turns each reacting model to face the active one."""
    for enemy, reaction in reactions.items():
        if not table.is_on(enemy) or is_lying(table[enemy]):
            continue
        if reaction.kind == "move" and not (table.is_on(id) and are_in_contact(table[enemy], table[id])):
            walk(table, enemy, plan_move(table, enemy))
        if not is_first(table.scene) and table.is_on(enemy):
            (x, y, _), (to_x, to_y, _) = table[enemy].at, table[id].at
            table.change(enemy, turn=round(math.degrees(math.atan2(to_y - y, to_x - x)), 3))
            table.mark(enemy, REACTED)


def plan_move(table: Table, id: str, times: int = 1, mode: str | None = None) -> Route:
    """Asks for a route of up to `times` the model's move. The move is not made yet."""
    route = moves.ask_path(table, id, times * table.stat(id, "move"), mode)
    moves.require_distance(table, id, route.to, constants.BASE_CONTACT, but_for=foe_at(table, id, route.to))
    return route


def walk(table: Table, id: str, route: Route, is_flying: bool = False) -> None:
    """Makes the move, and takes the damage of its hazards and falls."""
    moves.follow(table, id, route)
    way = route.path[-1:] if is_flying else route.path
    if "silicon-being" not in keywords_of(table[id]) and moves.crossed(table.scene, table[id], way, "hazardous"):
        damage.take_damage(table, id, 1, "hazard")
    for height in route.falls:
        damage.fall(table, id, height)


def foe_at(table: Table, id: str, spot: Vec) -> str | None:
    """The enemy that the model would touch there."""
    moved = replace(table[id], at=spot)
    return next((enemy.id for enemy in table.scene.enemies_of(moved) if are_in_contact(moved, enemy)), None)
