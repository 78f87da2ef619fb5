"""Attacks as they are played, with tactical assets, tokens and pushes."""

from collections.abc import Collection

import shapely

from ...dice import total
from ...rules.attacks.attack import Figures
from ...rules.keywords import keywords_of
from ...rules.templates.template import Placement
from ...rules.turns import pushes
from ...rules.turns.combat import agree, aim_template, pick_target, pick_weapon, say_whom_it_catches, wound
from ...rules.turns.table import Table
from ...scene.model import Weapon
from . import constants, dice
from .attacks import attack, is_melee
from .blocking import obstructing

ASSETS, USED = "asset points", "used this round"


def buys(table: Table, team: str, asset: str) -> bool:
    """Whether the team has an asset point, and spends it on that."""
    is_bought = table.spends(team, ASSETS, f"Spend an asset point on {asset}?")
    if is_bought:
        table.say(f"{team} buys {asset}.")
    return is_bought


def make_attack(table: Table, id: str, melee: bool | None = None) -> None:
    """`melee` says which kind of weapon it must use, if the action does."""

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
        _strike(
            table, id, pick_target(table, id, lambda enemy: attack(table.referee, table[id], enemy, weapon)), weapon
        )
        return
    placement = aim_template(table, id, "indirect-" * ("indirect" in keywords_of(weapon)) + "area-attack", weapon)
    say_whom_it_catches(table, weapon, placement)
    for caught in placement.caught:
        if table.scene.are_enemies(table[id], table[caught.model]):
            _strike(table, id, caught.model, weapon, caught.effects)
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


def _strike(table: Table, id: str, target: str, weapon: Weapon, caught: Collection[str] | None = None) -> None:
    team, figures = (
        table[id].team,
        agree(table, attack(table.referee, table[id], table[target], weapon, caught)).figures,
    )
    harm = dice.harm(figures, _result(table, team, figures))
    if not harm.is_hit:
        table.say(f"{id} misses.")
    wound(table, target, harm.wounds, team)
    if not table.is_on(target):
        return
    if tokens := sorted(harm.states.intersection(dice.TOKENS)):
        table.mark(target, *tokens)
        table.say(f"{target} gains: {', '.join(tokens)}.")
    if "impact" in harm.states and table.confirm(team, f"Impact: push {target}?", True):
        pushes.push(table, target, table[id].at, constants.PUSH_INCHES)
    if "dodge" in harm.states and table.confirm(table[target].team, f"Dodge: push {target}?"):
        pushes.push_freely(table, target, table[target].team, constants.PUSH_INCHES)


def _result(table: Table, team: str, figures: Figures) -> int:
    rolled = table.roll(dice.result(figures))
    if buys(table, team, f"Second Chance, with {rolled} against evade {figures['evade']}"):
        rolled = table.roll(dice.result(figures))
    if buys(table, team, f"Concentrate, with {rolled} against evade {figures['evade']}"):
        rolled += table.roll(total("concentrate", 1, 3))
    return rolled
