"""Picking a weapon and a target, agreeing the dice, and healing."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from ...scene import Model, Weapon
from ..attacks.attack import HEALTH, Attack
from ..attacks.attack_sheet import template_of
from ..templates.template import Placement
from ..wording import counted
from .events import Attacked
from .questions import Choice, Kind, Question
from .table import Table

KILLS = "kills"
# For a model that has none. The attack asks for its figures.
UNLISTED = Weapon("unlisted weapon")


def pick_weapon(
    table: Table, id: str, weapons: Sequence[Weapon], why_not: Callable[[Weapon], str] = lambda _: ""
) -> Weapon:
    by_name = {each.name: each for each in [*weapons, *reversed(weapons)] or [UNLISTED]}  # the first of a name wins
    choices = [Choice(name, why_not=why_not(weapon), note=described(weapon)) for name, weapon in by_name.items()]
    return by_name[table.pick(table[id].team, f"Which weapon does {id} use?", choices, "weapon")]


def described(weapon: Weapon) -> str:
    figures = (f"{key} {value:g}" for key, value in weapon.figures.items() if isinstance(value, int | float))
    levels = [f"{damage} damage at +{margin}" for margin, damage in weapon.figures.get("hits", ())]
    return ", ".join([*figures, *levels, *(each.replace("-", " ") for each in weapon.traits)])


def why_used_up(model: Model, weapon: Weapon, uses: int) -> str:
    """Why the weapon cannot be used again, or "" if it can. `uses` is for each copy that the model carries."""
    copies = max(sum(each.name == weapon.name for each in model.weapons), 1)
    return f"The {weapon.name} is used up." * (model.counters.get(uses_of(weapon), 0) >= uses * copies)


def uses_of(weapon: Weapon) -> str:
    """The name of the model's counter of how often it has used the weapon."""
    return f"{weapon.name} used"


def pick_model(
    table: Table, team: str, text: str, among: Iterable[Model], why_not: Callable[[Model], str] = lambda _: ""
) -> str:
    return table.pick(team, text, [Choice(each.id, each.label, why_not(each)) for each in among], "model")


def pick_target(table: Table, id: str, attack: Callable[..., Attack], *how: Hashable) -> str:
    """Asks which enemy the model attacks, and returns its id. One that the attack cannot reach must be forced.

    Each is weighed by `attack(referee, model, enemy, *how)`.
    """
    attacks = (
        (enemy, table.referee.once(attack, table[id], enemy, *how)) for enemy in table.scene.enemies_of(table[id])
    )
    choices = [Choice(enemy.id, enemy.label, " ".join(map(str, each.forbidden)), each) for enemy, each in attacks]
    return table.pick(table[id].team, f"Whom does {id} attack?", choices, "model")


def why_no_enemy(table: Table, model: Model) -> str:
    return "" if table.scene.enemies_of(model) else "No enemy is on the table."


def aim_template(table: Table, id: str, template: str, weapon: Weapon) -> Placement:
    text = f"Where does {id} aim the {weapon.name}?"
    aim = table.ask(Question("place", table[id].team, text, model=id, template=template, weapon=weapon.name))
    placement = template_of(table.referee, template, table[id], weapon, aim)
    table.require(placement.allowed, placement.cited[0])
    return placement


def say_whom_it_catches(table: Table, weapon: Weapon, placement: Placement) -> None:
    caught = ", ".join(each.model for each in placement.caught)
    table.say(f"{placement.shooter}'s {weapon.name} catches {caught or 'nobody'}.")


def agree(table: Table, attack: Attack, is_whole: bool = True) -> Attack:
    """Shows the attack to the players, and returns it with their edits and any figures that the profiles lack.

    It is not `is_whole` if some of its dice have been thrown already, as for a model caught in a blast.
    """
    health = table.stat(attack.target, HEALTH)
    attack = attack.edited({each.key: health for each in attack.missing if each.figure == HEALTH})
    text = f"{attack.attacker} attacks {attack.target} with the {attack.weapon}"
    if attack.attacker == attack.target:
        text = f"{attack.target} faces the {attack.weapon}"
    kind: Kind = "attack" if is_whole and attack.attacker != attack.target else "roll"
    agreed: Attack = table.ask(Question(kind, table[attack.attacker].team, text, default={}, attack=attack))
    table.events.append(Attacked(agreed, (table[attack.attacker].at, table[attack.target].at)))
    table.say(f"{text}: {agreed.summary}." if agreed.summary else f"{text}.")
    edits = (each for each in agreed.modifiers if each not in attack.modifiers)
    table.lines += [f"Edited: {each.key} is {each.amount}." for each in edits]
    if attack.not_applied:
        table.say(f"Not applied: {', '.join(attack.not_applied)}.")
    return agreed


def heal(table: Table, id: str, wounds: int) -> None:
    healed = min(wounds, table[id].wounds)
    table.change(id, wounds=table[id].wounds - healed)
    table.say(f"{id} recovers {counted(healed, 'wound')}.")
