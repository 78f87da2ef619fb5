"""An order's shooting as it is played: at one soldier or at an area, and any shots that follow."""

from dataclasses import replace

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_sheet import template_of
from ...rules.named import Bearing, Party
from ...rules.templates.template import Placement
from ...rules.turns import Table
from ...rules.turns.combat import aim_template, pick_target, pick_weapon, say_whom_it_catches, uses_of, why_used_up
from ...rules.turns.triggers import Use, happens, lapse, rules_on
from ...scene import Model, Piece, Weapon
from ...scene.shapes import Cylinder
from . import constants
from .attacks import SHOT_AT, ranged, shooting
from .keywords import is_area, is_grenade
from .named_rules import NAMED
from .orders import ORDERS, go_down, may_order, take_back_order, use_order
from .psychic_powers import power_named, powers_of
from .psychic_tests import cast, why_not_cast
from .shots import resolve_shot
from .weapons import guns_of, why_no_cover_fire

# How a soldier has just fired, and at whom if it had no choice, for the rules that let it fire again.
_LAST_SHOT = "last shot"
_NO_SHOT, _NEW_ORDER, _NEW_TARGET = "hold fire", "take another order", "pick another target"


def fire(table: Table, id: str, mode: str, at: str | None = None) -> list[str]:
    """Plays a whole order's shooting, or a psychic ability instead. Returns the ids of those that the first shot hit.

    `at` is the only target allowed.
    """
    weapon = _pick_gun(table, id, mode, may_cast=at is None and mode != "cover-fire")
    if power_named(table.referee, weapon):
        cast(table, id, weapon, mode)
        return []
    hit = shoot(table, id, weapon, mode, at, may_change_order=True)
    if hit is not None and table.is_on(id) and (table.is_on(at) if at else table.scene.enemies_of(table[id])):
        earlier = table.recall(_LAST_SHOT)
        table.remember(_LAST_SHOT, [mode, *filter(None, [at])])
        happens(table, "has-fired", Party(table[id], (mode,)))
        table.remember(_LAST_SHOT, earlier)
    return hit or []


def _follow_up(table: Table, id: str, mode: str) -> None:
    at = next(iter(table.recall(_LAST_SHOT)[1:]), None)
    if table.is_on(id) and (table.is_on(at) if at else table.scene.enemies_of(table[id])):
        shoot(table, id, _pick_gun(table, id, mode, may_cast=False), mode, at)


def fire_the_same_way(table: Table, use: Use) -> None:
    _follow_up(table, use.id, table.recall(_LAST_SHOT)[0])


def fire_again(table: Table, use: Use) -> None:
    _follow_up(table, use.id, "fire")


def fire_either_way(table: Table, use: Use) -> None:
    _follow_up(table, use.id, table.pick(table[use.id].team, "With which order?", ["fire", "cover-fire"]))


def join_in(table: Table, use: Use) -> None:
    """Gives a friend of a soldier that has fired a Fire order of its own."""
    (id,) = use.touched
    use_order(table, id, "fire")
    mode, *at = table.recall(_LAST_SHOT)
    if table.is_on(at[0]) if at else table.scene.enemies_of(table[id]):
        fire(table, id, mode, *at)


def _with(table: Table, id: str, weapon: Weapon, mode: str) -> Bearing:
    return NAMED.on(table.referee, table[id], *shooting(mode), weapon=weapon)


def _pick_gun(table: Table, id: str, mode: str, may_cast: bool) -> Weapon:
    model = table[id]

    def why_not(weapon: Weapon) -> str:
        if power_named(table.referee, weapon):
            return why_not_cast(table, id, weapon)
        if mode == "cover-fire" and (reason := why_no_cover_fire(table.referee, model, weapon)):
            return str(reason)
        if (on := _with(table, id, weapon, mode)).has("no-attack"):
            return f"The {weapon.name} is used up." * (not on.waiting("released"))
        if on.has("cannot-shoot"):
            return f"{id} cannot shoot for now."
        return why_used_up(model, weapon, 1) if is_grenade(weapon) else ""

    powers = powers_of(table.referee, model) if may_cast else ()
    return pick_weapon(table, id, [*guns_of(table.referee, model), *powers], why_not)


