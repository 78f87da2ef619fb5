"""Shots, explosions and assaults as they are played."""

from ...rules.attacks.attack_sheet import guns_of
from ...rules.places import cube_place
from ...rules.profiles import is_melee
from ...rules.turns import Table
from ...rules.turns.combat import agree, aim_template, pick_model, pick_target, pick_weapon, uses_of, why_used_up
from ...scene import Cube, Model, Weapon, cube_name
from ...scene.keywords import keywords_of
from . import attacks, command_dice, constants, damage, dice, gear, scatter
from .cube_terrain import stepped
from .cubes import cube_of, cubemates_of, cubes_apart, enemies_in_cube, occupants
from .keywords import LYING, NEEDS_TRAIT, is_explosive, is_laden, is_pinned, most_uses, why_too_laden


def enemies_beside(table: Table, id: str) -> list[Model]:
    return enemies_in_cube(table.layout, table[id]) if table.is_on(id) else []


def pick_gun(table: Table, id: str) -> Weapon:
    model = table[id]

    def why_not(weapon: Weapon) -> str:
        if "grenade" in keywords_of(weapon) and (reason := why_too_laden(model, "throw a grenade")):
            return str(reason)
        return why_used_up(model, weapon, uses) if (uses := most_uses(weapon)) else ""

    grenades = [each for each in gear.GRENADES if gear.carried(table.scene, model, each.name)]
    return pick_weapon(table, id, [*guns_of(model), *grenades], why_not)


def pick_mode(table: Table, id: str, weapon: Weapon) -> str:
    modes = [mode for mode, trait in NEEDS_TRAIT.items() if trait in keywords_of(weapon)]
    return table.pick(table[id].team, "How is it fired?", ["shoot", *modes])


def shoot(table: Table, id: str, weapon: Weapon, mode: str, at: str | None = None) -> None:
    table.unmark(id, constants.CAMOUFLAGED)
    traits = keywords_of(weapon)
    if item := gear.carried(table.scene, table[id], weapon.name):
        table.remove_markers([item.id])
    elif most_uses(weapon):
        table.count(id, uses_of(weapon))
    if is_explosive(weapon):
        _lob(table, id, weapon)
    else:
        _fire(table, id, weapon, mode, at)
    if "continuous-fire" in traits and table.is_on(id):
        damage.hurt(table, id, table.roll(dice.own_wounds(table.stat(id, "survive"))))


def _fire(table: Table, id: str, weapon: Weapon, mode: str, at: str | None) -> None:
    target = at or pick_target(table, id, lambda enemy: attacks.shot(table.referee, table[id], enemy, weapon, mode))
    bystanders = cubemates_of(table.layout, table[target])
    harm = damage.resolve_attack(table, attacks.shot(table.referee, table[id], table[target], weapon, mode))
    table.unmark(id, constants.AMMO)
    for model in bystanders if "suppression" in keywords_of(weapon) else ():
        damage.pin(table, model.id)
    _knock_back(table, id, target, harm.states)


def _knock_back(table: Table, id: str, target: str, states: frozenset[str]) -> None:
    if "knocked-back" not in states or not table.is_on(target):
        return
    step, layout = scatter.step_away(table[id].at, table[target].at), table.layout
    cube = cube_of(layout, table[target])
    if table.is_on(id) and cube == cube_of(layout, table[id]):
        steps = {stepped(cube, each): each for each in sorted(scatter.COMPASS, key=lambda each: each != step)}
        ways = {cube_name(to): each for to, each in steps.items() if scatter.is_on_board(table.scene, to)}
        step = ways[table.pick(table[id].team, f"Into which cube is {target} knocked?", ways)] if ways else step
    if scatter.throw_model(table, target, step) and table.is_on(target) and not is_pinned(table[target]):
        charge(table, target)


