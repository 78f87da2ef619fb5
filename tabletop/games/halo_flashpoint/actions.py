"""What the active model can do: two short actions or one long, and what command dice add."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...rules.places import cube_at
from ...rules.setup.zones import why_cube_full, why_not_deployed
from ...rules.turns import Actions, Kind, Offer, Table, abilities, moves, triggers
from ...rules.turns.combat import heal, pick_model, why_no_enemy
from ...scene import Model, Weapon
from ...scene.names import plain
from . import carrying, combat, command_dice, constants, damage, gear, items, moving
from .combat import enemies_beside
from .cubes import cubemates_of, cubes_apart
from .keywords import DONE, LONG, LYING, SHORT, SHORT_ACTIONS, is_pinned, why_too_laden
from .named_rules import NAMED

_COMMANDED, _TREATED = "command die", "treated a wound"


def _step(table: Table, id: str) -> None:
    moving.move(table, id, 1)


def _advance(table: Table, id: str) -> None:
    moving.move(table, id, moving.speed_of(table, id, 0))


def _sprint(table: Table, id: str) -> None:
    table.unmark(id, constants.CAMOUFLAGED)
    moving.move(table, id, moving.speed_of(table, id, 1), "sprint")


def _is_long(table: Table, id: str, weapon: Weapon, mode: str) -> bool:
    return mode == "sniping" or (NAMED.has(table.referee, table[id], "long", weapon) and mode != "blaze-away")


def _shoot(table: Table, id: str) -> None:
    weapon = combat.pick_gun(table, id)
    mode = combat.pick_mode(table, id, weapon)
    if _is_long(table, id, weapon, mode):
        has_time = table[id].counters.get(SHORT_ACTIONS, 0) >= SHORT
        table.require(has_time, f"That shot is a long action. ({constants.ACTIONS})")
        table.use_up(id, SHORT_ACTIONS, SHORT)
    elif second := _second_shot(table, id, weapon):
        shots = [(gun, how, combat.declare_target(table, id, gun, how)) for gun, how in ((weapon, mode), second)]
        for gun, how, target in shots:
            if table.is_on(id) and not enemies_beside(table, id) and (target is None or table.is_on(target)):
                combat.shoot(table, id, gun, how, target)
        return
    combat.shoot(table, id, weapon, mode)


def _second_shot(table: Table, id: str, first: Weapon) -> tuple[Weapon, str] | None:
    """The other weapon and its mode, if the model has fast transition and uses it."""
    is_able = triggers.rules_on(table, id).has("fast-transition") and combat.guns_held(table, id, first)
    if not is_able or not table.confirm(table[id].team, f"Does {id} fire a second weapon?", True):
        return None
    weapon = combat.pick_gun(table, id, first)
    mode = combat.pick_mode(table, id, weapon)
    table.require(not _is_long(table, id, weapon, mode), "Fast transition makes no long shot. (Abilities)")
    return weapon, mode


def _free_shot(table: Table, id: str) -> None:
    weapon = combat.pick_gun(table, id)
    combat.shoot(table, id, weapon, combat.pick_mode(table, id, weapon))


def _assault(table: Table, id: str) -> None:
    combat.assault(table, id, "assault")


def _stand_up(table: Table, id: str) -> None:
    combat.draw_assault(table, id)
    table.unmark(id, *LYING)
    if table.is_on(id):
        table.say(f"{id} stands up.")


def _auxiliary(table: Table, id: str) -> None:
    model, cubemates = table[id], cubemates_of(table.layout, table[id])
    hurt = [each for each in (model, *cubemates) if each.wounds and not table.scene.are_enemies(model, each)]
    if triggers.rules_on(table, id).has("treats") and hurt and _TREATED not in table.recall(DONE):
        table.append(DONE, _TREATED)
        heal(table, pick_model(table, model.team, f"Whom does {id} treat?", hurt), 1)
    else:
        table.say(f"{id} takes an auxiliary action, whose effect is for the players to apply.")


def _respawn(table: Table, id: str) -> None:
    """Brings the model on at one of its team's respawn markers or, with none, anywhere in its deployment zone."""
    scene, spot = table.scene, moves.ask_spot(table, id, f"Where does {id} come on?")
    model, cube = replace(table[id], at=spot), cube_at(scene.board, spot)
    points = [each for each in scene.markers if each.kind == gear.RESPAWN and each.team in (None, model.team)]
    is_near = any(cubes_apart(cube, cube_at(scene.board, each.at)) == 0 for each in points)
    too_far = f"{id} comes on at a respawn marker. (Respawn)" * (not is_near)
    why_not = (too_far or why_cube_full(table.referee, model)) if points else why_not_deployed(table.referee, model)
    table.require(not why_not, why_not)
    table.put(id, spot)
    table.append(DONE, "advance")
    damage.set_shields(table, id, gear.full_shields(table.referee, model))
    table.say(f"{id} comes onto the board.")
    further = triggers.rules_on(table, id).value("advance", table[id].stats.get("speed", (1,))[0]) - 1
    if further > 0 and not enemies_beside(table, id) and table.confirm(model.team, f"Does {id} advance further?", True):
        moving.move(table, id, further)
    else:
        carrying.pick_up(table, id, [spot])
        combat.charge(table, id)


