"""One shot at one soldier, roll by roll, so that either side can use a rule as the dice fall."""

from collections.abc import Collection

from ...rules.attacks.attack import Harm, dice_in
from ...rules.named import Party
from ...rules.turns import Table
from ...rules.turns.combat import agree
from ...rules.turns.triggers import granted, happens, roll
from ...rules.turns.wounds import after_attack
from ...scene import Weapon
from . import dice
from .attacks import SHOT_AT, ranged, shooting
from .damage import hurt, land_hit
from .orders import DOWN, ORDERS, go_down, may_order


def wounded_by(team: str) -> str:
    """The name of the game's list of the guns that have wounded a team."""
    return f"guns that wounded {team}"


def resolve_shot(
    table: Table, id: str, at: str, weapon: Weapon, mode: str, caught: Collection[str] | None = None
) -> bool:
    """Rolls one shot, applies its wounds, and returns whether it hit."""
    may_duck = table.game.phase == ORDERS and DOWN not in table[at].status and may_order(table, at, "down")
    if may_duck and table.confirm(table[at].team, f"Does {at} spend its order to go down?"):
        go_down(table, at)
    happens(table, "attacked", Party(table[at], SHOT_AT), Party(table[id], shooting(mode), weapon))
    if not (table.is_on(id) and table.is_on(at)):
        return False
    shooter, target = Party(table[id], shooting(mode), weapon), Party(table[at], SHOT_AT)
    figures = agree(table, ranged(table.referee, table[id], table[at], weapon, mode, caught)).figures
    harms = []
    for _ in range(dice_in(figures, "attack rolls")):
        ignores_armor = bool(granted(happens(table, "aiming", shooter, target), "ignores-armor"))
        attack = figures["attack"] + roll(table, dice.two_dice("attack"), id, *shooter.when)
        dodge = figures["dodge"] + roll(table, dice.two_dice("dodge"), at, *target.when)
        harms.append(land_hit(table, shooter, target, figures, attack - dodge, ignores_armor))
    hits, wounds = (
        sum(each.is_hit for each in harms),
        sum(each.wounds for each in harms) + max(figures["sure wounds"], 0),
    )
    if wounds:
        table.remember(
            wounded_by(table[at].team), dict.fromkeys((*table.recall(wounded_by(table[at].team)), weapon.name))
        )
    else:
        table.say(f"{at}'s armor holds." if hits else f"{id} misses.")
    hurt(table, at, min(wounds, max(figures["health"], 1)), table[id].team)
    after_attack(table, shooter, target, Harm(wounds, hits > 0), hits)
    return hits > 0
