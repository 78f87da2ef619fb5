"""Declaring reactions to an action, and carrying them out."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ...geometry.vectors import Vec
from ...scene.model import Weapon
from ..keywords import keywords_of
from ..sight.verdicts import layout_of
from ..turns import moving
from ..turns.fighting import pick_weapon
from ..turns.questions import Path
from ..turns.table import Table
from . import book, harming
from .attacks import attack, reaction_weapons
from .book import is_first, is_lying
from .reactions import reaction_poll
from .targeting import are_in_contact

REACTED, WATCHERS = "reacted", "opposing the quality roll"
MOST_IN_FIRST_EDITION = 3


class Reaction(NamedTuple):
    kind: str  # "attack", "move", or opposing the quality roll
    weapon: Weapon | None = None


Reactions = Mapping[str, Reaction]


def declare_reactions(table: Table, id: str, deed: str) -> Reactions:
    """`deed` is what the active model has declared, such as "moves"."""
    first, declared = is_first(table.scene), dict[str, Reaction]()
    watch = "spot" if first else "steal initiative"
    for answer in reaction_poll(layout_of(table.scene), table[id], "", has_arcs=not first).answers:
        if not answer.yes or (first and len(declared) == MOST_IN_FIRST_EDITION):
            continue
        enemy = table[answer.model]
        weapons = reaction_weapons(table.scene, enemy, table[id])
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
) -> list[harming.Blow]:
    """The active model's attack, if it has an `aim`, and every attack on it. Returns what each model suffered."""
    scene, attacks = table.scene, []
    if aim:
        target, weapon = aim
        answer = reactions.get(target, Reaction("none"))
        attacks.append(
            (attack(scene, table[id], table[target], weapon, "attack", answer.weapon, answer.kind == "move"), weapon)
        )
    for enemy, (_, held) in reactions.items():
        if held and (aim is None or enemy != aim[0]):
            attacks.append((attack(scene, table[enemy], table[id], held, "reaction", is_dodged=is_moving), held))
    results = [(each, weapon, harming.rolled(table, each, weapon)) for each, weapon in attacks]
    for each, _, blows in results:
        for victim, harm in blows:
            harming.suffer(table, victim, harm, table[each.target if victim == each.attacker else each.attacker].team)
    for each, weapon, blows in results:
        for victim, harm in blows:
            if harm.is_hit and victim != each.attacker and table.is_on(victim) and "push" in keywords_of(weapon):
                harming.push_away(table, victim, each.attacker, max(keywords_of(weapon)["push"], book.LEAST_PUSH))
    return [blow for _, _, blows in results for blow in blows]


def finish_reactions(table: Table, id: str, reactions: Reactions) -> None:
    """Reactive moves, and in the second edition turning to face the active model."""
    for enemy, reaction in reactions.items():
        if not table.is_on(enemy) or is_lying(table[enemy]):
            continue
        if reaction.kind == "move" and not (table.is_on(id) and are_in_contact(table[enemy], table[id])):
            walk(table, enemy, plan_move(table, enemy))
        if not is_first(table.scene) and table.is_on(enemy):
            (x, y, _), (to_x, to_y, _) = table[enemy].at, table[id].at
            table.change(enemy, turn=round(math.degrees(math.atan2(to_y - y, to_x - x)), 3))
            table.mark(enemy, REACTED)


def plan_move(table: Table, id: str, times: int = 1, mode: str | None = None) -> Path:
    path = moving.ask_path(table, id, times * table.stat(id, "move"), mode)
    moving.require_distance(table, id, path.points[-1], book.BASE_CONTACT, but_for=foe_at(table, id, path.points[-1]))
    return path


def walk(table: Table, id: str, path: Path, is_flying: bool = False) -> None:
    moving.follow(table, id, path)
    way = path.points[-1:] if is_flying else path.points
    if "silicon-being" not in keywords_of(table[id]) and moving.crossed(table.scene, table[id], way, "hazardous"):
        harming.damage(table, id, 1, "hazard")
    for height in path.falls:
        harming.fall(table, id, height)


def foe_at(table: Table, id: str, spot: Vec) -> str | None:
    """The enemy that the model would touch there."""
    moved = replace(table[id], at=spot)
    return next((enemy.id for enemy in table.scene.enemies_of(moved) if are_in_contact(moved, enemy)), None)
