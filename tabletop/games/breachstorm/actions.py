"""Activating a unit, and what it can spend its tokens on."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...rules.named import Party
from ...rules.turns import Actions, Offer, Table, abilities, moves, pushes, triggers
from ...rules.turns.activations import ACTIVATED, begin_activation, end_activation
from ...rules.turns.combat import pick_model, why_no_enemy
from ...scene import Model
from ...scene.keywords import keyword_for
from . import constants
from .combat import buys, make_attack
from .keywords import ACTION_TOKENS, ASSETS, FURY, ORDER_TOKENS, USED, is_melee, is_officer
from .movement import slowed
from .named_rules import ENHANCEMENT, TERRAIN_STATES, terrain_touched
from .objectives import objective

# For a profile that does not give its own, as the keywords "actions 2", "command 1" and "orders 2".
_OF_INFANTRY, _OF_OFFICERS = {"actions": 1, "command": 1, "orders": 0}, {"actions": 2, "command": 0, "orders": 2}


def rating_of(table: Table, id: str, name: str) -> int:
    """The unit's "actions", "command" or "orders"."""
    return triggers.rules_on(table, id).count(name, (_OF_OFFICERS if is_officer(table[id]) else _OF_INFANTRY)[name])


def activate(table: Table, id: str, is_commanded: bool = False) -> None:
    begin_activation(table, id)
    has_bonus = is_commanded or _command_imperative(table, table[id])
    table.count(id, ACTION_TOKENS, rating_of(table, id, "actions") + bool(has_bonus) * rating_of(table, id, "command"))
    if is_officer(table[id]):
        table.count(id, ORDER_TOKENS, rating_of(table, id, "orders"))
    triggers.happens(table, "activates", id)


def _command_imperative(table: Table, unit: Model) -> bool:
    return not is_officer(unit) and buys(table, unit.team, "Command Imperative")


def deactivate(table: Table, id: str) -> None:
    table.unmark(id, "suppression")
    end_activation(table, id)
    if not table.game.active:
        triggers.lapse(table, "activation")
        table.update(turn="")


def offers_to(table: Table, model: Model) -> Iterator[Offer]:
    id, on = model.id, triggers.rules_on(table, model.id)

    def why_not(token: str, once: str = "") -> str:
        if once and f"{id}: {once}" in table.recall(USED):
            return f"{id} has done that this round. (4.3 Abilities)"
        return f"{id} has no {token} left. (4.3A Paying for Abilities)" * (model.counters.get(token, 0) <= 0)

    yield Offer("move", "Move", id, "path", why_not(ACTION_TOKENS))
    if not why_no_enemy(table, model):
        yield Offer("attack", "Attack", id, "model", why_not(ACTION_TOKENS))
    for name in filter(on.has, ("assault", "storm")):
        yield Offer(name, name.title(), id, "path", why_not(ACTION_TOKENS, name))
    yield from _fury_offers(table, model, why_not(FURY, "assault"))
    yield Offer("interact", "Interact", id, why_not=why_not(ACTION_TOKENS, "interact"))
    if is_officer(model):
        if _commandable(table, model):
            yield Offer("command", "Command", id, "choice", why_not(ORDER_TOKENS))
        yield Offer("call-in-support", "Call in support", id, why_not=why_not(ORDER_TOKENS, "support"))
    yield from _ability_offers(table, model)
    if table.tally(model.team, ASSETS) > 0 and f"{id}: rush" not in table.recall(USED):
        yield Offer("adrenaline-rush", "Adrenaline rush (1 asset point)", id, "place", is_scarce=True)
    yield Offer("end-activation", "End activation", id)


def _fury_offers(table: Table, unit: Model, why_no_assault: str) -> Iterator[Offer]:
    if unit.counters.get(FURY, 0) > 0:
        if any(map(is_melee, unit.weapons)) and not why_no_enemy(table, unit):
            yield Offer("furious-attack", "Attack with fury", unit.id)
        if triggers.rules_on(table, unit.id).has("assault"):
            yield Offer("furious-assault", "Assault with fury", unit.id, why_not=why_no_assault)


