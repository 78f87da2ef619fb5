"""What the powers do that no word of a named rule can say."""

import math
from dataclasses import replace

from ...files.rosters.catalogue import faction_named
from ...rules.profiles import is_melee
from ...rules.setup.zones import why_not_deployed
from ...rules.turns import Choice, Table, moves, pushes
from ...rules.turns.combat import pick_model
from ...rules.turns.triggers import Use, aim, put_under, rules_on
from ...scene.keywords import keyword_for, parted
from ...scene.vocabulary import KILLED
from . import constants
from .damage import fall, hurt
from .keywords import is_grenade, is_mech
from .named_rules import losable
from .psychic_powers import all_powers, school_of
from .shots import wounded_by
from .weapons import BARE_HANDS

PUSH_INCHES, BLAST_INCHES, BLAST_WOUNDS, ARC_INCHES = 8.0, 6.0, 5, 6.0


def leave_to_players(table: Table, use: Use) -> None:
    table.say(f"The effect of {use.held.rule.name} is for the players to apply. {use.held.rule.text}")


def push(table: Table, use: Use) -> None:
    (id,), team = use.touched, table[use.id].team
    pushed = pushes.push_freely(table, id, team, PUSH_INCHES)
    if pushed.start != table[id].at:
        moves.require_distance(table, id, table[id].at, constants.ASSAULT)
    fall(table, id, pushed.fall, team)


def dismantle(table: Table, use: Use) -> None:
    """Destroys its grenades and its primary weapon, which is its first gun if it has any."""
    (id,) = use.touched
    kept = [weapon for weapon in table[id].weapons if not is_grenade(weapon)]
    if kept:
        kept.remove(next((weapon for weapon in kept if not is_melee(weapon)), kept[0]))
    # With no weapon listed, a model could be carrying anything.
    table.change(id, weapons=tuple(kept) or (BARE_HANDS,))
    table.say(f"{id} is left with: {', '.join(weapon.name for weapon in table[id].weapons)}.")


def disremember(table: Table, use: Use) -> None:
    (id,) = use.touched
    if not (gifts := losable(rules_on(table, id))):
        return
    lost = table.pick(table[use.id].team, f"What does {id} forget?", gifts)
    name, level = parted(keyword_for(lost))
    kept: list[str] = []
    for word in table[id].keywords:
        school = [power.keywords[0] for power in all_powers(table.referee) if school_of(power) == word]
        lower = [f"{name}-{level - 1}"] * (level > 1)
        kept += [it for it in school if it != name] if name in school else lower if parted(word)[0] == name else [word]
    table.change(id, keywords=tuple(dict.fromkeys(kept)) if level > 1 else tuple(kept))
    put_under(table, id, use.held)
    table.say(f"{id} forgets {lost}.")


def blast(table: Table, use: Use) -> None:
    psychic = table[use.id]
    for id in sorted(use.touched, key=lambda id: -table.distance(psychic, table[id])):
        if table.is_on(id):
            pushed = pushes.push(table, id, psychic.at, BLAST_INCHES)
            hurt(table, id, BLAST_WOUNDS * any(it.id == pushed.stopped_by for it in table.scene.terrain), psychic.team)
            fall(table, id, pushed.fall, psychic.team)


def swap(table: Table, use: Use) -> None:
    (one,), (other,) = use.touched, aim(table, rules_on(table, use.id), use.held, but_for=use.touched).touched
    here, there = table[one].at, table[other].at
    table.put(one, there)
    table.put(other, here)
    table.say(f"{one} and {other} change places.")


def teleport(table: Table, use: Use) -> None:
    (id,) = use.touched
    spot = moves.ask_spot(table, id, f"Where does {id} appear?")
    moves.require_distance(table, id, spot, constants.ASSAULT)
    table.put(id, spot)


def rearm(table: Table, use: Use) -> None:
    (id,) = use.touched
    book = (arm.weapon for arm in faction_named(constants.SCHEMA, None).arms if not is_grenade(arm.weapon))
    able = {each.name: each for each in book if each.name.endswith("(m)") == is_mech(table[id])}
    picked = [
        able[table.pick(table[id].team, f"What is {id}'s {slot} weapon?", sorted(able))]
        for slot in ("primary", "secondary")
    ]
    table.change(id, weapons=(*picked, *filter(is_grenade, table[id].weapons)))
    put_under(table, id, use.held)


def recall(table: Table, use: Use) -> None:
    team = table[use.id].team
    dead = [each for each in table.scene.tray if (each.team, each.off_table) == (team, KILLED) and not is_mech(each)]
    if not dead:
        table.say("There is nobody to recall.")
        return
    id = pick_model(table, team, "Who is recalled?", dead)
    spot = moves.ask_spot(table, id, f"Where does {id} deploy?")
    why_not = why_not_deployed(table.referee, replace(table[id], at=spot))
    table.require(not why_not, why_not)
    table.change(id, wounds=0)
    table.put(id, spot)
    table.say(f"{id} comes back.")


def adapt(table: Table, use: Use) -> None:
    (id,) = use.touched
    if guns := table.recall(wounded_by(table[id].team)):
        put_under(
            table, id, use.held, table.pick(table[id].team, f"To which weapon does {id} adapt?", map(Choice, guns))
        )
    else:
        table.say("No gun has wounded the warband yet.")


def collide(table: Table, use: Use) -> None:
    """Pulls the survivors to the point, nearest first, and leaves an inch between enemies."""
    assert use.place is not None
    (x, y, _), team = use.place.at, table[use.id].team
    movable = (id for id in use.touched if table.is_on(id) and not rules_on(table, id).has("no-free-moves"))
    for id in sorted(movable, key=lambda id: math.dist(table[id].at[:2], (x, y))):
        at = table[id].at
        pulled = pushes.push(table, id, (2 * at[0] - x, 2 * at[1] - y, 0.0), math.dist(at[:2], (x, y)))
        for enemy in table.scene.enemies_of(table[id]):
            if (gap := table.distance(table[id], enemy)) < 1:
                pushes.push(table, id, enemy.at, 1 - gap)
        fall(table, id, pulled.fall, team)


def arc(table: Table, use: Use) -> None:
    """Carries a bolt on from its first victim, one wound weaker at each jump."""
    struck = [use.id, *use.touched]
    for wounds in range(use.held.effect.wound - 1, 0, -1):
        last = table[struck[-1]]
        layout = table.referee.on(moves.at_spot(table.scene, last, last.at)).layout  # it may have died
        near = [it for it in layout.scene.models if it.id not in struck and table.are_within(last, it, ARC_INCHES)]
        seen = [it for it, sees in zip(near, layout.sees([last], near), strict=True) if sees]
        if not seen:
            return
        struck.append(min(seen, key=lambda it: table.distance(last, it)).id)
        hurt(table, struck[-1], wounds, table[use.id].team)
