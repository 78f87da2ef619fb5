"""Shots, explosions and assaults as they are played."""

from ...rules.attacks.attack import Harm
from ...rules.attacks.attack_sheet import guns_of
from ...rules.named import Bearing, Party
from ...rules.places import cube_place
from ...rules.profiles import is_melee
from ...rules.turns import Table, triggers
from ...rules.turns.combat import agree, aim_template, pick_model, pick_target, pick_weapon, why_used_up
from ...rules.turns.wounds import after_attack, before_attack
from ...scene import Cube, Model, Weapon, cube_name
from . import attacks, carrying, command_dice, constants, damage, dice, scatter
from .cube_terrain import stepped
from .cubes import cube_of, cubemates_of, cubes_apart, enemies_in_cube, occupants
from .keywords import LYING, NEEDS_TRAIT, is_pinned, why_too_laden
from .named_rules import NAMED
from .weapons import is_lobbed


def _using(table: Table, id: str, weapon: Weapon) -> Bearing:
    return NAMED.on(table.referee, table[id], weapon=weapon)


def enemies_beside(table: Table, id: str) -> list[Model]:
    return enemies_in_cube(table.layout, table[id]) if table.is_on(id) else []


def guns_held(table: Table, id: str, but_for: Weapon | None = None) -> list[Weapon]:
    guns = [*guns_of(table[id]), *(each for each in triggers.rules_on(table, id).attacks if not is_melee(each))]
    if but_for in guns:
        guns.remove(but_for)
    return guns


def pick_gun(table: Table, id: str, but_for: Weapon | None = None) -> Weapon:
    model = table[id]

    def why_not(weapon: Weapon) -> str:
        on = _using(table, id, weapon)
        if on.has("grenade") and (reason := why_too_laden(table.referee, model, "throw a grenade")):
            return str(reason)
        return why_used_up(model, weapon, uses) if (uses := on.count("uses")) else ""

    return pick_weapon(table, id, guns_held(table, id, but_for), why_not)


def pick_mode(table: Table, id: str, weapon: Weapon) -> str:
    modes = [mode for mode, trait in NEEDS_TRAIT.items() if _using(table, id, weapon).has(trait)]
    return table.pick(table[id].team, "How is it fired?", ["shoot", *modes])


def declare_target(table: Table, id: str, weapon: Weapon, mode: str) -> str | None:
    """Asks whom the model shoots. None for a weapon that is aimed at a cube."""
    if is_lobbed(_using(table, id, weapon)):
        return None
    return pick_target(table, id, attacks.shot, weapon, mode)


def shoot(table: Table, id: str, weapon: Weapon, mode: str, at: str | None = None) -> None:
    table.unmark(id, constants.CAMOUFLAGED)
    on = _using(table, id, weapon)
    carrying.use_weapon(table, id, weapon)
    if target := at or declare_target(table, id, weapon, mode):
        _fire(table, id, weapon, mode, target)
    else:
        _lob(table, id, weapon)
    if on.has("overheats") and table.is_on(id):
        with table.needing(dice.needs_text(needs := table.stat(id, "survive"))):
            wounds = table.roll(dice.own_wounds(needs))
        damage.hurt(table, id, wounds)


def _strike(table: Table, attacker: Party, target: Party, mode: str) -> Harm:
    """Plays a shot or an assault, with the named rules that come before and after it."""
    id, other, weapon = attacker.model.id, target.model.id, attacker.weapon
    assert weapon is not None
    before_attack(table, attacker, target)
    if not (table.is_on(id) and table.is_on(other)):
        return Harm()
    is_assault = "fighting" in attacker.when
    attack = (attacks.assault if is_assault else attacks.shot)(table.referee, table[id], table[other], weapon, mode)
    if is_assault:
        table.unmark(other, *LYING)
    harm = damage.resolve_attack(table, attack)
    after_attack(table, attacker, target, harm)
    triggers.lapse(table, "attack")
    return harm


