"""What a hit does to a model: shields, wounds, pins and death."""

from ...rules.attacks.attack import Attack, Harm
from ...rules.turns import Table
from ...rules.turns.activations import ACTIVATED
from ...rules.turns.combat import KILLS, agree, heal
from ...rules.turns.wounds import wound
from ...rules.wording import counted
from ...scene.keywords import keywords_of
from ...scene.vocabulary import RESPAWNING
from . import command_dice, dice, gear
from .constants import DEPLETED, PINNED
from .keywords import can_be_pinned

_LIFE_SUPPORT = "life support used"


def resolve_attack(table: Table, attack: Attack) -> Harm:
    """Agrees and rolls an opposed test, applies the harm, and returns it."""
    is_weapon = attack.attacker != attack.target
    attack = agree(table, command_dice.with_extra_dice(table, attack, may_add_to_attack=is_weapon))
    harm = table.roll(dice.opposed(attack.figures)).target
    apply_harm(table, attack, harm)
    return harm


def apply_harm(table: Table, attack: Attack, harm: Harm) -> None:
    id, attacker = attack.target, table[attack.attacker]
    if not harm.is_hit:
        table.say(f"{id} is not hit.")
    deplete(table, id, harm.shields, barrier=attack.figures["barrier"])
    is_acrobat = "acrobatic" in keywords_of(attacker) and table.scene.are_enemies(attacker, table[id])
    hurt(table, id, harm.wounds, attacker.team)
    if is_acrobat and not table.is_on(id):
        table.add_tally(attacker.team, KILLS)
    if PINNED in harm.states:
        pin(table, id)


def deplete(table: Table, id: str, count: int, barrier: int = 0) -> None:
    """Takes `count` shields from the model: up to `barrier` from a barrier, then an overshield, then its own."""
    barriers = gear.barriers_around(table.scene, table[id])[: max(min(count, barrier), 0)]
    table.remove_markers(marker.id for marker in barriers)
    over = min(count - len(barriers), table[id].counters.get(gear.OVERSHIELD, 0))
    own = min(count - len(barriers) - over, gear.shields_left(table.scene, table[id]))
    if over:
        table.count(id, gear.OVERSHIELD, -over)
    if own:
        set_shields(table, id, gear.shields_left(table.scene, table[id]) - own)
    if lost := len(barriers) + over + own:
        table.say(f"{id} loses {counted(lost, 'shield')}.")


def set_shields(table: Table, id: str, count: int) -> None:
    """Sets its shields, and the status that sight reads, since active camouflage needs them full."""
    full = gear.full_shields(table.scene, table[id])
    table.set_counter(id, gear.SHIELDS, min(count, full) if full else None)
    (table.mark if count < full else table.unmark)(id, DEPLETED)


def hurt(table: Table, id: str, wounds: int, by: str | None = None) -> None:
    if wounds <= 0 or not table.is_on(id):
        return
    if shield := gear.carried(table.scene, table[id], "Hardlight shield"):
        table.remove_markers([shield.id])
    wound(table, id, wounds, by, RESPAWNING)
    if not table.is_on(id):
        table.change(id, wounds=0, counters={}, status=tuple(each for each in table[id].status if each == ACTIVATED))
    elif pack := gear.carried(table.scene, table[id], "Health pack"):
        table.remove_markers([pack.id])
        heal(table, id, table[id].wounds)
    elif "life-support" in keywords_of(table[id]) and not table[id].counters.get(_LIFE_SUPPORT):
        table.count(id, _LIFE_SUPPORT)
        heal(table, id, table[id].wounds)


def pin(table: Table, id: str) -> None:
    if table.is_on(id) and can_be_pinned(table[id]) and PINNED not in table[id].status:
        table.mark(id, PINNED)
        table.say(f"{id} is pinned.")
