"""Attacks as they are played, with tactical assets and breaches."""

from collections.abc import Collection

import shapely

from ...dice import total
from ...rules.attacks.attack import Figures
from ...rules.templates.template import Placement
from ...rules.turns import Table, triggers
from ...rules.turns.combat import agree, aim_template, pick_target, pick_weapon, say_whom_it_catches
from ...rules.turns.wounds import after_attack, before_attack
from ...scene import Weapon
from . import constants, dice
from .attacks import attack, parties
from .blocking import obstructing
from .damage import hurt, land
from .keywords import ASSETS, USED, is_melee
from .named_rules import NAMED


def buys(table: Table, team: str, asset: str) -> bool:
    """Offers the team that asset, if it has an asset point, and returns whether it bought it."""
    return table.spends(team, ASSETS, f"Spend an asset point on {asset}?", f"{team} buys {asset}.")


def _has(table: Table, id: str, weapon: Weapon, switch: str) -> bool:
    return NAMED.has(table.referee, table[id], switch, weapon)


def make_attack(table: Table, id: str, melee: bool | None = None) -> None:
    """Asks for a weapon, and attacks with it. `melee` says which kind it must be, if the action does."""

    def why_not(weapon: Weapon) -> str:
        is_spent = _has(table, id, weapon, "slow") and f"{id}: {weapon.name}" in table.recall(USED)
        return f"The {weapon.name} is slow, and has been used this round." * is_spent

    weapons = (*table[id].weapons, *triggers.rules_on(table, id).attacks)
    weapon = pick_weapon(table, id, [each for each in weapons if melee in (None, is_melee(each))], why_not)
    if _has(table, id, weapon, "slow"):
        table.append(USED, f"{id}: {weapon.name}")
    _use(table, id, weapon)
    may_repeat = _has(table, id, weapon, "rapid-fire") and table.is_on(id) and table.scene.enemies_of(table[id])
    if may_repeat and table.confirm(table[id].team, "Rapid fire: attack again?", True):
        _use(table, id, weapon)


def _use(table: Table, id: str, weapon: Weapon) -> None:
    if "blast" not in NAMED.on(table.referee, table[id], weapon=weapon).weapon.figures:
        target = pick_target(table, id, attack, weapon)
        _resolve_attack(table, id, target, weapon)
        return
    placement = aim_template(table, id, "indirect-" * (_has(table, id, weapon, "indirect")) + "area-attack", weapon)
    say_whom_it_catches(table, weapon, placement)
    for caught in placement.caught:
        if table.scene.are_enemies(table[id], table[caught.model]):
            _resolve_attack(table, id, caught.model, weapon, caught.effects)
        else:
            _graze_friend(table, id, caught.model, weapon)
    if _has(table, id, weapon, "breaching"):
        _breach(table, table[id].team, placement)


def _graze_friend(table: Table, id: str, friend: str, weapon: Weapon) -> None:
    hurt(table, friend, int(min(weapon.figures.get("hits", ()), default=(0, 0))[1]), table[id].team)


def _breach(table: Table, team: str, placement: Placement) -> None:
    terrain, marker = table.scene.terrain, shapely.Point(placement.aim[:2])
    for piece in terrain.where(obstructing(terrain)):
        is_touched = team not in piece.breached_for and piece.footprint.dwithin(marker, constants.MARKER_RADIUS)
        if is_touched and table.confirm(team, f"Breach {piece.id}?", True):
            table.change_piece(piece, breached_for=(*piece.breached_for, team))
            table.say(f"{piece.id} is breached for {team}.")
            return


def _resolve_attack(table: Table, id: str, target: str, weapon: Weapon, caught: Collection[str] | None = None) -> None:
    if table.is_on(target):
        before_attack(table, *parties(table[id], table[target], weapon))
    # An area attack's marker is its origin, so it goes on even if its attacker has fallen.
    if not table.is_on(target) or (caught is None and not table.is_on(id)):
        return
    figures = agree(table, attack(table.referee, table[id], table[target], weapon, caught)).figures
    rolled = _second_chance(table, id, figures, triggers.roll(table, dice.result(figures), id))
    if hit := dice.hit_from(figures, rolled + _concentrate(table, id, figures, rolled)):
        harm = land(table, id, target, figures, hit)
        after_attack(table, *parties(table[id], table[target], weapon), harm)
    else:
        table.say(f"{id} misses.")
    triggers.lapse(table, "attack")


def _second_chance(table: Table, id: str, figures: Figures, rolled: int) -> int:
    is_bought = buys(table, table[id].team, f"Second Chance, with {rolled} against evade {figures['evade']}")
    return table.roll(dice.result(figures)) if is_bought else rolled


def _concentrate(table: Table, id: str, figures: Figures, rolled: int) -> int:
    is_bought = buys(table, table[id].team, f"Concentrate, with {rolled} against evade {figures['evade']}")
    return table.roll(total("concentrate", 1, 3)) if is_bought else 0