def _ability_offers(table: Table, unit: Model) -> Iterator[Offer]:
    known = abilities.abilities_of(table, unit.id)
    for offer in abilities.ability_offers(table, unit.id):
        effect = known[offer.details["rule"]][0].effect
        is_short = not effect.pay and unit.counters.get(ACTION_TOKENS, 0) < effect.price
        yield replace(offer, why_not=f"{unit.id} has too few action tokens.") if is_short else offer
    for rule in (each for each in triggers.rules_on(table, unit.id).rules if each.kind == ENHANCEMENT):
        verb = "Deactivate" if keyword_for(rule.name) in unit.status else "Activate"
        yield Offer("enhancement", f"{verb} {rule.name}", unit.id, details={"name": keyword_for(rule.name)})


def _declare(table: Table, id: str, kind: str, token: str = ACTION_TOKENS, once: str = "", cost: int = 1) -> bool:
    """Pays for an ability, and plays any interrupts. Returns whether it goes ahead."""
    table.use_up(id, token, cost)
    if _is_canceled(table, id, kind):
        table.say(f"{id}'s ability is canceled.")
        return False
    if once:
        table.append(USED, f"{id}: {once}")
    return table.is_on(id)


def _is_canceled(table: Table, id: str, kind: str) -> bool:
    return id in triggers.granted(triggers.happens(table, "declares", Party(table[id], (kind,))), "canceled")


def walk(table: Table, id: str, inches: float) -> None:
    moves.follow(table, id, moves.ask_path(table, id, slowed(triggers.rules_on(table, id), inches)))
    triggers.happens(table, "moved", id)


def _move(table: Table, id: str) -> None:
    if _declare(table, id, "move"):
        walk(table, id, triggers.stat_now(table, id, "move"))


def _attack(table: Table, id: str, token: str = ACTION_TOKENS) -> None:
    if _declare(table, id, "attack", token):
        make_attack(table, id, melee=token == FURY or None)


def _move_and_attack(table: Table, id: str, name: str, token: str = ACTION_TOKENS) -> None:
    if _declare(table, id, "move", token, name):
        walk(table, id, constants.SHORT_MOVE)
        can_attack = table.is_on(id) and not why_no_enemy(table, table[id])
        if can_attack and table.confirm(table[id].team, f"Does {id} attack?", True):
            make_attack(table, id, melee=name == "assault")


def _interact(table: Table, id: str) -> None:
    if _declare(table, id, "interact", once="interact"):
        table.say(f"{id} interacts.")
        if not objective(table).interact(id):
            _mark_terrain(table, id)
        triggers.happens(table, "interacts", id)


def _mark_terrain(table: Table, id: str) -> None:
    """Gives a template that the unit touches any state that the player's objective card calls for."""
    for piece in terrain_touched(table.scene, table[id]):
        states = [each for each in TERRAIN_STATES if piece.id not in table.recall(f"{each} terrain")]
        if (state := table.pick(table[id].team, f"What state does {piece.id} gain?", ["none", *states])) != "none":
            table.append(f"{state} terrain", piece.id)
            table.say(f"{piece.id} is {state}.")


def _use_rule(table: Table, id: str, rule: str) -> None:
    uses, cost = abilities.declare(table, id, rule)
    if _declare(table, id, "ability", cost=cost):
        triggers.carry_out(table, uses)


def _switch_enhancement(table: Table, id: str, name: str) -> None:
    was_active = name in table[id].status
    (table.unmark if was_active else table.mark)(id, name)
    table.say(f"{id}'s {name} is {'inactive' if was_active else 'active'}.")


def _commandable(table: Table, officer: Model) -> list[Model]:
    return [each for each in table.models_of(officer.team) if not is_officer(each) and ACTIVATED not in each.status]


def _command(table: Table, id: str) -> None:
    radius = table.stat(id, "command_radius")

    def why_not(unit: Model) -> str:
        is_far = not table.are_within(table[id], unit, radius)
        return f'{unit.id} is not within {radius:g}" of {id}. ({constants.COMMAND})' * is_far

    unit = pick_model(table, table[id].team, f"Whom does {id} command?", _commandable(table, table[id]), why_not)
    if _declare(table, id, "order", ORDER_TOKENS) and table.is_on(unit):
        activate(table, unit, is_commanded=True)


def _call_in_support(table: Table, id: str) -> None:
    if _declare(table, id, "order", ORDER_TOKENS, "support"):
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
    "furious-attack": partial(_attack, token=FURY),
    "furious-assault": partial(_move_and_attack, name="assault", token=FURY),
    "interact": _interact,
    "command": _command,
    "call-in-support": _call_in_support,
    "adrenaline-rush": _rush,
    "enhancement": _switch_enhancement,
    abilities.USE_RULE: _use_rule,
    "end-activation": deactivate,
}
