"""Attacks as they are played, with tactical assets and breaches."""

from collections.abc import Collection

import shapely

from ...dice import total
from ...rules.templates.template import Placement
from ...rules.turns import Table
from ...rules.turns.combat import agree, aim_template, pick_target, pick_weapon, say_whom_it_catches
from ...rules.turns.wounds import wound
from ...scene import Weapon
from ...scene.keywords import keywords_of
from . import constants, dice
from .attacks import attack
from .blocking import obstructing
from .damage import apply_harm
from .keywords import is_melee

ASSETS, USED = "asset points", "used this round"


def buys(table: Table, team: str, asset: str) -> bool:
    """Offers the team that asset, if it has an asset point, and returns whether it bought it."""
    return table.spends(team, ASSETS, f"Spend an asset point on {asset}?", f"{team} buys {asset}.")


def make_attack(table: Table, id: str, melee: bool | None = None) -> None:
    """Asks for a weapon, and attacks with it. `melee` says which kind it must be, if the action does."""

    def why_not(weapon: Weapon) -> str:
        is_spent = "slow" in keywords_of(weapon) and f"{id}: {weapon.name}" in table.recall(USED)
        return f"The {weapon.name} is slow, and has been used this round." * is_spent

    weapon = pick_weapon(table, id, [each for each in table[id].weapons if melee in (None, is_melee(each))], why_not)
    if "slow" in keywords_of(weapon):
        table.append(USED, f"{id}: {weapon.name}")
    _use(table, id, weapon)
    may_repeat = "rapid-fire" in keywords_of(weapon) and table.is_on(id) and table.scene.enemies_of(table[id])
    if may_repeat and table.confirm(table[id].team, "Rapid fire: attack again?", True):
        _use(table, id, weapon)


def _use(table: Table, id: str, weapon: Weapon) -> None:
    if "blast" not in weapon.figures:
        target = pick_target(table, id, lambda enemy: attack(table.referee, table[id], enemy, weapon))
        _resolve_attack(table, id, target, weapon)
        return
    placement = aim_template(table, id, "indirect-" * ("indirect" in keywords_of(weapon)) + "area-attack", weapon)
    say_whom_it_catches(table, weapon, placement)
    for caught in placement.caught:
        if table.scene.are_enemies(table[id], table[caught.model]):
            _resolve_attack(table, id, caught.model, weapon, caught.effects)
        else:
            wound(table, caught.model, int(min(weapon.figures.get("hits", ()), default=(0, 0))[1]))
    if "breaching" in keywords_of(weapon):
        _breach(table, table[id].team, placement)


def _breach(table: Table, team: str, placement: Placement) -> None:
    terrain, marker = table.scene.terrain, shapely.Point(placement.aim[:2])
    for piece in terrain.where(obstructing(terrain)):
        is_touched = team not in piece.breached_for and piece.footprint.dwithin(marker, constants.MARKER_RADIUS)
        if is_touched and table.confirm(team, f"Breach {piece.id}?", True):
            table.change_piece(piece, breached_for=(*piece.breached_for, team))
            table.say(f"{piece.id} is breached for {team}.")
            return


def _resolve_attack(table: Table, id: str, target: str, weapon: Weapon, caught: Collection[str] | None = None) -> None:
    figures = agree(table, attack(table.referee, table[id], table[target], weapon, caught)).figures
    rolled = table.roll(dice.result(figures))
    if buys(table, table[id].team, f"Second Chance, with {rolled} against evade {figures['evade']}"):
        rolled = table.roll(dice.result(figures))
    if buys(table, table[id].team, f"Concentrate, with {rolled} against evade {figures['evade']}"):
        rolled += table.roll(total("concentrate", 1, 3))
    apply_harm(table, id, target, dice.harm(figures, rolled))
