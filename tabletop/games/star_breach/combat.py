"""Ranged attacks as they are played, at one soldier or at an area."""

from dataclasses import replace

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_sheet import guns_of
from ...rules.keywords import keywords_of
from ...rules.templates.template import Placement
from ...rules.turns import Table
from ...rules.turns.combat import aim_template, pick_target, pick_weapon, say_whom_it_catches, uses_of, why_used_up
from ...scene import Model, Piece, Weapon
from ...scene.shapes import Cylinder
from . import constants
from .attacks import ranged
from .damage import resolve_attack
from .health import is_down_to
from .keywords import is_area, is_mech, why_no_cover_fire
from .orders import ORDERED, go_down
from .psychic_powers import is_power, powers_of
from .psychic_tests import cast

_ONE_WEAPON_AT = 2


def fire(table: Table, id: str, mode: str, at: str | None = None) -> None:
    """Plays a whole order's shooting, or a psychic ability instead. `at` is the only target allowed."""
    weapon = _pick_gun(table, id, mode, is_answer=at is not None)
    if is_power(weapon):
        cast(table, id, weapon, mode)
        return
    _shoot(table, id, weapon, mode, at)
    has_two = is_mech(table[id]) and not is_down_to(table.scene, table[id], _ONE_WEAPON_AT)
    has_target = table.is_on(at) if at else table.scene.enemies_of(table[id])
    if has_two and has_target and table.is_on(id) and table.confirm(table[id].team, f"Does {id} fire again?", True):
        _shoot(table, id, _pick_gun(table, id, mode, is_answer=True), mode, at)


def _pick_gun(table: Table, id: str, mode: str, is_answer: bool) -> Weapon:
    model = table[id]

    def why_not(weapon: Weapon) -> str:
        if mode == "cover-fire" and (reason := why_no_cover_fire(weapon)):
            return str(reason)
        return why_used_up(model, weapon, 1) if "grenade" in keywords_of(weapon) else ""

    powers = () if is_answer or mode == "cover-fire" else powers_of(model)
    return pick_weapon(table, id, [*guns_of(model), *powers], why_not)


def _shoot(table: Table, id: str, weapon: Weapon, mode: str, at: str | None) -> None:
    if "grenade" in keywords_of(weapon):
        table.count(id, uses_of(weapon))
    if mode == "cover-fire" or is_area(weapon):
        _shoot_area(table, id, weapon, mode)
        return

    def attack_on(enemy: Model) -> Attack:
        return ranged(table.referee, table[id], enemy, weapon, mode)

    if at:
        forbidden = attack_on(table[at]).forbidden
        table.require(not forbidden, " ".join(map(str, forbidden)))
    if at or table.scene.enemies_of(table[id]):
        resolve_attack(table, id, at or pick_target(table, id, attack_on), weapon, mode)


def _shoot_area(table: Table, id: str, weapon: Weapon, mode: str) -> None:
    traits = keywords_of(weapon)
    kinds = (("smoke", "smoke-grenade"), ("grenade", "grenade"), ("line", "line-gun"), ("aoe", "area-weapon"))
    placement = aim_template(table, id, next((name for trait, name in kinds if trait in traits), "cover-fire"), weapon)
    if "smoke" in traits:
        _lay_smoke(table, placement)
        return
    say_whom_it_catches(table, weapon, placement)
    unseen = ["unseen"] * ("grenade" in traits and placement.line is None)
    for caught in placement.caught:
        is_hit = table.is_on(id) and resolve_attack(table, id, caught.model, weapon, mode, [*caught.effects, *unseen])
        if is_hit and table.is_on(caught.model) and ORDERED not in table[caught.model].status:
            go_down(table, caught.model)


def _lay_smoke(table: Table, placement: Placement) -> None:
    assert not isinstance(placement.aim, str)
    smoke = Piece("smoke", Cylinder(2 * constants.AREA_RADIUS, constants.SMOKE_HEIGHT), traits=("smoke",))
    table.add_piece(replace(smoke, at=placement.aim), until=f"round {table.game.round + 1} ends")
    table.say(f"{placement.shooter} lays smoke, for this turn and the next.")
