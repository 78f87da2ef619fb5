"""Playing out the attacks and the reactions that an action brings, and the first edition's close combat."""

import math
from collections.abc import Sequence

from ...dice import Chance
from ...rules.base_contact import are_in_contact
from ...rules.named import Party
from ...rules.profiles import is_melee
from ...rules.turns import Table, triggers
from ...rules.turns.combat import pick_weapon
from ...rules.turns.wounds import before_attack
from ...scene import Weapon
from . import damage, dice, moving
from .attacks import DODGED, REACTION, REFLECTED, attack, striking, struck_by
from .constants import is_first
from .damage import Blow
from .keywords import DISINTEGRATED, FIRED, LYING, REACTED, SCORCHED, fired, is_standing
from .named_rules import rules_on
from .reactions import (
    ATTACK,
    ATTACK_AND_MOVE,
    CHARGE,
    LEAP,
    MOVE,
    NONE,
    REFLECT,
    REGENERATE,
    Aim,
    Reaction,
    Reactions,
    blades_of,
    charge_route,
    reaction_move,
)

_EVASIONS = {MOVE: DODGED, REFLECT: REFLECTED}


def exchange_fire(
    table: Table, id: str, reactions: Reactions, aim: Aim | None = None, is_dodging: bool = False
) -> list[Blow]:
    """Plays the model's attack, if it has an `aim`, and every attack on it. Returns the harm to each model."""
    if aim and strikes_first(table, id, aim[1]):
        triggers.lift(table, id, "strikes-first")
        table.say(f"{id} strikes from stealth, before any reaction.")
        blows = exchange_fire(table, id, {}, aim)
        left = {enemy: each for enemy, each in reactions.items() if is_standing(table[enemy]) and table.is_on(id)}
        return blows + exchange_fire(table, id, left)
    blows = _strike(table, id, aim, reactions.get(aim[0], Reaction(NONE))) if aim else []
    for enemy, (_, held) in reactions.items():
        if held and (aim is None or enemy != aim[0]) and table.is_on(enemy) and table.is_on(id):
            blows += _strike(table, enemy, (id, held), Reaction(MOVE if is_dodging else NONE))
    damage.land(table, blows)
    return blows


def strikes_first(table: Table, id: str, weapon: Weapon) -> bool:
    on = rules_on(table.referee, table[id], weapon=weapon)
    return on.has("strikes-first") and (is_melee(weapon) or on.has("is-silent"))


def _strike(table: Table, id: str, aim: Aim, answer: Reaction) -> list[Blow]:
    (target, weapon), is_active = aim, id in table.game.active
    striker, struck = striking(table[id], weapon, not is_active), Party(table[target], (struck_by(weapon),))
    triggers.happens(table, "declares", striker, struck)
    before_attack(table, striker, struck)
    if not (table.is_on(id) and table.is_on(target)):
        return []
    mode, evasion = "attack" if is_active else REACTION, _EVASIONS.get(answer.kind, "")
    shot = attack(table.referee, table[id], table[target], weapon, mode, answer.weapon, evasion)
    blows = damage.roll_attack(table, shot, weapon, answer.weapon)
    if is_active:
        table.remember(FIRED, (*table.recall(FIRED), fired(weapon.name), fired(weapon.name, target)))
    triggers.lapse(table, "attack")
    return blows


def is_used_up(table: Table, id: str, weapon: Weapon) -> bool:
    """Whether the active model has had all that it may from that weapon in this activation."""
    copies = max(sum(each.name == weapon.name for each in table[id].weapons), 1)
    is_spent = id in table.game.active and table.recall(FIRED).count(fired(weapon.name)) >= copies
    return is_spent and rules_on(table.referee, table[id], weapon=weapon).has("once-an-activation")


def close_combat(table: Table, mover: str, foe: str, reactions: Reactions, unarmed: str = "") -> None:
    """Fights the close combat that is free with a move. A foe that shot opposes with that; the `unarmed` has shot."""
    # The active model rolls all its dice, whichever of them moved.
    id, other = (foe, mover) if foe in table.game.active else (mover, foe)
    ours, theirs = ([] if who == unarmed else blades_of(table, table[who]) for who in (id, other))
    ours = [each for each in ours if not is_used_up(table, id, each)]
    answer = reactions.get(other, Reaction(NONE)).weapon or next(iter(theirs), None)
    aim = (other, pick_weapon(table, id, ours)) if ours and DISINTEGRATED not in table[other].status else None
    _part(table, mover, foe, exchange_fire(table, id, {**reactions, other: Reaction(ATTACK, answer)}, aim))


