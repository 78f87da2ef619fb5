"""Moves that can be ambushed, assaults, and close combat."""

from collections.abc import Callable
from dataclasses import replace

from ...geometry import TOUCHING, Vec
from ...geometry.footprint import base_to_base
from ...rules.attacks.attack import Figures
from ...rules.base_contact import are_in_contact
from ...rules.movement.route import Route
from ...rules.named import Party
from ...rules.sight import Ruling
from ...rules.sight.judgement import rule_on
from ...rules.turns import Table, moves, pushes
from ...rules.turns.combat import agree, pick_model, pick_weapon
from ...rules.turns.triggers import granted, happens, lapse, roll, rules_on, stat_now
from ...rules.turns.wounds import after_attack, before_attack
from ...scene import Model, Weapon
from . import constants, dice
from .attacks import close_combat, fighters
from .combat import fire
from .damage import fall, hurt, land_hit
from .missions import mission
from .named_rules import NAMED
from .orders import AMBUSH, DOWN, ORDERS, WINDED, can_act, may_order, use_order
from .survey import assault_poll
from .weapons import combat_weapons, guns_of, why_no_cover_fire

ROUNDS_OF_COMBAT = 3
# A base dragged this near another is taken to have reached it.
_REACHED = 10 * TOUCHING


def move(
    table: Table, id: str, allowance: float, mode: str | None, target: str | None = None, is_sudden: bool = False
) -> bool:
    """Asks for a move and makes it, under any ambush or defensive fire. Returns whether it got to the end.

    `target` is the enemy that it assaults. A move that `is_sudden` draws no defensive fire.
    """
    route = moves.ask_path(table, id, allowance, mode, target)
    moves.require_distance(table, id, route.to, constants.ASSAULT, but_for=target)
    mission(table).require_allowed(id, route.to)
    if target:
        is_touching = are_in_contact(replace(table[id], at=route.to), table[target], _REACHED)
        table.require(is_touching, f"{id} must end in base contact with {target}. ({constants.ASSAULT})")
    is_stopped = not (target and rules_on(table, id).has("assaults-freely")) and _spring_ambush(table, id, route)
    if target and not is_stopped and not is_sudden and table.is_on(id) and table.is_on(target):
        _defensive_fire(table, id, target, route)
    if table.is_on(id) and not is_stopped:
        _finish(table, id, route)
    return table.is_on(id) and not is_stopped


def move_freely(table: Table, id: str, allowance: float) -> None:
    route = moves.ask_path(table, id, allowance)
    moves.require_distance(table, id, route.to, constants.ASSAULT)
    mission(table).require_allowed(id, route.to)
    _finish(table, id, route)


def _finish(table: Table, id: str, route: Route) -> None:
    moves.follow(table, id, route)
    for height in route.falls:
        fall(table, id, height)
    if table.is_on(id):
        happens(table, "moved", id)


def _first_spot(table: Table, watcher: Model, id: str, route: Route, suits: Callable[[Ruling], bool]) -> Vec | None:
    for spot in moves.spots_along(route.path):
        scene = moves.at_spot(table.scene, table[id], spot)
        if suits(rule_on(table.referee.on(scene), watcher, scene.model(id))):
            return spot
    return None


def _spring_ambush(table: Table, id: str, route: Route) -> bool:
    """Lets one enemy in ambush strike at the move. Returns whether that stopped it."""
    for enemy in table.scene.enemies_of(table[id]):
        is_ready = AMBUSH in enemy.status and (table.game.phase != ORDERS or can_act(table, enemy))
        spot = _first_spot(table, enemy, id, route, lambda ruling: ruling.visible) if is_ready else None
        if spot and table.confirm(enemy.team, f"Does {enemy.id} spring its ambush on {id}?"):
            table.put(id, spot)
            return _strike(table, enemy.id, id)
    return False


def _strike(table: Table, id: str, at: str) -> bool:
    model = table[id]
    can_cover = any(not why_no_cover_fire(table.referee, model, gun) for gun in guns_of(table.referee, model))
    can_assault = any(each.yes and each.model == at for each in assault_poll(table.layout, model).answers)
    order = table.pick(
        model.team,
        f"With which order does {id} strike?",
        ["fire", *["cover-fire"] * can_cover, *["assault"] * can_assault],
    )
    table.unmark(id, AMBUSH, DOWN)
    if table.game.phase == ORDERS:
        use_order(table, id, order)
    table.say(f"{id} springs its ambush.")
    if order != "fire":
        table.mark(id, WINDED)
    if order == "assault":
        return assault(table, id, 2 * stat_now(table, id, "move"), at=at, is_sudden=True)
    hit = fire(table, id, order, at if order == "fire" else None)
    return order == "cover-fire" and at in hit and not rules_on(table, at).has("stays-up")


