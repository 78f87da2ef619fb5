"""Moves that can be ambushed, assaults, and close combat."""

from collections.abc import Callable
from dataclasses import replace

from ...geometry import TOUCHING, Vec
from ...geometry.footprint import base_to_base
from ...rules.attacks.attack_sheet import guns_of
from ...rules.base_contact import are_in_contact
from ...rules.movement.route import Route
from ...rules.sight import Ruling
from ...rules.sight.judgement import rule_on
from ...rules.turns import Table, moves, pushes
from ...rules.turns.combat import agree, pick_model, pick_weapon
from ...scene import Model, Weapon
from . import constants
from .attacks import close_combat, combat_weapons
from .combat import fire
from .damage import fall, hurt
from .orders import AMBUSH, DOWN, ORDERED, ORDERS, can_act, use_order
from .survey import assault_poll

ROUNDS_OF_COMBAT = 3
# A base dragged this near another is taken to have reached it.
_REACHED = 10 * TOUCHING


def move(table: Table, id: str, allowance: float, mode: str | None, target: str | None = None) -> None:
    """Asks for a move and makes it, under any ambush or defensive fire. `target` is the enemy that it assaults."""
    route = moves.ask_path(table, id, allowance, mode, target)
    moves.require_distance(table, id, route.to, constants.ASSAULT, but_for=target)
    if target:
        is_touching = are_in_contact(replace(table[id], at=route.to), table[target], _REACHED)
        table.require(is_touching, f"{id} must end in base contact with {target}. ({constants.ASSAULT})")
    _spring_ambush(table, id, route)
    if target and table.is_on(id) and table.is_on(target):
        _defensive_fire(table, id, target, route)
    if table.is_on(id):
        moves.follow(table, id, route)
        for height in route.falls:
            fall(table, id, height)


def _first_spot(table: Table, watcher: Model, id: str, route: Route, suits: Callable[[Ruling], bool]) -> Vec | None:
    for spot in moves.spots_along(route.path):
        scene = moves.at_spot(table.scene, table[id], spot)
        if suits(rule_on(table.referee.on(scene), watcher, scene.model(id))):
            return spot
    return None


def _spring_ambush(table: Table, id: str, route: Route) -> None:
    for enemy in table.scene.enemies_of(table[id]):
        is_ready = AMBUSH in enemy.status and (table.game.phase != ORDERS or ORDERED not in enemy.status)
        spot = _first_spot(table, enemy, id, route, lambda ruling: ruling.visible) if is_ready else None
        if spot and table.confirm(enemy.team, f"Does {enemy.id} spring its ambush on {id}?"):
            table.put(id, spot)
            table.unmark(enemy.id, AMBUSH, DOWN)
            table.mark(enemy.id, ORDERED)
            table.say(f"{enemy.id} springs its ambush.")
            fire(table, enemy.id, "fire", at=id)
            return


def _defensive_fire(table: Table, id: str, target: str, route: Route) -> None:
    defender = table[target]
    if can_act(table, defender) and guns_of(defender) and table.confirm(defender.team, f"Does {target} fire at {id}?"):
        in_full_view = _first_spot(table, defender, id, route, lambda ruling: ruling.visible and not ruling.in_cover)
        table.put(id, in_full_view or route.to)
        use_order(table, target)
        fire(table, target, "defensive-fire", at=id)


def assault(table: Table, id: str, allowance: float) -> None:
    answers = assault_poll(table.layout, table[id]).answers
    bars = {each.model: "" if each.yes else str(each.reason) for each in answers}
    enemies = table.scene.enemies_of(table[id])
    target = pick_model(table, table[id].team, f"Whom does {id} assault?", enemies, lambda enemy: bars[enemy.id])
    move(table, id, allowance, "assault", target)
    if table.is_on(id) and table.is_on(target):
        _fight(table, id, target)


def _fight(table: Table, id: str, target: str) -> None:
    weapons = [pick_weapon(table, each, combat_weapons(table.scene, table[each])) for each in (id, target)]
    loser: str | None = ""
    for rounds in range(1, ROUNDS_OF_COMBAT + 1):
        loser = _round_of_combat(table, id, target, weapons, loser or "")
        if loser is None:
            table.say("The round is tied, and the two step apart.")
            for one, other in ((id, target), (target, id)):
                fall(table, one, pushes.push(table, one, table[other].at, constants.BREAK_INCHES / 2).fall)
            return
        winner = id if loser == target else target
        if not table.is_on(loser) or not _fights_on(table, winner, loser, may=rounds < ROUNDS_OF_COMBAT):
            return


def _round_of_combat(table: Table, id: str, target: str, weapons: list[Weapon], last_loser: str) -> str | None:
    """Fights one round, and returns the loser's id, or None for a tie."""
    attack = agree(table, close_combat(table.referee, table[id], table[target], weapons[0], weapons[1], last_loser))
    for loser, winner, harm in zip((target, id), (id, target), table.roll(attack.chance), strict=True):
        if harm.is_hit:
            table.say(f"{winner} wins the round.")
            hurt(table, loser, harm.wounds, table[winner].team)
            return loser
    return None


def _fights_on(table: Table, winner: str, loser: str, may: bool) -> bool:
    team = table[winner].team
    answer = table.pick(team, f"What does {winner} do next?", ["push", "step away", *["fight on"] * may])
    if answer != "fight on":
        moved = loser if answer == "push" else winner
        pushed = pushes.push_freely(table, moved, team, constants.BREAK_INCHES, answer == "push")
        are_apart = base_to_base(table[winner].volume, table[loser].volume) > TOUCHING
        why_not = f"{winner} and {loser} would still be touching, and must disengage. ({constants.ASSAULT})"
        table.require(are_apart, why_not)
        fall(table, moved, pushed.fall, team)
    return answer == "fight on"