def _lob(table: Table, id: str, weapon: Weapon) -> None:
    traits = keywords_of(weapon)
    cube = table.scene.board.cube_named(str(aim_template(table, id, attacks.template_for(weapon), weapon).aim))
    thrown = table.roll(dice.successes("throw", dice.TEST_DICE, table.stat(id, "ranged")))
    if not thrown:
        step = scatter.scatter_step(table)
        if "grenade" not in traits or scatter.rooms_beyond(table.referee, cube_place(table.scene, cube).at, step):
            cube = stepped(cube, step)
    if not scatter.is_on_board(table.scene, cube):
        table.say(f"The {weapon.name} goes off the board.")
        return
    cube = scatter.landing(table.scene, table[id], cube) if not thrown else cube
    table.say(f"The {weapon.name} lands in {cube_name(cube)}.")
    layout = table.layout
    for model in layout.scene.models if "blast" in traits else ():
        damage.deplete(table, model.id, int(cubes_apart(cube, cube_of(layout, model)) == 1))
    _detonate(table, id, weapon, cube, is_sticking=thrown >= 2 and "sticky" in traits)


def _detonate(table: Table, id: str, weapon: Weapon, cube: Cube, is_sticking: bool) -> None:
    """Rolls once for the explosion's strength, against a survive test for each model in the cube."""
    caught, strength = occupants(table.layout, cube), None
    seen = [each for each in caught if attacks.can_stick_to(table.referee, table[id], each)]
    stuck = pick_model(table, table[id].team, "To whom does it stick?", seen) if is_sticking and seen else None
    for model in caught:
        attack = attacks.explosion(table.referee, table[id], table[model.id], weapon, is_aimed=False)
        attack = command_dice.with_extra_dice(table, attack, may_add_to_attack=False)
        attack = agree(table, attack, is_whole=strength is None)
        figures = dice.stuck(attack.figures) if model.id == stuck else attack.figures
        strength = table.roll(dice.attack_test(figures)) if strength is None else strength
        harm = dice.harm(figures, strength - table.roll(dice.survive_test(figures)))
        damage.apply_harm(table, attack, harm._replace(states=frozenset()))
    for model in caught if "frag" in keywords_of(weapon) else ():
        has_moved = table.is_on(model.id) and scatter.throw_model(table, model.id, scatter.scatter_step(table))
        damage.pin(table, model.id)
        if has_moved:
            draw_assault(table, model.id)


def assault(table: Table, id: str, mode: str, target: str | None = None) -> None:
    target = target or pick_model(table, table[id].team, f"Whom does {id} fight?", enemies_beside(table, id))
    weapon = pick_weapon(table, id, [each for each in table[id].weapons if is_melee(each)] or [attacks.FISTS])
    attack = attacks.assault(table.referee, table[id], table[target], weapon, mode)
    table.unmark(id, constants.CAMOUFLAGED)
    table.unmark(target, *LYING)
    _knock_back(table, id, target, damage.resolve_attack(table, attack).states)


def charge(table: Table, id: str, may_be_shot: bool = False) -> None:
    """Plays the free assault of a model that has come into an enemy's cube."""
    if not (enemies := enemies_beside(table, id)):
        return
    target = table[pick_model(table, table[id].team, f"Whom does {id} fight?", enemies)]
    guns = [each for each in guns_of(target) if not is_explosive(each) and "long" not in keywords_of(each)]
    is_alone = len(enemies_beside(table, target.id)) == 1
    text = f"Spend the special order for {target.id}'s snapshot?"
    is_ready = may_be_shot and guns and is_alone and not is_pinned(target)
    if is_ready and command_dice.spends(table, target.team, command_dice.SPECIAL_ORDER, text):
        shoot(table, target.id, pick_weapon(table, target.id, guns), "snapshot", at=id)
    if target.id in [each.id for each in enemies_beside(table, id)] and _can_fight(table[id]):
        assault(table, id, "charge", target.id)


def _can_fight(model: Model) -> bool:
    return not (is_pinned(model) or is_laden(model))


def draw_assault(table: Table, id: str) -> None:
    """Lets an enemy in the model's cube strike it, as it leaves, stands up or lands."""
    able = [each for each in enemies_beside(table, id) if _can_fight(each)]
    if able and table.confirm(able[0].team, f"Take a free assault on {id}?", True):
        assault(table, pick_model(table, able[0].team, "With whom?", able), "assault", id)