def _fire(table: Table, id: str, weapon: Weapon, mode: str, target: str) -> None:
    on, bystanders = _using(table, id, weapon), cubemates_of(table.layout, table[target])
    harm = _strike(table, Party(table[id], ("shooting", mode), weapon), Party(table[target], ("shot-at",)), mode)
    if not on.has("lunge"):
        table.unmark(id, constants.AMMO)
    for model in bystanders if on.has("suppression") else ():
        damage.pin(table, model.id)
    _knock_back(table, id, target, harm.states)
    if table.is_on(target) and not is_pinned(table[target]) and "knocked-back" not in harm.states:
        triggers.happens(table, "shot-is-over", target, Party(table[id]))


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
    on = _using(table, id, weapon)
    cube = table.scene.board.cube_named(str(aim_template(table, id, attacks.template_for(on), weapon).aim))
    with table.needing(dice.needs_text(needs := int(triggers.stat_now(table, id, "ranged")))):
        thrown = table.roll(dice.successes("throw", dice.TEST_DICE, needs))
    if not thrown:
        step = scatter.scatter_step(table)
        if not on.has("grenade") or scatter.rooms_beyond(table.referee, cube_place(table.scene, cube).at, step):
            cube = stepped(cube, step)
    if not scatter.is_on_board(table.scene, cube):
        table.say(f"The {weapon.name} goes off the board.")
        return
    cube = scatter.landing(table, table[id], cube) if not thrown else cube
    table.say(f"The {weapon.name} lands in {cube_name(cube)}.")
    layout = table.layout
    for model in layout.scene.models if on.has("blast") else ():
        damage.deplete(table, model.id, int(cubes_apart(cube, cube_of(layout, model)) == 1))
    _detonate(table, id, weapon, cube, is_sticking=thrown >= 2 and on.has("sticky"))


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
        after_attack(table, Party(table[id], ("exploding",), weapon), Party(model, ("caught",)), harm)
    for model in caught if _using(table, id, weapon).has("throws") else ():
        has_moved = table.is_on(model.id) and scatter.throw_model(
            table, model.id, scatter.scatter_step(table), is_scatter=True
        )
        damage.pin(table, model.id)
        if has_moved:
            draw_assault(table, model.id)


def assault(table: Table, id: str, mode: str, target: str | None = None) -> None:
    target = target or pick_model(table, table[id].team, f"Whom does {id} fight?", enemies_beside(table, id))
    weapon = pick_weapon(table, id, [each for each in table[id].weapons if is_melee(each)] or [attacks.FISTS])
    table.unmark(id, constants.CAMOUFLAGED)
    fighter = Party(table[id], ("fighting", *["charging"] * (mode == "charge")), weapon)
    _knock_back(table, id, target, _strike(table, fighter, Party(table[target], ("fought",)), mode).states)


def charge(table: Table, id: str, may_be_shot: bool = False) -> None:
    """Plays the free assault of a model that has come into an enemy's cube."""
    if not (enemies := enemies_beside(table, id)):
        return
    target = table[pick_model(table, table[id].team, f"Whom does {id} fight?", enemies)]
    if may_be_shot:
        _snapshot(table, target, id)
    if target.id in [each.id for each in enemies_beside(table, id)] and _can_fight(table, table[id]):
        assault(table, id, "charge", target.id)


def _snapshot(table: Table, model: Model, intruder: str) -> None:
    uses = (_using(table, model.id, each) for each in guns_of(model))
    guns = [on.weapon for on in uses if not is_lobbed(on) and not on.has("long")]
    is_ready = guns and len(enemies_beside(table, model.id)) == 1 and not is_pinned(model)
    text = f"Spend the special order for {model.id}'s snapshot?"
    if is_ready and command_dice.spends(table, model.team, command_dice.SPECIAL_ORDER, text):
        shoot(table, model.id, pick_weapon(table, model.id, guns), "snapshot", at=intruder)


def _can_fight(table: Table, model: Model) -> bool:
    return not (is_pinned(model) or NAMED.has(table.referee, model, "laden"))


def draw_assault(table: Table, id: str) -> None:
    """Lets an enemy in the model's cube strike it, as it leaves, stands up or lands."""
    able = [each for each in enemies_beside(table, id) if _can_fight(table, each)]
    if able and table.confirm(able[0].team, f"Take a free assault on {id}?", True):
        assault(table, pick_model(table, able[0].team, "With whom?", able), "assault", id)
