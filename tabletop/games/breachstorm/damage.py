"""What a hit does to a unit: pushes, defences, wounds and tokens."""

from ...rules.attacks.attack import Figures, Harm
from ...rules.turns import Table, pushes, triggers
from ...rules.turns.reinforcements import enlist, put_near
from ...rules.turns.wounds import wound
from ...scene import Model
from . import constants, dice
from .attacks import riposte_sheet
from .objectives import objective


def hurt(table: Table, id: str, wounds: int, by: str | None = None) -> None:
    """Deals the damage. `by` is a team."""
    if table.is_on(id) and wound(table, id, wounds, by):
        objective(table).destroyed(id, by in table.rivals_of(table[id].team))


def land(table: Table, id: str, target: str, figures: Figures, hit: dice.Hit) -> Harm:
    """Plays the rest of an attack by the unit `id` that has hit."""
    team = table[id].team
    is_pushed = "impact" in hit.modifiers and table.confirm(team, f"Impact: push {target}?", True)
    if is_pushed:
        pushes.push(table, target, table[id].at, constants.PUSH_INCHES)
    defence = _defence(table, id, target, figures, hit, is_pushed)
    riposted = triggers.roll(table, dice.riposte(figures), target) if defence == dice.RIPOSTE else 0
    hurt(table, id, riposted, table[target].team)
    harm = dice.harm(figures, hit, defence, riposted)
    if tokens := sorted(harm.states.intersection(constants.TOKENS)):
        table.mark(target, *tokens)
        table.say(f"{target} gains: {', '.join(tokens)}.")
    hurt(table, target, harm.wounds, team)
    if defence == dice.DODGE and table.is_on(target) and table.confirm(table[target].team, f"Dodge: push {target}?"):
        pushes.push_freely(table, target, table[target].team, constants.PUSH_INCHES)
    return harm


def _defence(table: Table, id: str, target: str, figures: Figures, hit: dice.Hit, is_pushed: bool) -> str:
    """Asks which defence Precise cancels and which the target uses, where there is a choice."""
    can_reach = figures[dice.RIPOSTE] > 0 and table.is_on(id) and riposte_sheet(table.referee, table[target], table[id])
    barred = {dice.DODGE: is_pushed, dice.RIPOSTE: not can_reach}
    left = [each for each in dice.defences(figures, hit, is_pushed=False) if not barred.get(each)]
    if left and "precise" in hit.modifiers:
        left.remove(table.pick(table[id].team, f"Precise: which of {target}'s defences is cancelled?", left))
    if not left:
        return ""
    defence = table.pick(table[target].team, f"Which defence does {target} use?", left)
    table.say(f"{target} uses {defence}.")
    return defence


def hatch_grub(table: Table, use: triggers.Use) -> None:
    """The book has no card for the grub, so the players are asked for each stat when it is first needed."""
    host, schema = table[use.id], table.ruleset.schema
    size = schema.base, schema.base
    grub = Model("", "", host.at, size, schema.height, name="Epulex Grub", stats={"health": 1}, status=("activated",))
    id = enlist(table, grub, table.rivals_of(host.team)[0])
    put_near(table, id, (host.at[0] + (max(host.base) + schema.base) / 2, *host.at[1:]))
    table.unmark(host.id, "infest")
    table.say(f"{id} hatches from {host.id}.")