def _part(table: Table, mover: str, foe: str, blows: Sequence[Blow]) -> None:
    """Pushes back whoever was hit, or else the model that began it."""
    losers = dict.fromkeys(blow.victim for blow in blows if blow.harm.is_hit and blow.victim in (mover, foe))
    for loser in losers or [mover]:
        if table.is_on(mover) and table.is_on(foe):
            damage.force_back(table, loser, foe if loser == mover else mover)


def finish_reactions(table: Table, id: str, reactions: Reactions, blows: Sequence[Blow] = ()) -> None:
    """Carries out the reactions that are not attacks. In the second edition each model then faces the active one."""
    for enemy, reaction in reactions.items():
        table.remember(SCORCHED, [each for each in table.recall(SCORCHED) if each != enemy])
        if reaction.kind == REGENERATE and table.is_on(enemy):
            _regenerate(table, enemy)
        elif reaction.kind == CHARGE:
            _finish_charge(table, enemy, id, blows)
        elif reaction.kind in (MOVE, LEAP, ATTACK_AND_MOVE) and is_standing(table[enemy]):
            _move_in_reaction(table, enemy, id, reaction.kind)
        moving.stay_in_hazards(table, enemy)
        if not is_first(table.scene) and is_standing(table[enemy]):
            (x, y, _), (to_x, to_y, _) = table[enemy].at, table[id].at
            table.change(enemy, turn=round(math.degrees(math.atan2(to_y - y, to_x - x)), 3))
            table.mark(enemy, REACTED)


def _move_in_reaction(table: Table, id: str, active: str, kind: str) -> None:
    if table.is_on(active) and are_in_contact(table[id], table[active]):
        return
    route = moving.plan_leap(table, id) if kind == LEAP else moving.plan_move(table, id, reaction_move(table, id))
    moving.walk(table, id, route)
    fight_on_contact(table, id, has_shot=kind == ATTACK_AND_MOVE)


def fight_on_contact(table: Table, id: str, has_shot: bool = False) -> None:
    """In the first edition, fights any enemy that the model has just come up against."""
    if is_first(table.scene) and is_standing(table[id]) and (foe := moving.foe_at(table, id, table[id].at)):
        close_combat(table, id, foe, {}, id * has_shot)


def _finish_charge(table: Table, id: str, shooter: str, blows: Sequence[Blow]) -> None:
    """Moves in a model whose blow has been rolled against the shot already."""
    if is_standing(table[id]) and table.is_on(shooter) and (route := charge_route(table, table[id], table[shooter])):
        moving.walk(table, id, route)
        if table.is_on(id) and are_in_contact(table[id], table[shooter]):
            _part(table, id, shooter, blows)


def _regenerate(table: Table, id: str) -> None:
    if dice.standing(quality_roll(table, id, f"quality to regenerate, {id}"), ()):
        stand(table, id)


def quality_roll(table: Table, id: str, label: str, count: int = 1, rerolls: int = 0) -> dice.Rolls:
    with table.needing(dice.needs_text(*_quality_needed(table, id))):
        return triggers.roll(table, quality_dice(table, id, label, count, rerolls), id)


def quality_dice(table: Table, id: str, label: str, count: int = 1, rerolls: int = 0) -> Chance[dice.Rolls]:
    return dice.under(label, count, *_quality_needed(table, id)).rerolling(rerolls, dice.FAILED)


def _quality_needed(table: Table, id: str) -> tuple[int, int]:
    """The highest face that passes, and the lowest."""
    least = table[id].wounds * triggers.rules_on(table, id).has("hit-points")
    return int(triggers.stat_now(table, id, "quality")), least


def stand(table: Table, id: str) -> None:
    table.unmark(id, *LYING)
    table.say(f"{id} stands up.")
