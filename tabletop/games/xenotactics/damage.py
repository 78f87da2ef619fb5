"""What a hit does to a model: damage, stuns, blasts, pushes and falls."""

from collections.abc import Iterator

from ...rules.attacks.attack import Attack, Harm
from ...rules.attacks.attack_sheet import template_of
from ...rules.turns import Table, moves, pushes
from ...rules.turns.combat import agree
from ...rules.turns.wounds import wound
from ...scene import Weapon
from ...scene.keywords import keywords_of
from . import constants, dice
from .attacks import splash
from .constants import is_first
from .movement import damage_from_fall

# A model's id, and its harm. An action's attacks come at once, so all are rolled before any is applied.
ModelHarm = tuple[str, Harm]


def roll_attack(table: Table, attack: Attack, weapon: Weapon) -> list[ModelHarm]:
    """Rolls the dice, and returns the harm to each model, the target first. Nothing is applied yet."""
    figures = agree(table, attack).figures
    damage, back = table.roll(dice.hits(figures))
    if not damage:
        table.say(f"{attack.attacker} misses.")
    harms = [(attack.target, table.roll(dice.defence(figures, damage)))]
    if back:
        harms.append((attack.attacker, table.roll(dice.defence(figures, back, "own "))))
    return harms + (list(_roll_splash(table, attack, weapon, damage)) if damage else [])


def _roll_splash(table: Table, attack: Attack, weapon: Weapon, damage: int) -> Iterator[ModelHarm]:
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


def apply_harm(table: Table, id: str, harm: Harm, by: str | None = None) -> None:
    wound(table, id, harm.wounds, by)
    if table.is_on(id) and harm.states:
        table.mark(id, *harm.states)
        table.say(f"{id} is {' and '.join(harm.states)}.")
    elif harm.is_hit and not harm.wounds and table.is_on(id):
        table.say(f"{id}'s defence holds.")


def take_damage(table: Table, id: str, amount: int, cause: str, by: str | None = None) -> None:
    """Rolls the model's defence against damage from no weapon, and applies the harm. `by` is a team."""
    if amount > 0 and table.is_on(id):
        defence = agree(table, splash(table.referee, table[id], table[id], Weapon(cause), "attack", ()))
        apply_harm(table, id, table.roll(dice.defence(defence.figures, min(amount, dice.MOST_DAMAGE))), by)


def fall(table: Table, id: str, inches: float, by: str | None = None) -> None:
    take_damage(table, id, damage_from_fall(table[id], inches), "fall", by)


def take_out(table: Table, id: str, by: str | None) -> None:
    wound(table, id, max(int(table.stat(id, "health")) - table[id].wounds, 1), by)


def push_away(table: Table, id: str, attacker: str, inches: float) -> None:
    """Pushes the model away from its attacker, with the second edition's damage for whatever it meets."""
    by, pushed = table[attacker].team, pushes.push(table, id, table[attacker].at, inches)
    way = (pushed.start, table[id].at)
    if moves.crossed(table.scene, table[id], way[1:], "rift"):
        table.say(f"{id} is pushed into a rift.")
        take_out(table, id, by)
        return
    rough = [trait for trait in ("difficult", "hazardous") if moves.crossed(table.scene, table[id], way, trait)]
    take_damage(table, id, bool(pushed.stopped_by) + len(rough), "push", by)
    if pushed.stopped_by and table.is_on(pushed.stopped_by):
        take_damage(table, pushed.stopped_by, 1, "collision", by)
    fall(table, id, pushed.fall, by)


def force_back(table: Table, id: str, other: str) -> None:
    """Pushes the loser of a first-edition close combat away. With no room to give way, it is taken out."""
    pushed = pushes.push(table, id, table[other].at, constants.COMBAT_PUSH)
    if pushed.stopped_by:
        table.say(f"{id} has no room to give way.")
        take_out(table, id, table[other].team)
    fall(table, id, pushed.fall, table[other].team)