def _use_rule(table: Table, id: str, rule: str) -> None:
    uses, cost = abilities.declare(table, id, rule)
    has_time = table[id].counters.get(SHORT_ACTIONS, 0) >= cost
    table.require(has_time, f"{id} has too few actions left. ({constants.ACTIONS})")
    table.use_up(id, SHORT_ACTIONS, cost)
    triggers.carry_out(table, uses)


class _PaidAction(NamedTuple):
    """An action that is paid for with short actions, or with one result of a command die."""

    text: str
    play: Callable[[Table, str], None]
    cost: int | str
    needs: Kind | None = None


_PAID = {
    "respawn": _PaidAction("Respawn", _respawn, SHORT, "place"),
    "stand-up": _PaidAction("Stand up", _stand_up, SHORT),
    "advance": _PaidAction("Advance", _advance, SHORT, "path"),
    "sprint": _PaidAction("Sprint", _sprint, LONG, "path"),
    "shoot": _PaidAction("Shoot", _shoot, SHORT, "model"),
    "assault": _PaidAction("Assault", _assault, LONG, "model"),
    "crouch": _PaidAction("Crouch", moving.crouch, SHORT),
    "crouch-elsewhere": _PaidAction("Crouch elsewhere in the cube", partial(moving.crouch, shifts=True), SHORT),
    "auxiliary-action": _PaidAction("Auxiliary action", _auxiliary, SHORT),
    "free-advance": _PaidAction("Free advance (command die)", _step, command_dice.ADVANCE, "path"),
    "free-shot": _PaidAction("Free shot (command die)", _free_shot, command_dice.SHOOT, "model"),
    "free-assault": _PaidAction("Free assault (command die)", _assault, command_dice.ASSAULT, "model"),
}


def _pay_and_play(table: Table, id: str, name: str) -> None:
    cost = _PAID[name].cost
    if isinstance(cost, str):
        command_dice.spend(table, table[id].team, cost)
    else:
        table.use_up(id, SHORT_ACTIONS, cost)
    table.append(DONE, _COMMANDED if isinstance(cost, str) else name.removesuffix("-elsewhere"))
    _PAID[name].play(table, id)


ACTIONS: Actions = {
    **{name: partial(_pay_and_play, name=name) for name in _PAID},
    **items.ITEM_ACTIONS,
    abilities.USE_RULE: _use_rule,
}


def offers_to(table: Table, model: Model) -> Iterator[Offer]:
    for name, why_not in _possible(table, model):
        text, _, cost, needs = _PAID[name]
        if isinstance(cost, int) or table.tally(model.team, cost) > 0:
            why_not = why_not or _why_unpaid(table, model, name)
            yield Offer(name, text, model.id, needs, why_not, is_scarce=isinstance(cost, str))
    if not model.off_table and not is_pinned(model):
        yield from items.item_offers(table, model)
        known = abilities.abilities_of(table, model.id)
        own = abilities.ability_offers(table, model.id)
        yield from (offer for offer in own if known[offer.details["rule"]][0].rule.kind != gear.ITEM)


def _possible(table: Table, model: Model) -> Iterator[tuple[str, str]]:
    """The name of each paid action that makes sense now, with any objection other than its cost."""
    if model.off_table or is_pinned(model):
        yield "respawn" if model.off_table else "stand-up", ""
        return
    is_fighting, has_enemy = bool(enemies_beside(table, model.id)), not why_no_enemy(table, model)
    tied = f"{model.id} has an enemy in its cube. ({constants.ACTIONS})" * is_fighting
    yield from (("advance", ""), ("sprint", tied or str(why_too_laden(table.referee, model, "sprint") or "")))
    cannot_fight = str(why_too_laden(table.referee, model, "fight") or "")
    if has_enemy:
        yield "shoot", tied
    if is_fighting:
        yield "assault", cannot_fight
    cannot_crouch = "A stoic model never crouches." * triggers.rules_on(table, model.id).has("never-crouches")
    yield from (("crouch", cannot_crouch), ("crouch-elsewhere", cannot_crouch))
    yield from (("auxiliary-action", ""), ("free-advance", ""))
    if has_enemy:
        yield ("free-assault", cannot_fight) if is_fighting else ("free-shot", "")


def _why_unpaid(table: Table, model: Model, name: str) -> str:
    cost, done = _PAID[name].cost, table.recall(DONE)
    if isinstance(cost, str):
        return "One command die gives an action in each activation. (Game round)" * (_COMMANDED in done)
    # A game saved by 0.1 has "Advance" for "advance".
    if name.removesuffix("-elsewhere") in map(plain, done) and name != "auxiliary-action":
        return f"{model.id} has done that already. ({constants.ACTIONS})"
    return f"{model.id} has too few actions left. ({constants.ACTIONS})" * (model.counters.get(SHORT_ACTIONS, 0) < cost)