def _defensive_fire(table: Table, id: str, target: str, route: Route) -> None:
    defender = table[target]
    has_order = can_act(table, defender) and (table.game.phase != ORDERS or may_order(table, target, "fire"))
    can_fire = has_order and guns_of(table.referee, defender) and not rules_on(table, target).has("cannot-shoot")
    if can_fire and table.confirm(defender.team, f"Does {target} fire at {id}?"):
        in_full_view = _first_spot(table, defender, id, route, lambda ruling: ruling.visible and not ruling.in_cover)
        table.put(id, in_full_view or route.to)
        use_order(table, target, "fire")
        fire(table, target, "defensive-fire", at=id)


def assault(
    table: Table, id: str, allowance: float, mode: str = "assault", at: str | None = None, is_sudden: bool = False
) -> bool:
    """Plays an assault, on `at` or else on an enemy that is picked. Returns whether the two fought."""
    answers = assault_poll(table.layout, table[id], allowance if is_sudden else None).answers
    bars = {each.model: "" if each.yes else str(each.reason) for each in answers}
    enemies = table.scene.enemies_of(table[id])
    target = at or pick_model(table, table[id].team, f"Whom does {id} assault?", enemies, lambda it: bars[it.id])
    has_met = move(table, id, allowance, mode, target, is_sudden) and table.is_on(target)
    if has_met:
        _fight(table, id, target)
    return has_met


def _fight(table: Table, id: str, target: str) -> None:
    weapon, answer = (pick_weapon(table, each, combat_weapons(table.referee, table[each])) for each in (id, target))
    for on in NAMED.between(table.referee, *fighters(table[id], table[target], weapon, answer, "combat-begins")):
        hurt(table, on.opposite.model.id, on.count("sure-wounds"), on.model.team)
    loser: str | None = ""
    for rounds in range(1, ROUNDS_OF_COMBAT + 1):
        if not (table.is_on(id) and table.is_on(target)):
            return
        loser = _round_of_combat(table, id, target, weapon, answer, loser or "")
        if loser is None:
            table.say("The round is tied, and the two step apart.")
            for one, other in ((id, target), (target, id)):
                fall(table, one, pushes.push(table, one, table[other].at, constants.BREAK_INCHES / 2).fall)
            return
        winner = id if loser == target else target
        if not (table.is_on(loser) and table.is_on(winner)):
            return
        if granted(happens(table, "loses-a-round", loser), "disengages"):
            _part(table, loser, loser, winner)
            return
        if not _fights_on(table, winner, loser, may=rounds < ROUNDS_OF_COMBAT):
            return


def _round_of_combat(table: Table, id: str, target: str, weapon: Weapon, answer: Weapon, last_loser: str) -> str | None:
    """Fights one round, and returns the loser's id, or None for a tie."""
    ours, theirs = fighters(table[id], table[target], weapon, answer)
    before_attack(table, ours, theirs)
    figures = agree(table, close_combat(table.referee, table[id], table[target], weapon, answer, last_loser)).figures
    piercing = granted(
        [*happens(table, "aiming", ours, theirs), *happens(table, "aiming", theirs, ours)], "ignores-armor"
    )
    margin = figures["attack"] + roll(table, dice.two_dice("assaulter"), id, *ours.when)
    margin -= figures["defence"] + roll(table, dice.two_dice("defender"), target, *theirs.when)
    winner, loser, figures = (ours, theirs, figures) if margin > 0 else (theirs, ours, dice.reversed_sides(figures))
    if margin:
        _win_round(table, winner, loser, figures, abs(margin), winner.model.id in piercing)
    lapse(table, "attack")
    return loser.model.id if margin else None


def _win_round(table: Table, winner: Party, loser: Party, figures: Figures, margin: int, ignores_armor: bool) -> None:
    table.say(f"{winner.model.id} wins the round.")
    harm = land_hit(table, winner, loser, figures, margin, ignores_armor)
    hurt(table, loser.model.id, harm.wounds, winner.model.team)
    after_attack(table, winner, loser, harm)


def _fights_on(table: Table, winner: str, loser: str, may: bool) -> bool:
    answer = table.pick(table[winner].team, f"What does {winner} do next?", ["push", "step away", *["fight on"] * may])
    if answer != "fight on":
        _part(table, winner, *((loser, winner) if answer == "push" else (winner, loser)))
    return answer == "fight on"


def _part(table: Table, chooser: str, moved: str, other: str) -> None:
    """Ends a combat by moving one of the two, whichever way the chooser's team says. A push goes the whole way."""
    team = table[chooser].team
    pushed = pushes.push_freely(table, moved, team, constants.BREAK_INCHES, is_exact=moved != chooser)
    are_apart = base_to_base(table[moved].volume, table[other].volume) > TOUCHING
    table.require(are_apart, f"{moved} and {other} would still be touching, and must disengage. ({constants.ASSAULT})")
    fall(table, moved, pushed.fall, team)
    if table.is_on(moved):
        happens(table, "moved", moved)
