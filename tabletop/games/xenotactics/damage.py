"""What a hit does to a model: damage, stuns, blasts, pushes and falls."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...geometry import Vec
from ...rules.attacks.attack import Attack, Figures, Harm
from ...rules.attacks.attack_sheet import template_of
from ...rules.named import Bearing, Party
from ...rules.profiles import is_melee
from ...rules.turns import Table, moves, pushes, triggers
from ...rules.turns.combat import agree
from ...rules.turns.wounds import after_attack, wound
from ...scene import Weapon
from . import constants, dice
from .attacks import REACTION, guards_of, splash, striking, struck_by
from .constants import is_first
from .keywords import DISINTEGRATED, is_lying
from .movement import damage_from_fall
from .named_rules import rules_on


class Blow(NamedTuple):
    """Harm that has been rolled for. An action's attacks come at once, so all are rolled before any is applied."""

    striker: Party
    victim: str
    harm: Harm
    centre: Vec | None = None  # of the blast that caught a bystander


def roll_attack(table: Table, attack: Attack, weapon: Weapon, answer: Weapon | None = None) -> list[Blow]:
    """Rolls the dice, and returns the harm to each model, the target first. Nothing is applied yet."""
    figures, attacker, target = agree(table, attack).figures, table[attack.attacker], table[attack.target]
    ours, theirs = striking(attacker, weapon, attack.mode == REACTION), striking(target, answer or weapon, bool(answer))
    rolls = _roll_to_hit(table, figures, dice.ATTACKER, ours, theirs)
    damage, back = dice.dealt(figures, rolls, _roll_to_hit(table, figures, dice.OPPONENT, theirs, ours))
    if not damage:
        table.say(f"{attacker.id} misses.")
    blows = [*_defended(table, figures, ours, target.id, damage)]
    if back:
        blows += _defended(table, figures, theirs, attacker.id, back, dice.OPPONENT.victim)
    return [*blows, *_splashed(table, ours, target.id, damage), *_splashed(table, theirs, attacker.id, back)]


def _roll_to_hit(table: Table, figures: Figures, side: dice.Side, striker: Party, other: Party) -> dice.Rolls:
    id = striker.model.id
    values = triggers.roll(table, dice.first_throw(figures, side), id, *striker.when)
    # A hit is worth throwing again only for a higher one against an opposing roll, or for an even one.
    is_worth_it = figures[dice.OPPONENT.dice] > 0 or figures[side.impact] > 0
    chosen: list[int] = []
    if figures[side.ones_again] > 0 and is_worth_it and figures["rolls ones"] <= 0:
        is_close = table.are_within(striker.model, other.model, constants.SHORT_RANGE)
        on = rules_on(
            table.referee, striker.model, *striker.when, "close" if is_close else "far", weapon=striker.weapon
        )
        hits = (value for value in values if value == 1 or (value > dice.FAILED and on.has("re-rolls-hits")))
        chosen = [hit for hit in hits if table.confirm(striker.model.team, f"Does {id} re-roll its hit of {hit}?")]
    return table.roll(dice.rerolled(figures, side, values, tuple(chosen)))


def _defended(table: Table, figures: Figures, striker: Party, id: str, damage: int, whose: str = "") -> Iterator[Blow]:
    """The model's defence, and that of any bodyguard who takes some of the hits."""
    guarded = []
    for guard in guards_of(table.referee, table[id]):
        text = f"How many of the hits on {id} does {guard.id} take?"
        if taken := int(table.pick(guard.team, text, map(str, range(damage + 1)))):
            damage -= taken
            guarded.append((guard.id, taken))
    yield Blow(striker, id, _roll_defence(table, figures, id, damage, whose))
    yield from (caught_by(table, striker, guard, taken) for guard, taken in guarded)


def _roll_defence(table: Table, figures: Figures, id: str, damage: int, whose: str = "") -> Harm:
    values = triggers.roll(table, dice.defence_rolls(figures, damage, whose), id)
    harm, bare = (dice.harm_from(each, values, whose) for each in (figures, _without(figures, whose + dice.SHIELD)))
    has_choice = harm != bare and bare.wounds < table.stat(id, "health") - table[id].wounds
    text = f"Does {id}'s energy shield stun it, to save a hit point?"
    return bare if has_choice and not table.confirm(table[id].team, text, True) else harm


def _without(figures: Figures, name: str) -> Figures:
    return Counter({figure: amount for figure, amount in figures.items() if figure != name})


def caught_by(
    table: Table, striker: Party, id: str, damage: int, effects: Collection[str] = (), centre: Vec | None = None
) -> Blow:
    """Rolls the defence of a model that was not aimed at."""
    defence = agree(table, splash(table.referee, striker, table[id], effects), is_whole=False)
    return Blow(striker, id, _roll_defence(table, defence.figures, id, damage), centre)


