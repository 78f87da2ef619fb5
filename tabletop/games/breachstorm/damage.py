"""What a hit does to a unit: wounds, tokens and pushes."""

from ...rules.attacks.attack import Harm
from ...rules.turns import Table, pushes
from ...rules.turns.wounds import wound
from . import constants, dice


def apply_harm(table: Table, id: str, target: str, harm: Harm) -> None:
    """Applies what the attack of the unit `id` did to its target."""
    team = table[id].team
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
