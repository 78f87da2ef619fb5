"""Attacks as they are played: damage, stuns, blasts, pushes and falls."""

from collections.abc import Iterator

from ...rules.attacks.attack import Attack, Harm
from ...rules.attacks.attack_sheet import template_of
from ...rules.keywords import keywords_of
from ...rules.turns import moves, pushes
from ...rules.turns.combat import agree, wound
from ...rules.turns.table import Table
from ...scene.model import Weapon
from . import constants, dice
from .attacks import splash
from .constants import is_first

Blow = tuple[str, Harm]


def rolled(table: Table, attack: Attack, weapon: Weapon) -> list[Blow]:
    """Who suffers what, the target first. Nothing is applied yet, since all of an action's attacks come at once."""
    figures = agree(table, attack).figures
    damage, back = table.roll(dice.hits(figures))
    if not damage:
        table.say(f"{attack.attacker} misses.")
    blows = [(attack.target, table.roll(dice.defence(figures, damage)))]
    if back:
        blows.append((attack.attacker, table.roll(dice.defence(figures, back, "own "))))
    return blows + (list(_splashed(table, attack, weapon, damage)) if damage else [])


def _splashed(table: Table, attack: Attack, weapon: Weapon, damage: int) -> Iterator[Blow]:
    scene, shooter, traits = table.scene, table[attack.attacker], keywords_of(weapon)
    template = "blast" if weapon.figures.get("blast") else "spray" if "spray" in traits and is_first(scene) else None
    if template is None or (is_first(scene) and attack.mode == "reaction"):
        return
    for caught in template_of(table.referee, template, shooter, weapon, attack.target).caught:
        is_spared = "nonlethal" in traits and not scene.are_enemies(shooter, table[caught.model])
        is_wielder = "melee" in traits and caught.model == shooter.id
        if caught.model != attack.target and not is_spared and not is_wielder:
            table.say(f"The {template} catches {caught.model}.")
            defence = splash(table.referee, shooter, table[caught.model], weapon, attack.mode, caught.effects)
            defence = agree(table, defence, is_whole=False)
            yield caught.model, table.roll(dice.defence(defence.figures, damage))


def suffer(table: Table, id: str, harm: Harm, by: str | None = None) -> None:
    wound(table, id, harm.wounds, by)
    if table.is_on(id) and harm.states:
        table.mark(id, *harm.states)
        table.say(f"{id} is {' and '.join(harm.states)}.")
    elif harm.is_hit and not harm.wounds and table.is_on(id):
        table.say(f"{id}'s defence holds.")


def damage(table: Table, id: str, amount: int, cause: str, by: str | None = None) -> None:
    """From no weapon."""
    if amount > 0 and table.is_on(id):
        defence = agree(table, splash(table.referee, table[id], table[id], Weapon(cause), "attack", ()))
        suffer(table, id, table.roll(dice.defence(defence.figures, min(amount, dice.MOST_DAMAGE))), by)


def fall(table: Table, id: str, inches: float, by: str | None = None) -> None:
    damage(table, id, constants.damage_from_fall(table[id], inches), "fall", by)


def take_out(table: Table, id: str, by: str | None) -> None:
    wound(table, id, max(int(table.stat(id, "health")) - table[id].wounds, 1), by)


def push_away(table: Table, id: str, attacker: str, inches: float) -> None:
    """The second edition's push."""
    by, pushed = table[attacker].team, pushes.push(table, id, table[attacker].at, inches)
    way = (pushed.start, table[id].at)
    if moves.crossed(table.scene, table[id], way[1:], "rift"):
        table.say(f"{id} is pushed into a rift.")
        take_out(table, id, by)
        return
    rough = [trait for trait in ("difficult", "hazardous") if moves.crossed(table.scene, table[id], way, trait)]
    damage(table, id, bool(pushed.stopped_by) + len(rough), "push", by)
    if pushed.stopped_by and table.is_on(pushed.stopped_by):
        damage(table, pushed.stopped_by, 1, "collision", by)
    fall(table, id, pushed.fall, by)


def force_back(table: Table, id: str, other: str) -> None:
    """After the first edition's close combat."""
    pushed = pushes.push(table, id, table[other].at, constants.COMBAT_PUSH)
    if pushed.stopped_by:
        table.say(f"{id} has no room to give way.")
        take_out(table, id, table[other].team)
    fall(table, id, pushed.fall, table[other].team)
