"""Activating a unit, and what it can spend its tokens on."""

from collections.abc import Iterator
from functools import partial

from ...rules.turns import Actions, Offer, Table, moves, pushes
from ...rules.turns.activations import ACTIVATED, begin_activation, end_activation
from ...rules.turns.combat import pick_model, why_no_enemy
from ...scene import Model
from ...scene.keywords import keywords_of
from . import constants
from .combat import ASSETS, USED, buys, make_attack
from .keywords import is_officer, rating_of
from .movement import slowed

ACTION_TOKENS, ORDER_TOKENS = "action tokens", "order tokens"


def activate(table: Table, id: str, is_commanded: bool = False) -> None:
    model = table[id]
    begin_activation(table, id)
    has_bonus = is_commanded or (not is_officer(model) and buys(table, model.team, "Command Imperative"))
    table.count(id, ACTION_TOKENS, rating_of(model, "actions") + has_bonus * rating_of(model, "command"))
    if is_officer(model):
        table.count(id, ORDER_TOKENS, rating_of(model, "orders"))


def deactivate(table: Table, id: str) -> None:
    table.unmark(id, "suppression")
    end_activation(table, id)
    if not table.game.active:
        table.update(turn="")


def offers_to(table: Table, model: Model) -> Iterator[Offer]:
    id, keywords = model.id, keywords_of(model)

    def why_not(token: str, once: str = "") -> str:
        if once and f"{id}: {once}" in table.recall(USED):
            return f"{id} has done that this round. (4.3 Abilities)"
        return f"{id} has no {token} left. (4.3A Paying for Abilities)" * (model.counters.get(token, 0) <= 0)

    yield Offer("move", "Move", id, "path", why_not(ACTION_TOKENS))
    if not why_no_enemy(table, model):
        yield Offer("attack", "Attack", id, "model", why_not(ACTION_TOKENS))
    for name in ("assault", "storm"):
        if name in keywords:
            yield Offer(name, name.title(), id, "path", why_not(ACTION_TOKENS, name))
    yield Offer("interact", "Interact", id, why_not=why_not(ACTION_TOKENS, "interact"))
    if is_officer(model):
        if _commandable(table, model):
            yield Offer("command", "Command", id, "choice", why_not(ORDER_TOKENS))
        yield Offer("call-in-support", "Call in support", id, why_not=why_not(ORDER_TOKENS, "support"))
    if table.tally(model.team, ASSETS) > 0 and f"{id}: rush" not in table.recall(USED):
        yield Offer("adrenaline-rush", "Adrenaline rush (1 asset point)", id, "place")
    yield Offer("end-activation", "End activation", id)


def _pay(table: Table, id: str, token: str, once: str = "") -> None:
    table.use_up(id, token)
    if once:
        table.append(USED, f"{id}: {once}")


def _walk(table: Table, id: str, inches: float) -> None:
    moves.follow(table, id, moves.ask_path(table, id, slowed(table[id], inches)))


def _move(table: Table, id: str) -> None:
    _pay(table, id, ACTION_TOKENS)
    _walk(table, id, table.stat(id, "move"))


def _attack(table: Table, id: str) -> None:
    _pay(table, id, ACTION_TOKENS)
    make_attack(table, id)


def _move_and_attack(table: Table, id: str, name: str) -> None:
    _pay(table, id, ACTION_TOKENS, name)
    _walk(table, id, constants.SHORT_MOVE)
    if not why_no_enemy(table, table[id]) and table.confirm(table[id].team, f"Does {id} attack?", True):
        make_attack(table, id, melee=name == "assault")


def _interact(table: Table, id: str) -> None:
    _pay(table, id, ACTION_TOKENS, "interact")
    table.say(f"{id} interacts. The objective card says what comes of it.")


def _commandable(table: Table, officer: Model) -> list[Model]:
    return [each for each in table.models_of(officer.team) if not is_officer(each) and ACTIVATED not in each.status]


def _command(table: Table, id: str) -> None:
    radius = table.stat(id, "command_radius")

    def why_not(unit: Model) -> str:
        is_far = not table.are_within(table[id], unit, radius)
        return f'{unit.id} is not within {radius:g}" of {id}. ({constants.COMMAND})' * is_far

    unit = pick_model(table, table[id].team, f"Whom does {id} command?", _commandable(table, table[id]), why_not)
    _pay(table, id, ORDER_TOKENS)
    activate(table, unit, is_commanded=True)


def _call_in_support(table: Table, id: str) -> None:
    _pay(table, id, ORDER_TOKENS, "support")
    table.add_tally(table[id].team, ASSETS)
    table.say(f"{table[id].team} gains an asset point.")


def _rush(table: Table, id: str) -> None:
    table.add_tally(table[id].team, ASSETS, -1)
    table.append(USED, f"{id}: rush")
    pushes.push_freely(table, id, table[id].team, constants.PUSH_INCHES)


ACTIONS: Actions = {
    "move": _move,
    "attack": _attack,
    "assault": partial(_move_and_attack, name="assault"),
    "storm": partial(_move_and_attack, name="storm"),
    "interact": _interact,
    "command": _command,
    "call-in-support": _call_in_support,
    "adrenaline-rush": _rush,
    "end-activation": deactivate,
}
