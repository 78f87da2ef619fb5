"""Taking wounds and being killed, with the named rules that those set off."""

from ...scene.vocabulary import KILLED
from ..attacks.attack import HEALTH, Harm
from ..named import Party
from ..wording import counted
from .combat import KILLS
from .events import Wounded
from .table import Table
from .triggers import happens


def wound(table: Table, id: str, wounds: int, by: str | None = None, leaves_as: str = KILLED) -> str | None:
    """Deals the wounds. If they kill, returns the team credited: `by` if that is an enemy, or else the next enemy."""
    if wounds <= 0 or not table.is_on(id):
        return None
    health, before = table.stat(id, HEALTH), table[id].wounds
    table.change(id, wounds=max(min(table[id].wounds + wounds, int(health)), 0))
    left = health - table[id].wounds
    table.events.append(Wounded(id, table[id].wounds - before, left < 1))
    taken = f"{id} takes {counted(wounds, 'wound')}"
    if left >= 1:
        table.say(f"{taken}, and has {left:g} left.")
        happens(table, "wounded", id)
        return None
    table.say(f"{taken} and is killed.")
    table.take_off(id, leaves_as)
    rivals = table.rivals_of(table[id].team)
    killer = by if by in rivals else next(iter(rivals), None)
    if killer:
        table.add_tally(killer, KILLS)
    happens(table, "killed", id)
    return killer


def before_attack(table: Table, attacker: Party, target: Party) -> None:
    """Plays what either may do before the dice."""
    happens(table, "attacking", attacker, target)
    happens(table, "attacked", target, attacker)


def after_attack(table: Table, attacker: Party, target: Party, harm: Harm, hits: int = 1) -> None:
    """Plays what follows from each hit and from a kill, once the wounds are dealt."""
    attacker = attacker._replace(when=(*attacker.when, *["wounding"] * (harm.wounds > 0)))
    for _ in range(hits * harm.is_hit):
        happens(table, "hits", attacker, target._replace(model=table[target.model.id]))
    if harm.wounds and not table.is_on(target.model.id):
        happens(table, "kills", attacker, target._replace(model=table[target.model.id]))
