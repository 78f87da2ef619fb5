"""What an active model can spend its action points on."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely

from ...geometry import BUMP
from ...geometry.footprint import exact_base
from ...rules.base_contact import are_in_contact
from ...rules.profiles import is_melee
from ...rules.targets import point_place
from ...rules.turns import Actions, Offer, Question, Table, moves
from ...rules.turns.combat import pick_model, pick_target, pick_weapon, why_no_enemy
from ...scene import Model, Piece, Weapon
from ...scene.keywords import keywords_of
from ...scene.shapes import Cylinder
from . import constants, damage
from .attacks import UNARMED, attack
from .combat import Reaction, Reactions, declare_reactions, exchange_fire, finish_reactions, foe_at, plan_move, walk
from .constants import is_first
from .keywords import LYING, abilities_of, is_lying
from .survey import is_too_near_to_enter

POINTS_LEFT, POINTS_SPENT = "action points", "action points spent"
DONE, STANDING_UP = "done this activation", "standing-up"
SMOKE_WIDTH, SMOKE_RANGE, MEDIC_INCHES = 5.0, 8.0, 5.0


def offers_to(table: Table, model: Model) -> Iterator[Offer]:
    id, keywords = model.id, keywords_of(model)
    if model.off_table:
        yield Offer("enter", "Enter (3)", id, "place")
    elif is_lying(model):
        yield Offer("stand-up", f"Stand up ({_cost_of_standing(table, model)})", id)
    else:
        yield Offer("move", "Move (1)", id, "path")
        if "flying" in keywords:
            yield Offer("fly", "Fly (2)", id, "path")
        if not why_no_enemy(table, model):
            yield Offer("attack", "Attack (1)", id, "model")
        if not is_first(table.scene) and _captives(table, model):
            yield Offer("capture", "Capture (2)", id, "model")
        if "smoke-screen" in keywords or any("smoke" in keywords_of(weapon) for weapon in model.weapons):
            yield Offer("lay-smoke", "Lay smoke (1)", id, "place")
        if _doors_beside(table, model):
            yield Offer("use-door", "Use door (1)", id)
        yield Offer("special-action", "Special action", id, "number")


def _pay(table: Table, id: str, cost: int) -> None:
    left = table[id].counters.get(POINTS_LEFT, 0)
    table.require(cost <= left, f"That costs {cost} action points, and {id} has {left}. (The turn)")
    table.use_up(id, POINTS_LEFT, cost)
    table.count(id, POINTS_SPENT, cost)


def _is_up(table: Table, id: str) -> bool:
    return table.is_on(id) and not is_lying(table[id])


def _under_fire(table: Table, id: str, cost: int, is_moving: bool = False) -> tuple[Reactions, list[damage.ModelHarm]]:
    """Pays for an action that is no attack, and takes the attacks that it draws."""
    _pay(table, id, cost)
    reactions = declare_reactions(table, id, "moves" if is_moving else "acts, without attacking")
    return reactions, exchange_fire(table, id, reactions, is_moving=is_moving)


def _move(table: Table, id: str, is_flying: bool = False) -> None:
    first, keywords = is_first(table.scene), keywords_of(table[id])
    route = plan_move(table, id, 3, "fly") if is_flying else plan_move(table, id)
    is_hindered = not is_flying and "pathfinder" not in keywords
    is_rough = is_hindered and moves.crossed(table.scene, table[id], route.path, "difficult")
    is_slow = bool(is_rough) if first else "big" in keywords and "move" in table.recall(DONE)
    table.append(DONE, "move")
    _pay(table, id, 1 + is_flying + is_slow)
    reactions = dict(declare_reactions(table, id, "moves"))
    foe = foe_at(table, id, route.to) if first else None
    answer = reactions.pop(foe, None) if foe else None
    exchange_fire(table, id, reactions, is_moving=True)
    if _is_up(table, id):
        walk(table, id, route, is_flying)
        if is_rough and not first:
            table.set_counter(id, POINTS_LEFT, 0)
    if foe and _is_up(table, id) and table.is_on(foe):
        _close_combat(table, id, foe, answer)
    finish_reactions(table, id, reactions)


def _close_combat(table: Table, id: str, foe: str, reaction: Reaction | None) -> None:
    """Fights the first edition's close combat, which is free with the move. A foe that shot opposes with that."""
    blades = [[each for each in table[who].weapons if is_melee(each)] for who in (id, foe)]
    answer = (reaction and reaction.weapon) or (None if is_lying(table[foe]) else next(iter(blades[1]), None))
    aim = (foe, pick_weapon(table, id, blades[0])) if blades[0] else None
    harms = exchange_fire(table, id, {foe: Reaction("attack", answer)}, aim)
    for loser in [who for who, harm in harms if harm.is_hit and who in (id, foe)] or [id]:
        if table.is_on(id) and table.is_on(foe):
            damage.force_back(table, loser, foe if loser == id else id)


