"""What the active model can do: two short actions or one long, and what command dice add."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ...rules.keywords import keywords_of
from ...rules.places import cube_at
from ...rules.setup.zones import why_cube_full, why_not_deployed
from ...rules.turns import moves
from ...rules.turns.combat import heal, pick_model, why_no_enemy
from ...rules.turns.questions import Kind
from ...rules.turns.table import Table
from ...rules.turns.turn_rules import Choice, choice_for
from ...scene.model import Model
from . import combat, command_dice, constants, damage, gear, items, scatter
from .combat import enemies_beside
from .constants import is_pinned
from .cubes import company_of, cubes_apart

ACTIONS, DONE = "short actions", "done this activation"
SHORT, LONG = 1, 2
_COMMANDED = "command die"


def choices_of(table: Table, model: Model) -> Iterator[Choice]:
    def action(label: str, play: Callable[..., None], cost: int, needs: Kind | None = None, bar: str = "") -> Choice:
        why_not = bar or _why_unpaid(table, model, label, cost)
        return choice_for(model, label, _paid, needs, why_not, deed=play, name=label, cost=cost)

    if model.off_table:
        yield action("Respawn", _respawn, SHORT, "place")
        return
    if is_pinned(model):
        yield action("Stand up", _stand_up, SHORT)
        return
    is_fighting = bool(enemies_beside(table, model.id))
    tied = f"{model.id} has an enemy in its cube. ({constants.ACTIONS})" * is_fighting
    yield action("Advance", _advance, SHORT, "path")
    yield action("Sprint", _sprint, LONG, "path", tied)
    if not why_no_enemy(table, model):
        yield action("Shoot", _shoot, SHORT, "model", tied)
    if is_fighting:
        yield action("Assault", _assault, LONG, "model")
    yield action("Crouch", _crouch, SHORT, bar="A stoic model never crouches." * ("stoic" in keywords_of(model)))
    yield action("Auxiliary action", _auxiliary, SHORT)
    yield from _free_actions(table, model, is_fighting)
    yield from items.item_choices(table, model)


def _why_unpaid(table: Table, model: Model, name: str, cost: int) -> str:
    if name in table.recall(DONE) and name != "Auxiliary action":
        return f"{model.id} has done that already. ({constants.ACTIONS})"
    return f"{model.id} has too few actions left. ({constants.ACTIONS})" * (model.counters.get(ACTIONS, 0) < cost)


def _pay(table: Table, id: str, cost: int) -> None:
    table.set_counter(id, ACTIONS, max(table[id].counters.get(ACTIONS, 0) - cost, 0))


def _paid(table: Table, id: str, deed: Callable[[Table, str], None], name: str, cost: int) -> None:
    _pay(table, id, cost)
    table.append(DONE, name)
    deed(table, id)


def _free_actions(table: Table, model: Model, is_fighting: bool) -> Iterator[Choice]:
    free: list[tuple[str, str, Callable[[Table, str], None], Kind, bool]] = [
        (command_dice.ADVANCE, "Free advance", _step, "path", True),
        (command_dice.SHOOT, "Free shot", _free_shot, "model", not is_fighting and not why_no_enemy(table, model)),
        (command_dice.ASSAULT, "Free assault", _assault, "model", is_fighting),
    ]
    why_not = "One command die gives an action in each activation. (Game round)" * (_COMMANDED in table.recall(DONE))
    for result, label, deed, needs, is_possible in free:
        if is_possible and table.tally(model.team, result) > 0:
            yield choice_for(model, f"{label} (command die)", _commanded, needs, why_not, deed=deed, result=result)
    if constants.GRAPPLE in model.status:
        yield choice_for(model, "Grapple", _grapple, "path")


def _commanded(table: Table, id: str, deed: Callable[[Table, str], None], result: str) -> None:
    command_dice.spend(table, table[id].team, result)
    table.append(DONE, _COMMANDED)
    deed(table, id)


def _grapple(table: Table, id: str) -> None:
    table.unmark(id, constants.GRAPPLE)
    _step(table, id)


def _speed(table: Table, id: str, pace: int) -> float:
    if "speed" not in table[id].stats:
        asked = (f"How many cubes does {id} {verb}?" for verb in ("advance", "sprint"))
        table.set_stat(id, "speed", [table.number(table[id].team, text) for text in asked])
    boost = constants.THRUSTER in table[id].status
    table.unmark(id, constants.THRUSTER)
    return table[id].stats["speed"][pace] + boost


def _step(table: Table, id: str) -> None:
    _move(table, id, 1, None)


def _advance(table: Table, id: str) -> None:
    _move(table, id, _speed(table, id, 0), None)


def _sprint(table: Table, id: str) -> None:
    table.unmark(id, constants.CAMOUFLAGED)
    _move(table, id, _speed(table, id, 1), "sprint")


def _move(table: Table, id: str, cubes: float, mode: str | None) -> None:
    board, start, path = table.scene.board, table[id].at, moves.ask_path(table, id, cubes, mode)
    is_leaving = cube_at(board, path.points[-1]) != cube_at(board, start)
    why_not = why_cube_full(table.referee, replace(table[id], at=path.points[-1]))
    table.require(not why_not, why_not)
    if is_leaving:
        combat.draw_assault(table, id)
    if not table.is_on(id) or is_pinned(table[id]) or table[id].at != start:
        return
    moves.follow(table, id, path)
    if mode or "scout" not in keywords_of(table[id]):
        table.unmark(id, constants.CROUCHED)
    items.pick_up(table, id, path.points)
    scatter.fall(table, id, round(max(path.falls, default=0)))
    if is_leaving and table.is_on(id) and not is_pinned(table[id]):
        combat.charge(table, id, may_be_shot=True)


def _shoot(table: Table, id: str) -> None:
    weapon = combat.pick_gun(table, id)
    mode = combat.pick_mode(table, id, weapon)
    if mode == "sniping" or ("long" in keywords_of(weapon) and mode != "blaze-away"):
        table.require(table[id].counters.get(ACTIONS, 0) >= SHORT, f"That shot is a long action. ({constants.ACTIONS})")
        _pay(table, id, SHORT)
    combat.shoot(table, id, weapon, mode)


def _free_shot(table: Table, id: str) -> None:
    weapon = combat.pick_gun(table, id)
    combat.shoot(table, id, weapon, combat.pick_mode(table, id, weapon))


def _assault(table: Table, id: str) -> None:
    combat.assault(table, id, "assault")


def _stand_up(table: Table, id: str) -> None:
    combat.draw_assault(table, id)
    table.unmark(id, *constants.LYING)
    if table.is_on(id):
        table.say(f"{id} stands up.")


def _crouch(table: Table, id: str) -> None:
    table.mark(id, constants.CROUCHED)
    table.say(f"{id} crouches.")
    items.pick_up(table, id, [table[id].at])


def _auxiliary(table: Table, id: str) -> None:
    model, company = table[id], company_of(table.layout, table[id])
    hurt = [each for each in (model, *company) if each.wounds and not table.scene.are_enemies(model, each)]
    if "medic" in keywords_of(model) and hurt:
        heal(table, pick_model(table, model.team, f"Whom does {id} treat?", hurt), 1)
    else:
        table.say(f"{id} takes an auxiliary action, whose effect is for the players to apply.")


def _respawn(table: Table, id: str) -> None:
    """At one of its team's respawn markers, or with none anywhere in its deployment zone."""
    scene, spot = table.scene, moves.ask_spot(table, id, f"Where does {id} come on?")
    model, cube = replace(table[id], at=spot), cube_at(scene.board, spot)
    points = [each for each in scene.markers if each.kind == "respawn" and each.team in (None, model.team)]
    is_near = any(cubes_apart(cube, cube_at(scene.board, each.at)) == 0 for each in points)
    why_not = (
        f"{id} comes on at a respawn marker. (Respawn)" * (not is_near)
        if points
        else why_not_deployed(table.referee, model)
    )
    table.require(not why_not, why_not)
    table.put(id, spot)
    table.append(DONE, "Advance")
    damage.set_shields(table, id, gear.full_shields(scene, model))
    table.say(f"{id} comes onto the board.")
    combat.charge(table, id)