def shoot(
    table: Table, id: str, weapon: Weapon, mode: str, at: str | None, may_change_order: bool = False
) -> list[str] | None:
    """Uses one weapon once. Returns the ids of those that it hit, or None if it made no attack."""
    on = _with(table, id, weapon, mode)
    if on.has("no-attack"):
        happens(table, "released", on.party)
        return None
    if is_grenade(weapon):
        table.count(id, uses_of(weapon))
    if mode == "cover-fire" or is_area(weapon):
        hit = _shoot_area(table, id, weapon, mode)
    elif target := _settled_target(table, id, weapon, mode, at, may_change_order):
        happens(table, "attacking", on.party, Party(table[target], SHOT_AT))
        hit = [target] * resolve_shot(table, id, target, weapon, mode)
    else:
        return None
    lapse(table, "attack")
    return hit


def _settled_target(
    table: Table, id: str, weapon: Weapon, mode: str, at: str | None, may_change_order: bool
) -> str | None:
    """The soldier that is shot at, once any that is picked has had its chance to step away."""

    def attack_on(enemy: Model) -> Attack:
        return ranged(table.referee, table[id], enemy, weapon, mode)

    if at:
        forbidden = attack_on(table[at]).forbidden
        table.require(not forbidden, " ".join(map(str, forbidden)))
    while at or table.scene.enemies_of(table[id]):
        target = at or pick_target(table, id, ranged, weapon, mode)
        has_stepped = happens(table, "targeted", Party(table[target], SHOT_AT))
        if not has_stepped or (table.is_on(target) and not attack_on(table[target]).forbidden):
            return target
        table.say(f"{target} can no longer be shot at.")
        has_other = not at and any(not attack_on(each).forbidden for each in table.scene.enemies_of(table[id]))
        is_free = may_change_order and not at and mode in ("fire", "focus-fire") and table[id].team == table.game.turn
        answer = table.pick(
            table[id].team, f"What does {id} do?", [*[_NEW_TARGET] * has_other, *[_NEW_ORDER] * is_free, _NO_SHOT]
        )
        if answer == _NEW_ORDER:
            take_back_order(table, id)
        if answer != _NEW_TARGET:
            break
    return None


def _template_for(on: Bearing) -> str:
    if on.has("lays-smoke"):
        return "smoke-grenade"
    if is_grenade(on.weapon):
        return "grenade"
    return "line-gun" if on.has("sweeps-a-line") else "area-weapon" if is_area(on.weapon) else "cover-fire"


def _shoot_area(table: Table, id: str, weapon: Weapon, mode: str) -> list[str]:
    on = _with(table, id, weapon, mode)
    placement = aim_template(table, id, _template_for(on), weapon)
    if on.has("lays-smoke"):
        _lay_smoke(table, placement)
        return []
    if [use for each in placement.caught for use in happens(table, "targeted", Party(table[each.model], SHOT_AT))]:
        placement = template_of(table.referee, placement.template, table[id], weapon, placement.aim)
    say_whom_it_catches(table, weapon, placement)
    unseen = ["unseen"] * (is_grenade(weapon) and placement.line is None)
    if placement.caught:
        happens(table, "attacking", on.party)
    hit = []
    for caught in placement.caught:
        at, effects = caught.model, [*caught.effects, *unseen]
        if table.is_on(id) and table.is_on(at) and resolve_shot(table, id, at, weapon, mode, effects):
            hit.append(at)
            is_unordered = table.is_on(at) and table.game.phase == ORDERS and may_order(table, at, "down")
            if is_unordered and not rules_on(table, at).has("stays-up"):
                go_down(table, at)
    return hit


def _lay_smoke(table: Table, placement: Placement) -> None:
    assert not isinstance(placement.aim, str)
    smoke = Piece("smoke", Cylinder(2 * constants.AREA_RADIUS, constants.SMOKE_HEIGHT), traits=("smoke",))
    table.add_piece(replace(smoke, at=placement.aim), until=f"round {table.game.round + 1} ends")
    table.say(f"{placement.shooter} lays smoke, for this turn and the next.")
