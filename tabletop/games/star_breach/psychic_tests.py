"""Psychic abilities as they are played, with blocks and counters."""

from ...rules.attacks.attack_sheet import template_of
from ...rules.keywords import keywords_of
from ...rules.profiles import health_left
from ...rules.targets import target_named
from ...rules.turns import Question, Table
from ...rules.turns.combat import agree, heal, pick_model
from ...scene import Model, Weapon
from . import dice
from .attacks import psychic_test
from .damage import hurt
from .orders import can_act, use_order
from .psychic_powers import POWERS, Power

BLOCK_INCHES, FEEDBACK = 6.0, 4


def cast(table: Table, id: str, weapon: Weapon, mode: str) -> None:
    power, team = POWERS[weapon.name], table[id].team
    targets = _targets(table, id, power, weapon, mode)
    subject = table[targets[0]] if power.reaches == "model" else table[id]
    figures = agree(table, psychic_test(table.referee, table[id], subject, weapon, mode)).figures
    rolled = table.roll(dice.power_roll(figures))
    if rolled < figures["power level"]:
        table.say(f"{power.name} fails, with {rolled}.")
        hurt(table, id, 1)
    elif not _is_stopped(table, id, targets, figures["power level"], rolled):
        table.say(f"{id} casts {power.name}, with {rolled}.")
        for target in targets:
            hurt(table, target, figures["fixed wounds"], team)
            if power.heals:
                heal(table, target, power.heals)


def _targets(table: Table, id: str, power: Power, weapon: Weapon, mode: str) -> list[str]:
    scene, psychic = table.scene, table[id]

    def why_not(model: Model) -> str:
        return " ".join(map(str, psychic_test(table.referee, psychic, model, weapon, mode).forbidden))

    sides = {"friends": [psychic, *table.scene.friends_of(psychic)], "enemies": scene.enemies_of(psychic), "nobody": []}
    if power.reaches == "model":
        side = "friends" if power.heals else "enemies" if power.wounds else power.only_for
        among = (sides[side] if side else ()) or scene.models
        return [pick_model(table, psychic.team, f"On whom does {id} cast {power.name}?", among, why_not)]
    if power.reaches == "area":
        aim = table.ask(Question("place", psychic.team, f"Where does {id} cast {power.name}?", model=id))
        placement = template_of(table.referee, "cover-fire", psychic, weapon, aim)
        is_near = table.are_within(psychic, target_named(table.layout, aim), power.range or 0)
        table.require(placement.allowed or (is_near and not power.needs_sight), placement.cited[0])
        return [each.model for each in placement.caught]
    return [model.id for model in sides[power.reaches] if not why_not(model)]


def _is_stopped(table: Table, id: str, targets: list[str], level: int, rolled: int) -> bool:
    for rival in table.scene.enemies_of(table[id]):
        is_near = any(table.are_within(rival, table[each], BLOCK_INCHES) for each in (id, *targets))
        if "psychic" in keywords_of(rival) and is_near and can_act(table, rival):
            answer = table.pick(rival.team, f"Does {rival.id} try to stop it?", ("no", "block", "counter"))
            if answer != "no":
                return _opposes(table, rival.id, id, answer, level if answer == "block" else rolled)
    return False


def _opposes(table: Table, id: str, caster: str, how: str, needed: int) -> bool:
    use_order(table, id)
    succeeds = table.stat(id, "initiative") + table.roll(dice.two_dice(f"psychic {how}")) >= needed
    table.say(f"{id}'s {how} {'succeeds' if succeeds else 'fails'}.")
    if how == "counter":
        loser = caster if succeeds else id
        table.stat(loser, "health")
        hurt(table, loser, min(FEEDBACK, int(health_left(table.scene, table[loser]) or 0) - 1))
    elif not succeeds:
        hurt(table, id, 1)
    return succeeds
