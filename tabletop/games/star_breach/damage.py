"""What a shot or a fall does to a soldier, and the points for a kill."""

from collections.abc import Collection

from ...rules.keywords import keywords_of
from ...rules.turns import Table
from ...rules.turns.combat import agree, wound
from ...scene import Weapon
from .attacks import ranged
from .movement import wounds_from_fall
from .orders import DOWN, ORDERED, ORDERS, go_down

KILL_POINTS = "UC eliminated"
ALPHA_POINTS, FIRST_MATE_POINTS = 55, 25


def hurt(table: Table, id: str, wounds: int, by: str | None = None) -> None:
    if wound(table, id, wounds, by):
        points = _worth_of(table, id)
        for rival in table.rivals_of(table[id].team):
            table.add_tally(rival, KILL_POINTS, points)
            table.say(f"{rival} scores {points} UC.")


def _worth_of(table: Table, id: str) -> int:
    """The UC that each opponent scores for a casualty, whoever caused it."""
    keywords = keywords_of(table[id])
    if "hunting-party" in keywords and "alpha" in keywords:
        return ALPHA_POINTS
    # These two come free, so their cost is only what they carry.
    extra = ALPHA_POINTS if "alpha" in keywords else FIRST_MATE_POINTS * ("first-mate" in keywords)
    if table[id].cost is None:
        table.change(id, cost=0 if extra else table.number(table[id].team, f"What did {id} cost, in UC?", 10))
    return round(table[id].cost or 0) + extra


def fall(table: Table, id: str, inches: float, by: str | None = None) -> None:
    if table.is_on(id) and (wounds := wounds_from_fall(inches)):
        table.say(f'{id} falls {inches:.1f}".')
        hurt(table, id, wounds, by)


def resolve_attack(
    table: Table, id: str, at: str, weapon: Weapon, mode: str, caught: Collection[str] | None = None
) -> bool:
    """Rolls one shot, applies its wounds, and returns whether it hit."""
    target = table[at]
    may_duck = table.game.phase == ORDERS and {ORDERED, DOWN}.isdisjoint(target.status)
    if may_duck and table.confirm(target.team, f"Does {at} spend its order to go down?"):
        go_down(table, at)
    attack = agree(table, ranged(table.referee, table[id], table[at], weapon, mode, caught))
    harm = table.roll(attack.chance).target
    if not harm.wounds:
        table.say(f"{at}'s armor holds." if harm.is_hit else f"{id} misses.")
    hurt(table, at, harm.wounds, table[id].team)
    return harm.is_hit
