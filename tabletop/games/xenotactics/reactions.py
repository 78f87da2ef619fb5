"""Declaring reactions to an action."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ...geometry import AT_LIMIT
from ...rules.movement.route import Route
from ...rules.movement.routes import mover_for
from ...rules.profiles import is_melee
from ...rules.turns import Table, triggers
from ...rules.turns.combat import pick_model, pick_weapon
from ...scene import Model, Weapon
from .attacks import reaction_weapons, struck_by, weapons_held
from .constants import is_first
from .keywords import SHOT_BACK, WATCHERS, is_lying
from .moving import can_leap
from .named_rules import rules_on
from .survey import reaction_poll

MOST_IN_FIRST_EDITION = 3
ATTACK, NONE, MOVE, ATTACK_AND_MOVE = "attack", "none", "move", "attack and move"
LEAP, CHARGE, REFLECT, REGENERATE, GIVE = "leap", "charge", "reflect", "regenerate", "give it to another"
_WATCH = {True: "spot", False: "steal initiative"}


class Reaction(NamedTuple):
    kind: str
    weapon: Weapon | None = None


Reactions = Mapping[str, Reaction]
# The id of the active model's target, and its weapon.
Aim = tuple[str, Weapon]


def able_to_react(table: Table, id: str) -> list[str]:
    poll = reaction_poll(table.layout, table[id], "", has_arcs=not is_first(table.scene))
    return [answer.model for answer in poll.answers if answer.yes]


def declare_reactions(
    table: Table, id: str, deed: str, aim: Aim | None = None, unaware: Collection[str] = ()
) -> dict[str, Reaction]:
    """Asks how each enemy that can will react. `deed` is what the active model has declared, such as "moves"."""
    able, declared = [each for each in able_to_react(table, id) if each not in unaware], dict[str, Reaction]()
    for enemy in able:
        if enemy in declared or (is_first(table.scene) and len(declared) == MOST_IN_FIRST_EDITION):
            continue
        team, others = table[enemy].team, _of_one_mind(table, table[enemy], declared)
        kinds = [*_kinds(table, table[enemy], table[id], aim), *[GIVE] * bool(others)]
        kind = table.pick(team, f"{id} {deed}. How does {enemy} react?", kinds)
        if kind == GIVE:
            enemy = pick_model(table, team, f"To whom does {enemy} give its reaction?", others)
            kinds = _kinds(table, table[enemy], table[id], aim, sees=enemy in able)
            kind = table.pick(team, f"{id} {deed}. How does {enemy} react?", kinds)
        if kind != NONE:
            declared[enemy] = _declare(table, table[enemy], table[id], kind)
    return declared


def _of_one_mind(table: Table, model: Model, declared: Reactions) -> list[Model]:
    """The models to which this one could give its reaction."""

    def shares(each: Model) -> bool:
        return not is_lying(each) and rules_on(table.referee, each).has("shares-reactions")

    friends = table.scene.friends_of(model) if shares(model) else ()
    return [each for each in friends if each.id not in declared and shares(each)]


def _kinds(table: Table, enemy: Model, active: Model, aim: Aim | None, sees: bool = True) -> list[str]:
    if is_lying(enemy):
        return [REGENERATE, NONE]
    shot_with = aim[1] if aim and aim[0] == enemy.id else None
    on = rules_on(table.referee, enemy, *[struck_by(shot_with)] if shot_with else ())
    may_attack = sees and not (on.has("one-attack-reaction") and enemy.id in table.recall(SHOT_BACK))
    possible = {
        ATTACK: may_attack and _weapons(table, enemy, active, ATTACK),
        NONE: True,
        MOVE: True,
        _WATCH[is_first(table.scene)]: True,
        ATTACK_AND_MOVE: may_attack and _weapons(table, enemy, active, ATTACK_AND_MOVE),
        LEAP: can_leap(table, enemy.id),
        CHARGE: shot_with and is_first(table.scene) and blades_of(table, enemy) and charge_route(table, enemy, active),
        REFLECT: shot_with and on.has("reflects"),
    }
    return [kind for kind, is_possible in possible.items() if is_possible]


def _weapons(table: Table, enemy: Model, active: Model, kind: str) -> list[Weapon]:
    if kind == CHARGE:
        return blades_of(table, enemy)
    weapons = reaction_weapons(table.referee, enemy, active) if kind in (ATTACK, ATTACK_AND_MOVE) else []
    return [each for each in weapons if kind == ATTACK or is_light(table, enemy, each, "reacting")]


def _declare(table: Table, enemy: Model, active: Model, kind: str) -> Reaction:
    weapons = _weapons(table, enemy, active, kind)
    reaction = Reaction(kind, pick_weapon(table, enemy.id, weapons) if weapons else None)
    table.say(f"{enemy.id} reacts: {kind}.")
    if weapons or kind in _WATCH.values():
        table.append(SHOT_BACK if weapons else WATCHERS, enemy.id)
    return reaction


def is_light(table: Table, model: Model, weapon: Weapon, *when: str) -> bool:
    return rules_on(table.referee, model, *when, weapon=weapon).has("moves-and-attacks")


def blades_of(table: Table, model: Model) -> list[Weapon]:
    return [] if is_lying(model) else [*filter(is_melee, weapons_held(table.referee, model))]


def reaction_move(table: Table, id: str) -> float:
    on = triggers.rules_on(table, id)
    return on.value("reaction-move", triggers.stat_now(table, id, "move") * on.value("reaction-moves", 1))


def charge_route(table: Table, model: Model, shooter: Model) -> Route | None:
    """The way by which the model could get into contact with the shooter as its reaction, if there is one."""
    on = rules_on(table.referee, model)
    inches = max(on.value("reaction-move", on.stat("move") or 0), on.value("leap"))
    if not table.are_within(model, shooter, inches):
        return None
    route = mover_for(table.referee, model).route_to_enemy(shooter, inches)
    return route if route.cost is not None and route.cost <= inches + AT_LIMIT else None