def _attack(table: Table, id: str) -> None:
    model, first, done = table[id], is_first(table.scene), table.recall(DONE)

    def why_not(weapon: Weapon) -> str:
        is_single = any(trait in keywords_of(weapon) for trait in ("reload", "energy-charge", "crushing"))
        return f"The {weapon.name} is used once an activation." * (is_single and f"fired {weapon.name}" in done)

    weapons = [each for each in model.weapons if "smoke" not in keywords_of(each) and not (first and is_melee(each))]
    is_brawling = not first and any(are_in_contact(model, enemy) for enemy in table.scene.enemies_of(model))
    weapon = pick_weapon(table, id, [*weapons, *[UNARMED] * is_brawling], why_not)
    target = pick_target(table, id, lambda enemy: attack(table.referee, model, enemy, weapon, "attack"))
    is_encumbered = "heavy" in keywords_of(weapon) and "move" in (done[-1:] if first else done)
    extra = 0
    if "psychic" in keywords_of(weapon):
        extra = int(table.pick(model.team, "How many more action points, for as many more dice?", "012"))
        weapon = replace(weapon, figures={**weapon.figures, "firepower": weapon.figures.get("firepower", 1) + extra})
    _pay(table, id, 1 + is_encumbered + extra)
    table.append(DONE, f"fired {weapon.name}")
    reactions = declare_reactions(table, id, f"attacks {target} with the {weapon.name}")
    exchange_fire(table, id, reactions, (target, weapon))
    finish_reactions(table, id, reactions)


def _cost_of_standing(table: Table, model: Model) -> int:
    """Action points: one fewer with a friend near in the first edition, or a medic in the second."""
    friends = table.scene.friends_of(model)
    if is_first(table.scene):
        helpers, reach = [] if "robot" in keywords_of(model) else friends, constants.HELP_INCHES
    else:
        helpers, reach = [each for each in friends if "medic" in abilities_of(each)], MEDIC_INCHES
    return 3 - any(table.are_within(model, each, reach) for each in helpers)


def _stand_up(table: Table, id: str) -> None:
    reactions, harms = _under_fire(table, id, _cost_of_standing(table, table[id]))
    if is_first(table.scene):
        table.mark(id, STANDING_UP)
        table.set_counter(id, POINTS_LEFT, 0)
    elif table.is_on(id) and not any(who == id and harm.states for who, harm in harms):
        table.unmark(id, *LYING)
        table.say(f"{id} stands up.")
    finish_reactions(table, id, reactions)


def _captives(table: Table, model: Model) -> list[Model]:
    return [each for each in table.scene.enemies_of(model) if is_lying(each) and are_in_contact(model, each)]


def _capture(table: Table, id: str) -> None:
    captive = pick_model(table, table[id].team, f"Whom does {id} capture?", _captives(table, table[id]))
    reactions, _ = _under_fire(table, id, 2)
    if _is_up(table, id) and table.is_on(captive):
        table.say(f"{id} captures {captive}.")
        damage.take_out(table, captive, table[id].team)
    finish_reactions(table, id, reactions)


def _lay_smoke(table: Table, id: str) -> None:
    model = table[id]
    place = point_place(table.layout, table.ask(Question("place", model.team, "Where is the smoke?", model=id)))
    is_near = table.are_within(model, place, SMOKE_RANGE)
    table.require(is_near, f'Smoke is laid within {SMOKE_RANGE:g}".')
    reactions, _ = _under_fire(table, id, 1)
    if _is_up(table, id):
        traits = ("smoke",) if is_first(table.scene) else ("area", "cover")
        table.add_piece(Piece("smoke", Cylinder(SMOKE_WIDTH, 6.0), place.at, traits=traits), f"{model.team}'s turn")
        table.say(f"{id} lays smoke, until {model.team}'s next turn.")
    finish_reactions(table, id, reactions)


def _doors_beside(table: Table, model: Model) -> list[Piece]:
    base, radius = exact_base(model.volume)
    doors = table.scene.terrain.where(table.scene.terrain.having("door"))
    return [door for door in doors if shapely.dwithin(door.footprint, base, radius + BUMP)]


def _use_door(table: Table, id: str) -> None:
    doors = {door.id: door for door in _doors_beside(table, table[id])}
    door = doors[table.pick(table[id].team, "Which door?", doors)]
    reactions, _ = _under_fire(table, id, 1)
    if _is_up(table, id):
        table.change_piece(door, is_open=not door.is_open)
        table.say(f"{id} {'closes' if door.is_open else 'opens'} {door.id}.")
    finish_reactions(table, id, reactions)


def _special(table: Table, id: str) -> None:
    cost = int(table.pick(table[id].team, "How many action points does it cost?", "123"))
    table.say(f"{id} takes a special action, whose effect is for the players to apply.")
    finish_reactions(table, id, _under_fire(table, id, cost)[0])


def _enter(table: Table, id: str) -> None:
    spot = moves.ask_spot(table, id, f"Where does {id} enter?")
    table.put(id, spot)
    enemies = table.scene.enemies_of(table[id])
    near = [each.id for each in enemies if is_too_near_to_enter(table.distance(table[id], each))]
    why_not = f'{id} must enter over {constants.ENTRY_INCHES:g}" from {", ".join(near)}. ({constants.SHOCK_ENTRY})'
    table.require(not near, why_not)
    _pay(table, id, 3)
    table.say(f"{id} enters the battlefield.")


ACTIONS: Actions = {
    "enter": _enter,
    "stand-up": _stand_up,
    "move": _move,
    "fly": partial(_move, is_flying=True),
    "attack": _attack,
    "capture": _capture,
    "lay-smoke": _lay_smoke,
    "use-door": _use_door,
    "special-action": _special,
}