def _bearing(table: Table, striker: Party) -> Bearing:
    return rules_on(table.referee, striker.model, *striker.when, weapon=striker.weapon)


def _splashed(table: Table, striker: Party, target: str, damage: int) -> Iterator[Blow]:
    on, shooter = _bearing(table, striker), striker.model
    is_blast = on.weapon.figures.get("blast") and (on.is_so("in-full") or not is_first(table.scene))
    if not damage or not (is_blast or on.has("sprays")):
        return
    template = "blast" if is_blast else "spray"
    for caught in template_of(table.referee, template, shooter, on.weapon, target).caught:
        model = table[caught.model]
        is_spared = on.has("spares-friends") and not table.scene.are_enemies(shooter, model)
        is_wielder = is_melee(on.weapon) and model.id == shooter.id
        if model.id != target and not is_spared and not is_wielder and DISINTEGRATED not in model.status:
            table.say(f"The {template} catches {model.id}.")
            yield caught_by(table, striker, model.id, damage, caught.effects, table[target].at)


def land(table: Table, blows: Sequence[Blow]) -> None:
    """Applies the harm, and then all that follows from the hits."""
    for blow in blows:
        apply_harm(table, blow.victim, blow.harm, blow.striker.model.team)
    for striker, victim, harm, centre in (blow for blow in blows if blow.harm.is_hit):
        on = _bearing(table, striker)
        if table.is_on(victim) and (inches := on.value("push")) > 0:
            push_away(table, victim, centre or striker.model.at, max(inches, constants.LEAST_PUSH), striker.model.team)
        if table.is_on(victim) and centre and (inches := on.value("pull")) > 0:
            x, y, z = table[victim].at
            push_away(table, victim, (2 * x - centre[0], 2 * y - centre[1], z), inches, striker.model.team)
        after_attack(table, striker, Party(table[victim], (struck_by(on.weapon),)), harm)


def apply_harm(table: Table, id: str, harm: Harm, by: str | None = None) -> None:
    wound(table, id, harm.wounds, by)
    if table.is_on(id) and harm.states:
        lay_low(table, id, *harm.states)
    elif harm.is_hit and not harm.wounds and table.is_on(id):
        table.say(f"{id}'s defence holds.")


def lay_low(table: Table, id: str, state: str) -> None:
    was_up = not is_lying(table[id])
    table.mark(id, state)
    table.say(f"{id} is {state}.")
    if was_up:
        triggers.happens(table, "laid-low", id)


def pin_down(table: Table, id: str) -> None:
    """Pins a model down without a roll, unless it is too big for that."""
    if rules_on(table.referee, table[id]).has("hit-points"):
        table.say(f"{id} has hit points, and is never pinned down.")
    elif table.is_on(id):
        lay_low(table, id, "pinned")


def take_damage(table: Table, id: str, amount: int, cause: str, by: str | None = None) -> None:
    """Rolls the model's defence against damage from no weapon, and applies the harm. `by` is a team."""
    if amount > 0 and table.is_on(id) and DISINTEGRATED not in table[id].status:
        blow = caught_by(table, Party(table[id], (), Weapon(cause)), id, min(amount, dice.MOST_DAMAGE))
        apply_harm(table, id, blow.harm, by)


def fall(table: Table, id: str, inches: float, by: str | None = None) -> None:
    take_damage(table, id, damage_from_fall(rules_on(table.referee, table[id]), inches), "fall", by)


def take_out(table: Table, id: str, by: str | None) -> None:
    wound(table, id, max(int(table.stat(id, "health")) - table[id].wounds, 1), by)


def is_lost_in_a_rift(table: Table, id: str, by: str | None = None) -> bool:
    """Takes the model out if it is over a rift, and returns whether it was."""
    is_lost = bool(moves.crossed(table.scene, table[id], (table[id].at,), "rift"))
    if is_lost:
        table.say(f"{id} falls into a rift.")
        take_out(table, id, by)
    return is_lost


def push_away(table: Table, id: str, away_from: Vec, inches: float, by: str) -> None:
    after_push(table, id, pushes.push(table, id, away_from, inches), by)


def after_push(table: Table, id: str, pushed: pushes.PushResult, by: str) -> None:
    """Deals the damage for whatever a pushed model has met."""
    if is_lost_in_a_rift(table, id, by):
        return
    is_proof = rules_on(table.referee, table[id]).has("ignores-hazards")
    harmful = (*["difficult"] * (not is_first(table.scene)), *["hazardous"] * (not is_proof))
    rough = [trait for trait in harmful if moves.crossed(table.scene, table[id], (pushed.start, table[id].at), trait)]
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
    elif not is_lost_in_a_rift(table, id, table[other].team):
        fall(table, id, pushed.fall, table[other].team)
