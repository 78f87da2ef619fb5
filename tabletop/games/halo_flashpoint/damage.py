"""What a hit does to a model: shields, wounds, pins and death."""

from ...rules.attacks.attack import Attack, Harm
from ...rules.turns import Table, triggers
from ...rules.turns.activations import ACTIVATED
from ...rules.turns.combat import KILLS, agree
from ...rules.turns.wounds import wound
from ...rules.wording import counted
from ...scene import Marker
from ...scene.vocabulary import RESPAWNING
from . import carrying, command_dice, dice, gear
from .constants import DEPLETED, PINNED


def resolve_attack(table: Table, attack: Attack) -> Harm:
    """Agrees and rolls an opposed test, applies the harm, and returns it."""
    is_weapon = attack.attacker != attack.target
    attack = agree(table, command_dice.with_extra_dice(table, attack, may_add_to_attack=is_weapon))
    figures, test = attack.figures, dice.attack_test(attack.figures)
    strength = triggers.roll(table, test, attack.attacker) if is_weapon else table.roll(test)
    harm = dice.harm(figures, strength - triggers.roll(table, dice.survive_test(figures), attack.target))
    apply_harm(table, attack, harm)
    return harm


def apply_harm(table: Table, attack: Attack, harm: Harm) -> None:
    id, attacker = attack.target, table[attack.attacker]
    if not harm.is_hit:
        table.say(f"{id} is not hit.")
    elif not (harm.shields or harm.wounds):
        table.say(f"{id} takes no harm.")
    deplete(table, id, harm.shields, barrier=attack.figures["barrier"])
    is_enemy = table.scene.are_enemies(attacker, table[id])
    hurt(table, id, harm.wounds, attacker.team, attacker.id if attack.mode in ("assault", "charge") else None)
    if is_enemy and not table.is_on(id):
        table.add_tally(attacker.team, KILLS, triggers.rules_on(table, attacker.id).count("kills", 1) - 1)
    if PINNED in harm.states:
        pin(table, id)


def deplete(table: Table, id: str, count: int, barrier: int = 0) -> None:
    """Takes `count` shields from the model: up to `barrier` from a barrier, then an overshield, then its own."""
    barriers = gear.barriers_around(table.referee, table[id])[: max(min(count, barrier), 0)]
    for source in barriers:
        if isinstance(source, Marker):
            table.remove_markers([source.id])
        else:
            table.count(source.id, gear.BARRIER_LOST)
    over = min(count - len(barriers), table[id].counters.get(gear.OVERSHIELD, 0))
    own = min(count - len(barriers) - over, gear.shields_left(table.referee, table[id]))
    if over:
        table.count(id, gear.OVERSHIELD, -over)
    if own:
        set_shields(table, id, gear.shields_left(table.referee, table[id]) - own)
    if lost := len(barriers) + over + own:
        table.say(f"{id} loses {counted(lost, 'shield')}.")


def set_shields(table: Table, id: str, count: int) -> None:
    """Sets its shields, and the status that sight reads, since active camouflage needs them full."""
    full = gear.full_shields(table.referee, table[id])
    table.set_counter(id, gear.SHIELDS, min(count, full) if full else None)
    (table.mark if count < full else table.unmark)(id, DEPLETED)


def hurt(table: Table, id: str, wounds: int, by: str | None = None, assaulter: str | None = None) -> None:
    """Deals the wounds. `by` is a team, and `assaulter` the model that deals them in an assault."""
    if wounds <= 0 or not table.is_on(id):
        return
    for source in triggers.rules_on(table, id).sources("grant", "lost-to-a-wound"):
        carrying.spend(table, id, source.rule)
    picked_up = gear.carried_by(table.scene, table[id], gear.WEAPON)
    wound(table, id, wounds, by, RESPAWNING)
    if not table.is_on(id):
        table.change(id, wounds=0, counters={}, status=tuple(each for each in table[id].status if each == ACTIVATED))
        for token in picked_up:
            carrying.lose_weapon(table, id, token, assaulter)


def pin(table: Table, id: str) -> None:
    if table.is_on(id) and not triggers.rules_on(table, id).has("never-pinned") and PINNED not in table[id].status:
        table.mark(id, PINNED)
        table.say(f"{id} is pinned.")
