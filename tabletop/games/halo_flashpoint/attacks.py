"""The dice of a shot, an assault and an explosion."""

from functools import partial
from typing import final

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_rules import AttackRules
from ...rules.attacks.attack_sheet import AttackSheet, template_of
from ...rules.named import Bearing
from ...rules.profiles import is_melee, stat_of, weapons_of
from ...rules.referee import Referee
from ...rules.sight.judgement import rule_on
from ...scene import Model, Weapon
from . import constants, dice, gear
from .cubes import cubemates_of
from .keywords import NEEDS_TRAIT, is_pinned, why_pinned_down, why_too_laden
from .named_rules import NAMED
from .weapons import ABILITIES, WEAPONS, is_lobbed

ASSAULT, DAMAGE = "Assault", "Damage and death"
_CROUCHING = {"attacker-crouched", "target-crouched"}
FISTS = Weapon("Fists", {"range": 0, "ap": 0})


@final
class HaloAttacks(AttackRules):
    modes = ("shoot", "blaze-away", "sniping", "assault", "charge")
    standing_shots, moving_shots = modes[:3], modes[:2]
    needed = staticmethod(dice.needed)

    def attack(self, referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
        if mode in ("assault", "charge") or is_melee(weapon):
            return assault(referee, attacker, target, weapon, "charge" if mode == "charge" else "assault")
        if is_lobbed(NAMED.on(referee, attacker, weapon=weapon)):
            return explosion(referee, attacker, target, weapon, is_aimed=True)
        return shot(referee, attacker, target, weapon, mode)

    def powers(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        grenades = (rule.attack for rule in gear.item_rules(referee.scene) if rule.attack)
        return (*{each.name: each for each in (FISTS, *grenades, *NAMED.on(referee, model).attacks)}.values(),)

    def guns(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        """The grenades among its powers are those that it might pick up, so they do not count."""
        held = *weapons_of(referee.scene, model), *NAMED.on(referee, model).attacks
        return tuple(each for each in held if not is_melee(each))

    def may_hit_unseen(self, referee: Referee, attacker: Model, weapon: Weapon) -> bool:
        is_sensing = any(constants.SENSING in each.status for each in referee.scene.models)
        return is_sensing or is_lobbed(NAMED.on(referee, attacker, weapon=weapon))

    def blast_width(self, referee: Referee, attacker: Model, weapon: Weapon) -> float:
        return referee.scene.board.cube_side * is_lobbed(NAMED.on(referee, attacker, weapon=weapon))


def shot(referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
    """A ranged test. In the mode "snapshot", at a model that has just come into the cube, only crouching counts."""
    sheet = AttackSheet(referee, attacker, target, weapon, mode, constants.SHOOT, ("shooting", mode))
    effects = _CROUCHING & {*rule_on(referee, attacker, target).effects} if mode == "snapshot" else _aimed(sheet)
    is_blazing = mode == "blaze-away"
    effects -= {*WEAPONS.ignored_by(sheet.ours), *(_CROUCHING if is_blazing else ())}
    sheet.start("dice", dice.TEST_DICE + is_blazing, "blaze away" if is_blazing else "ranged test")
    sheet.ruled_stat("needs", sheet.ours, "fight" if sheet.ours.has("lunge") else "ranged")
    bonuses = {
        "clear-shot": sheet.ours.count("clear-shot", 2),
        "high-ground": 1,
        "attacker-crouched": 1,
        "friendly-fire": -2,
    }
    for effect, amount in bonuses.items():
        sheet.add("dice", amount * (effect in effects), effect.replace("-", " "))
    _own_dice(sheet)
    sheet.add("blazing away", is_blazing, "rapid fire", ABILITIES)
    sheet.switch("always pins", sheet.ours, "suppression")
    _survival(sheet)
    sheet.add("survive dice", "target-crouched" in effects, "target crouched")
    return _finished(sheet, is_ranged=True)


def _aimed(sheet: AttackSheet) -> set[str]:
    ruling, trait = sheet.sighted(constants.ACTIONS), NEEDS_TRAIT.get(sheet.mode)
    sheet.within_range(ruling.cubes or 0, " cubes")
    if trait and not sheet.ours.has(trait):
        sheet.forbid(f"The {sheet.weapon.name} lacks the {trait.replace('-', ' ')} keyword.", ABILITIES)
    sheet.forbidden += filter(None, [why_pinned_down(sheet.attacker)])
    return set(ruling.effects)


def _own_dice(sheet: AttackSheet) -> None:
    sheet.ruled("dice", sheet.ours)
    sheet.ruled("wider headshots", sheet.ours, "headshots")
    sheet.ruled("re-rolls", sheet.ours)


def assault(referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
    """A fight test. A "charge" is one that starts with a move into the cube, and is weighed as if it had."""
    doing = ("fighting", *["charging"] * (mode == "charge"))
    sheet = AttackSheet(referee, attacker, target, weapon, mode, ASSAULT, doing, ("fought",))
    around = [target, *cubemates_of(referee.layout, target)]
    if mode != "charge" and not WEAPONS.is_at_hand(referee.layout, attacker, target):
        sheet.forbid(f"{attacker.id} is not in the cube with {target.id}.")
    if not is_melee(weapon):
        sheet.forbid(f"The {weapon.name} is not a close combat weapon.")
    sheet.forbidden += filter(None, (why_pinned_down(attacker), why_too_laden(referee, attacker, "fight")))
    sheet.start("dice", dice.TEST_DICE, "fight test")
    sheet.ruled_stat("needs", sheet.ours, "fight")
    sheet.add("dice", sheet.ours.count("charge", 2) * (mode == "charge"), "moved into the cube")
    sheet.add("dice", is_pinned(target), "target pinned")
    _own_dice(sheet)
    _survival(sheet)
    for figure, model, other in (("dice", attacker, target), ("survive dice", target, attacker)):
        friends = [each for each in around if each.id != model.id and not referee.scene.are_enemies(model, each)]
        sheet.add(figure, bool(friends), "a friend in the cube")
        sheet.add(figure, other.wounds > 0, f"{other.id} is injured")
        horde = [each for each in (model, *friends) if NAMED.has(referee, each, "horde")]
        sheet.add(figure, (len(horde) - 1) * (model in horde), "horde")
    return _finished(sheet, is_ranged=False)


def template_for(on: Bearing) -> str:
    return ("grenade" if on.has("grenade") else "explosive") + "-blast" * on.has("blast")


def explosion(referee: Referee, attacker: Model, target: Model, weapon: Weapon, is_aimed: bool) -> Attack:
    """An explosion's test. If it `is_aimed` the throw is still to come, or else it has landed by the target."""
    sheet = AttackSheet(referee, attacker, target, weapon, "shoot", constants.EXPLOSIVE, ("exploding",), ("caught",))
    if is_aimed:
        placement = template_of(referee, template_for(sheet.ours), attacker, weapon, target.at)
        sheet.forbidden += placement.cited[:1] * (not placement.allowed)
        sheet.ruled_stat("throw needs", sheet.ours, "ranged")
    sheet.start("dice", sheet.ours.count("strength") or None, f"the {weapon.name}'s frag or implosion")
    sheet.start("needs", dice.STRENGTH_NEEDS, "an explosion")
    sheet.switch("always pins", sheet.ours, "throws")
    sheet.add("sticky", sheet.ours.has("sticky") and can_stick_to(referee, attacker, target), "sticky")
    _survival(sheet)
    return _finished(sheet, is_ranged=True, is_thrown=is_aimed)


def can_stick_to(referee: Referee, thrower: Model, target: Model) -> bool:
    return thrower.id != target.id and bool(referee.layout.sees([thrower], [target])[0])


def impact(referee: Referee, model: Model, count: int, cause: str) -> Attack:
    """The test of a model against a wall or a fall, which attacks with `count` dice."""
    sheet = AttackSheet(referee, model, model, Weapon(cause, {"ap": 0}), "impact", "Other movement", (), ())
    sheet.start("dice", count, cause)
    sheet.start("needs", dice.STRENGTH_NEEDS, cause)
    _survival(sheet)
    return _finished(sheet, is_ranged=False)


def _survival(sheet: AttackSheet) -> None:
    sheet.start("survive dice", dice.TEST_DICE, "survive test")
    sheet.ruled("survive dice", sheet.theirs)
    sheet.ruled_stat("survive needs", sheet.theirs, "survive")


def _finished(sheet: AttackSheet, is_ranged: bool, is_thrown: bool = False) -> Attack:
    """The attack, with the shields, armour and traits that turn its hits into harm."""
    referee, target = sheet.referee, sheet.target
    sheet.add("barrier", len(gear.barriers_around(referee, target)) * is_ranged, "shield barrier", DAMAGE)
    sheet.start("shields", gear.shields_left(referee, target), f"{target.id}'s shields")
    sheet.add("shields", target.counters.get(gear.OVERSHIELD, 0), "overshield", "Items")
    sheet.ruled_stat("armour", sheet.theirs, "armour")
    sheet.of_weapon("ap", "ap", usual=0)
    if sheet.mode != "impact":
        sheet.ruled("ap", sheet.ours, base=sheet.weapon.figures.get("ap", 0))
        sheet.ruled("depleter", sheet.ours)
        sheet.ruled("lethal", sheet.ours)
        sheet.switch("knockback", sheet.ours, "knockback")
    sheet.switch("cannot be pinned", sheet.theirs, "never-pinned")
    rolls, survive = dice.explosion if is_thrown else dice.opposed, stat_of(sheet.scene, sheet.attacker, "survive")
    if is_ranged and sheet.ours.has("overheats") and survive is not None:
        sheet.stat("own survive needs", sheet.attacker, "survive")
        return sheet.finished(partial(dice.with_own_wounds, rolls), dice.WORDING)
    return sheet.finished(rolls, dice.WORDING)
