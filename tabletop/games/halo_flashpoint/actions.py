"""What the active model can do: two short actions or one long, and what command dice add."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...rules.places import cube_at
from ...rules.setup.zones import why_cube_full, why_not_deployed
from ...rules.turns import Actions, Kind, Offer, Table, moves
from ...rules.turns.combat import heal, pick_model, why_no_enemy
from ...scene import Model
from ...scene.keywords import keywords_of
from ...scene.names import plain
from . import combat, command_dice, constants, damage, gear, items, scatter
from .combat import enemies_beside
from .cubes import cubemates_of, cubes_apart
from .keywords import LYING, is_pinned, why_too_laden
from .movement import speeds_of

SHORT_ACTIONS, DONE = "short actions", "done this activation"
SHORT, LONG = 1, 2
_COMMANDED, _TREATED = "command die", "treated a wound"


def _grapple(table: Table, id: str) -> None:
    table.unmark(id, constants.GRAPPLE)
    _step(table, id)


def _speed(table: Table, id: str, pace: int) -> float:
    """The cubes that it may move at that pace: 0 to advance, 1 to sprint. This uses up any thruster."""
    if "speed" not in table[id].stats:
        asked = (f"How many cubes does {id} {verb}?" for verb in ("advance", "sprint"))
        table.set_stat(id, "speed", [table.number(table[id].team, text) for text in asked])
    speeds = speeds_of(table.scene, table[id]) or (0, 0)
    table.unmark(id, constants.THRUSTER)
    return speeds[pace]


def _step(table: Table, id: str) -> None:
    _move(table, id, 1, None)


def _advance(table: Table, id: str) -> None:
    _move(table, id, _speed(table, id, 0), None)


def _sprint(table: Table, id: str) -> None:
    table.unmark(id, constants.CAMOUFLAGED)
    _move(table, id, _speed(table, id, 1), "sprint")


def _move(table: Table, id: str, cubes: float, mode: str | None) -> None:
    board, start, route = table.scene.board, table[id].at, moves.ask_path(table, id, cubes, mode)
    is_leaving = cube_at(board, route.to) != cube_at(board, start)
    why_not = why_cube_full(table.referee, replace(table[id], at=route.to))
    table.require(not why_not, why_not)
    if is_leaving:
        combat.draw_assault(table, id)
    if not table.is_on(id) or is_pinned(table[id]) or table[id].at != start:
        return
    moves.follow(table, id, route)
    if mode or "scout" not in keywords_of(table[id]):
        table.unmark(id, constants.CROUCHED)
    items.pick_up(table, id, route.path)
    scatter.fall(table, id, round(max(route.falls, default=0)))
    if is_leaving and table.is_on(id) and not is_pinned(table[id]):
        combat.charge(table, id, may_be_shot=True)


def _shoot(table: Table, id: str) -> None:
    weapon = combat.pick_gun(table, id)
    mode = combat.pick_mode(table, id, weapon)
    if mode == "sniping" or ("long" in keywords_of(weapon) and mode != "blaze-away"):
        has_time = table[id].counters.get(SHORT_ACTIONS, 0) >= SHORT
        table.require(has_time, f"That shot is a long action. ({constants.ACTIONS})")
        table.use_up(id, SHORT_ACTIONS, SHORT)
    combat.shoot(table, id, weapon, mode)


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


def _crouch(table: Table, id: str) -> None:
    table.mark(id, constants.CROUCHED)
    table.say(f"{id} crouches.")
    items.pick_up(table, id, [table[id].at])


def _auxiliary(table: Table, id: str) -> None:
    model, cubemates = table[id], cubemates_of(table.layout, table[id])
    hurt = [each for each in (model, *cubemates) if each.wounds and not table.scene.are_enemies(model, each)]
    if "medic" in keywords_of(model) and hurt and _TREATED not in table.recall(DONE):
        table.append(DONE, _TREATED)
        heal(table, pick_model(table, model.team, f"Whom does {id} treat?", hurt), 1)
    else:
        table.say(f"{id} takes an auxiliary action, whose effect is for the players to apply.")


def _respawn(table: Table, id: str) -> None:
    """Brings the model on at one of its team's respawn markers or, with none, anywhere in its deployment zone."""
    scene, spot = table.scene, moves.ask_spot(table, id, f"Where does {id} come on?")
    model, cube = replace(table[id], at=spot), cube_at(scene.board, spot)
    points = [each for each in scene.markers if each.kind == "respawn" and each.team in (None, model.team)]
    is_near = any(cubes_apart(cube, cube_at(scene.board, each.at)) == 0 for each in points)
    too_far = f"{id} comes on at a respawn marker. (Respawn)" * (not is_near)
    why_not = (too_far or why_cube_full(table.referee, model)) if points else why_not_deployed(table.referee, model)
    table.require(not why_not, why_not)
    table.put(id, spot)
    table.append(DONE, "advance")
    damage.set_shields(table, id, gear.full_shields(scene, model))
    table.say(f"{id} comes onto the board.")
    combat.charge(table, id)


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
    "crouch": _PaidAction("Crouch", _crouch, SHORT),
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
    table.append(DONE, _COMMANDED if isinstance(cost, str) else name)
    _PAID[name].play(table, id)


ACTIONS: Actions = {name: partial(_pay_and_play, name=name) for name in _PAID} | {"grapple": _grapple}


def offers_to(table: Table, model: Model) -> Iterator[Offer]:
    for name, why_not in _possible(table, model):
        text, _, cost, needs = _PAID[name]
        if isinstance(cost, int) or table.tally(model.team, cost) > 0:
            yield Offer(name, text, model.id, needs, why_not or _why_unpaid(table, model, name))
    if not model.off_table and not is_pinned(model):
        if constants.GRAPPLE in model.status:
            yield Offer("grapple", "Grapple", model.id, "path")
        yield from items.item_offers(table, model)


def _possible(table: Table, model: Model) -> Iterator[tuple[str, str]]:
    """The name of each paid action that makes sense now, with any objection other than its cost."""
    if model.off_table or is_pinned(model):
        yield "respawn" if model.off_table else "stand-up", ""
        return
    is_fighting, has_enemy = bool(enemies_beside(table, model.id)), not why_no_enemy(table, model)
    tied = f"{model.id} has an enemy in its cube. ({constants.ACTIONS})" * is_fighting
    yield from (("advance", ""), ("sprint", tied or str(why_too_laden(model, "sprint") or "")))
    cannot_fight = str(why_too_laden(model, "fight") or "")
    if has_enemy:
        yield "shoot", tied
    if is_fighting:
        yield "assault", cannot_fight
    yield "crouch", "A stoic model never crouches." * ("stoic" in keywords_of(model))
    yield from (("auxiliary-action", ""), ("free-advance", ""))
    if has_enemy:
        yield ("free-assault", cannot_fight) if is_fighting else ("free-shot", "")


def _why_unpaid(table: Table, model: Model, name: str) -> str:
    cost, done = _PAID[name].cost, table.recall(DONE)
    if isinstance(cost, str):
        return "One command die gives an action in each activation. (Game round)" * (_COMMANDED in done)
    # A game saved by 0.1 has "Advance" for "advance".
    if name in map(plain, done) and name != "auxiliary-action":
        return f"{model.id} has done that already. ({constants.ACTIONS})"
    return f"{model.id} has too few actions left. ({constants.ACTIONS})" * (model.counters.get(SHORT_ACTIONS, 0) < cost)
