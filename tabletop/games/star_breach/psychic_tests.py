"""Psychic abilities as they are played, with blocks and counters."""

from ...rules.attacks.attack import Figures
from ...rules.named import Party
from ...rules.profiles import health_left
from ...rules.turns import Table
from ...rules.turns.combat import agree
from ...rules.turns.triggers import aim, carry_out, count_use, granted, happens, lapse, roll, rules_on, stat_now
from ...scene import Weapon
from ...scene.named_rule import PICKED
from . import dice
from .attacks import casting, psychic_test
from .damage import hurt
from .orders import ORDERS, can_act, may_order, use_order
from .psychic_powers import is_psychic, power_named

BLOCK_INCHES, FEEDBACK = 6.0, 4


def why_not_cast(table: Table, id: str, weapon: Weapon) -> str:
    on, (first, *_) = rules_on(table, id), power_named(table.referee, weapon)
    if on.uses_left(first) == 0:
        return f"{weapon.name} has been cast as often as it may."
    is_pointless = first.effect.on in PICKED and not any(
        on.is_meant_for(first, on.about(it)) for it in table.scene.models
    )
    return f"There is nobody on whom {weapon.name} can be cast." * is_pointless


def cast(table: Table, id: str, weapon: Weapon, mode: str) -> None:
    power, psychic = power_named(table.referee, weapon), Party(table[id], casting(mode))
    uses = [aim(table, rules_on(table, id), held) for held in power]
    subject = uses[0].touched[0] if power[0].effect.on in PICKED else id
    chosen = happens(table, "attacking", psychic)
    figures = agree(table, psychic_test(table.referee, table[id], table[subject], weapon, mode)).figures
    rolled = figures["power level"] if granted(chosen, "sure-cast") else _test(table, psychic, figures)
    lapse(table, "attack")
    targets = [target for use in uses for target in use.touched]
    if rolled < figures["power level"]:
        table.say(f"{weapon.name} fails, with {rolled}.")
        hurt(table, id, 1)
    elif granted(chosen, "unstoppable-cast") or not _is_stopped(table, id, targets, figures["power level"], rolled):
        table.say(f"{id} casts {weapon.name}, with {rolled}.")
        if power[0].effect.uses:
            count_use(table, id, power[0])
        carry_out(table, uses)


def _test(table: Table, psychic: Party, figures: Figures) -> int:
    """The total of the test, after any rule that rescues a failure."""
    id, level = psychic.model.id, figures["power level"]
    rolled = roll(table, dice.power_roll(figures), id, *psychic.when)
    rescues = happens(table, "fails", psychic) if rolled < level else []
    if granted(rescues, "second-try"):
        return table.roll(dice.power_roll(figures))
    return level if granted(rescues, "sure-cast") else rolled


def _is_stopped(table: Table, id: str, targets: list[str], level: int, rolled: int) -> bool:
    for rival in table.scene.enemies_of(table[id]):
        on, is_gifted = rules_on(table, rival.id), is_psychic(table.referee, rival)
        ways = [
            *["block"] * (is_gifted or on.has("may-block")),
            *["counter"] * (is_gifted and not on.has("cannot-counter")),
        ]
        is_near = ways and any(table.are_within(rival, table[each], BLOCK_INCHES) for each in (id, *targets))
        has_order = table.game.phase != ORDERS or may_order(table, rival.id, "fire")
        if is_near and has_order and can_act(table, rival):
            answer = table.pick(rival.team, f"Does {rival.id} try to stop it?", ("no", *ways))
            if answer != "no":
                return _opposes(table, rival.id, id, answer, level if answer == "block" else rolled)
    return False


def _opposes(table: Table, id: str, caster: str, how: str, needed: int) -> bool:
    use_order(table, id, "fire")
    succeeds = how == "counter" and bool(granted(happens(table, "countering", id), "sure-cast"))
    if not succeeds:
        bonus = rules_on(table, id).value(how, stat_now(table, id, "initiative"))
        succeeds = bonus + roll(table, dice.two_dice(f"psychic {how}"), id, "acting") >= needed
    lapse(table, "attack")
    table.say(f"{id}'s {how} {'succeeds' if succeeds else 'fails'}.")
    if how == "counter":
        loser = caster if succeeds else id
        table.stat(loser, "health")
        hurt(table, loser, min(FEEDBACK, int(health_left(table.scene, table[loser]) or 0) - 1))
    elif not succeeds:
        hurt(table, id, 1)
    return succeeds
