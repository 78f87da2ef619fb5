"""Activating a unit, and what it can spend its tokens on."""

from collections.abc import Iterator

from ...geometry.tolerances import AT_LIMIT
from ...rules.keywords import keywords_of
from ...rules.turns import moves, pushes
from ...rules.turns.combat import pick_model, why_no_enemy
from ...rules.turns.table import Table
from ...rules.turns.turn_rules import Choice, choice_for
from ...scene.model import Model
from . import constants
from .combat import ASSETS, USED, buys, make_attack

ACTIONS, ORDERS, ACTIVATED = "action tokens", "order tokens", "activated"
# For a profile that does not give its own, as the keywords "actions 2", "command 1" and "orders 2".
_USUAL = {"actions": (1, 2), "command": (1, 0), "orders": (0, 2)}


def is_officer(model: Model) -> bool:
    return "officer" in keywords_of(model) or "command_radius" in model.stats


def _rating(model: Model, name: str) -> int:
    return keywords_of(model)[name] if name in keywords_of(model) else _USUAL[name][is_officer(model)]


def activate(table: Table, id: str, is_commanded: bool = False) -> None:
    model = table[id]
    table.update(active=(*table.game.active, id))
    table.mark(id, ACTIVATED)
    table.say(f"{id} activates.")
    has_bonus = is_commanded or (not is_officer(model) and buys(table, model.team, "Command Imperative"))
    table.count(id, ACTIONS, _rating(model, "actions") + has_bonus * _rating(model, "command"))
    if is_officer(model):
        table.count(id, ORDERS, _rating(model, "orders"))


def deactivate(table: Table, id: str) -> None:
    table.unmark(id, "suppression")
    table.update(active=table.game.active[:-1])
    table.say(f"{id}'s activation ends.")
    if not table.game.active:
        table.update(turn="")


def choices_of(table: Table, model: Model) -> Iterator[Choice]:
    keywords = keywords_of(model)

    def why_not(token: str, once: str = "") -> str:
        if once and f"{model.id}: {once}" in table.recall(USED):
            return f"{model.id} has done that this round. (4.3 Abilities)"
        return f"{model.id} has no {token} left. (4.3A Paying for Abilities)" * (model.counters.get(token, 0) <= 0)

    yield choice_for(model, "Move", _move, "path", why_not(ACTIONS))
    if not why_no_enemy(table, model):
        yield choice_for(model, "Attack", _attack, "model", why_not(ACTIONS))
    for name in ("assault", "storm"):
        if name in keywords:
            yield choice_for(model, name.title(), _move_and_attack, "path", why_not(ACTIONS, name), name=name)
    yield choice_for(model, "Interact", _interact, why_not=why_not(ACTIONS, "interact"))
    if is_officer(model):
        if _commandable(table, model):
            yield choice_for(model, "Command", _command, "option", why_not(ORDERS))
        yield choice_for(model, "Call in support", _call_in_support, why_not=why_not(ORDERS, "support"))
    if table.tally(model.team, ASSETS) > 0 and f"{model.id}: rush" not in table.recall(USED):
        yield choice_for(model, "Adrenaline rush (1 asset point)", _rush, "place")
    yield choice_for(model, "End activation", deactivate)


def _pay(table: Table, id: str, token: str, once: str = "") -> None:
    table.set_counter(id, token, max(table[id].counters.get(token, 0) - 1, 0))
    if once:
        table.append(USED, f"{id}: {once}")


def _walk(table: Table, id: str, inches: float) -> None:
    moves.follow(table, id, moves.ask_path(table, id, constants.slowed(table[id], inches)))


def _move(table: Table, id: str) -> None:
    _pay(table, id, ACTIONS)
    _walk(table, id, table.stat(id, "move"))


def _attack(table: Table, id: str) -> None:
    _pay(table, id, ACTIONS)
    make_attack(table, id)


def _move_and_attack(table: Table, id: str, name: str) -> None:
    _pay(table, id, ACTIONS, name)
    _walk(table, id, constants.SHORT_MOVE)
    if not why_no_enemy(table, table[id]) and table.confirm(table[id].team, f"Does {id} attack?", True):
        make_attack(table, id, melee=name == "assault")


def _interact(table: Table, id: str) -> None:
    _pay(table, id, ACTIONS, "interact")
    table.say(f"{id} interacts. The objective card says what comes of it.")


def _commandable(table: Table, officer: Model) -> list[Model]:
    return [each for each in table.models_of(officer.team) if not is_officer(each) and ACTIVATED not in each.status]


def _command(table: Table, id: str) -> None:
    radius, distance = table.stat(id, "command_radius"), table.distance

    def why_not(unit: Model) -> str:
        is_far = distance(table[id], unit) > radius + AT_LIMIT
        return f'{unit.id} is not within {radius:g}" of {id}. ({constants.COMMAND})' * is_far

    unit = pick_model(table, table[id].team, f"Whom does {id} command?", _commandable(table, table[id]), why_not)
    _pay(table, id, ORDERS)
    activate(table, unit, is_commanded=True)


def _call_in_support(table: Table, id: str) -> None:
    _pay(table, id, ORDERS, "support")
    table.add_tally(table[id].team, ASSETS)
    table.say(f"{table[id].team} gains an asset point.")


def _rush(table: Table, id: str) -> None:
    table.add_tally(table[id].team, ASSETS, -1)
    table.append(USED, f"{id}: rush")
    pushes.push_freely(table, id, table[id].team, constants.PUSH_INCHES)
