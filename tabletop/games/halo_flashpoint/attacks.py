"""The dice of a shot, an assault and an explosion."""

from functools import partial
from typing import final

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_rules import AttackRules
from ...rules.attacks.attack_sheet import AttackSheet, template_of
from ...rules.profiles import is_melee, stat_of
from ...rules.referee import Referee
from ...rules.sight.judgement import rule_on
from ...scene import Model, Weapon
from ...scene.keywords import keywords_of
from . import constants, dice, gear
from .cubes import cubemates_of
from .keywords import NEEDS_TRAIT, can_be_pinned, is_explosive, is_pinned, why_pinned_down, why_too_laden
from .weapons import ABILITIES, IGNORED_BY_LUNGE, WEAPONS

ASSAULT, DAMAGE = "Assault", "Damage and death"
_CROUCHING = {"attacker-crouched", "target-crouched"}
FISTS = Weapon("Fists", {"range": 0, "ap": 0})


@final
class HaloAttacks(AttackRules):
    modes = ("shoot", "blaze-away", "sniping", "assault", "charge")

    def attack(self, referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
        if mode in ("assault", "charge") or is_melee(weapon):
            return assault(referee, attacker, target, weapon, "charge" if mode == "charge" else "assault")
        if is_explosive(weapon):
            return explosion(referee, attacker, target, weapon, is_aimed=True)
        return shot(referee, attacker, target, weapon, mode)

    def powers(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        return FISTS, *gear.GRENADES


def shot(referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
    """A ranged test. In the mode "snapshot", at a model that has just come into the cube, only crouching counts."""
    sheet, words = AttackSheet(referee, attacker, target, weapon, mode, constants.SHOOT), keywords_of(attacker, weapon)
    effects = _CROUCHING & {*rule_on(referee, attacker, target).effects} if mode == "snapshot" else _aimed(sheet)
    is_blazing = mode == "blaze-away"
    if is_blazing:
        effects -= _CROUCHING
    if "lunge" in words:
        effects -= set(IGNORED_BY_LUNGE)
    sheet.start("dice", dice.TEST_DICE + is_blazing, "blaze away" if is_blazing else "ranged test")
    sheet.stat("needs", attacker, "fight" if "lunge" in words else "ranged")
    clear_shot = 1 if "stealthy" in keywords_of(target) else 2
    bonuses = {"clear-shot": clear_shot, "high-ground": 1, "attacker-crouched": 1, "friendly-fire": -2}
    for effect, amount in bonuses.items():
        sheet.add("dice", amount * (effect in effects), effect.replace("-", " "))
    if "lunge" not in words:
        _aiming_aids(sheet)
    sheet.add("re-rolls", sum(words.numbers("weight-of-fire")), "weight of fire", ABILITIES)
    sheet.add("re-rolls", 2 * ("continuous-fire" in words), "continuous fire", ABILITIES)
    sheet.add("blazing away", is_blazing, "rapid fire", ABILITIES)
    sheet.add("always pins", "suppression" in words, "suppression", ABILITIES)
    _survival(sheet)
    sheet.add("survive dice", "target-crouched" in effects, "target crouched")
    return _finished(sheet, is_ranged=True)


def _aimed(sheet: AttackSheet) -> set[str]:
    ruling, trait = sheet.sighted(constants.ACTIONS), NEEDS_TRAIT.get(sheet.mode)
    sheet.within_range(ruling.cubes or 0, " cubes")
    if trait and trait not in keywords_of(sheet.weapon):
        sheet.forbid(f"The {sheet.weapon.name} lacks the {trait.replace('-', ' ')} keyword.", ABILITIES)
    sheet.forbidden += filter(None, [why_pinned_down(sheet.attacker)])
    return set(ruling.effects)


def _aiming_aids(sheet: AttackSheet) -> None:
    words = keywords_of(sheet.attacker, sheet.weapon)
    has_optics, is_sniping = "optics" in words and sheet.mode != "blaze-away", sheet.mode == "sniping"
    sheet.add("dice", words["firing-platform"], "firing platform", ABILITIES)
    sheet.add("dice", has_optics, "optics", ABILITIES)
    sheet.add("dice", 2 * is_sniping, "sniper scope", ABILITIES)
    sheet.add("wider headshots", has_optics or is_sniping, "optics" if has_optics else "sniper scope", ABILITIES)
    if constants.AMMO in sheet.attacker.status:
        sheet.add("dice", 1, "explosive ammo", "Items")
        sheet.add("lethal", 1, "explosive ammo", "Items")


def assault(referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
    """A fight test. A "charge" is one that starts with a move into the cube, and is weighed as if it had."""
    sheet, words = AttackSheet(referee, attacker, target, weapon, mode, ASSAULT), keywords_of(attacker, weapon)
    around = [target, *cubemates_of(referee.layout, target)]
    if mode != "charge" and not WEAPONS.is_at_hand(referee.layout, attacker, target):
        sheet.forbid(f"{attacker.id} is not in the cube with {target.id}.")
    if not is_melee(weapon):
        sheet.forbid(f"The {weapon.name} is not a close combat weapon.")
    sheet.forbidden += filter(None, (why_pinned_down(attacker), why_too_laden(attacker, "fight")))
    sheet.start("dice", dice.TEST_DICE, "fight test")
    sheet.stat("needs", attacker, "fight")
    sheet.add("dice", (2 + ("unstoppable" in words)) * (mode == "charge"), "moved into the cube")
    sheet.add("dice", is_pinned(target), "target pinned")
    sheet.add("dice", words["smash"], "smash", ABILITIES)
    _survival(sheet)
    for figure, model, other in (("dice", attacker, target), ("survive dice", target, attacker)):
        friends = [each for each in around if each.id != model.id and not referee.scene.are_enemies(model, each)]
        sheet.add(figure, bool(friends), "a friend in the cube")
        sheet.add(figure, other.wounds > 0, f"{other.id} is injured")
        sheet.keyword(figure, model, "imposing")
        sheet.add(figure, sum("horde" in keywords_of(each) for each in friends) * keywords_of(model)["horde"], "horde")
    return _finished(sheet, is_ranged=False)


def template_for(weapon: Weapon) -> str:
    traits = keywords_of(weapon)
    return ("grenade" if "grenade" in traits else "explosive") + "-blast" * ("blast" in traits)


def explosion(referee: Referee, attacker: Model, target: Model, weapon: Weapon, is_aimed: bool) -> Attack:
    """An explosion's test. If it `is_aimed` the throw is still to come, or else it has landed by the target."""
    sheet, traits = AttackSheet(referee, attacker, target, weapon, "shoot", constants.EXPLOSIVE), keywords_of(weapon)
    if is_aimed:
        placement = template_of(referee, template_for(weapon), attacker, weapon, target.at)
        sheet.forbidden += placement.cited[:1] * (not placement.allowed)
        sheet.stat("throw needs", attacker, "ranged")
    sheet.start("dice", traits["frag"] or traits["implosion"] or None, f"the {weapon.name}'s frag or implosion")
    sheet.start("needs", dice.STRENGTH_NEEDS, "an explosion")
    sheet.add("always pins", "frag" in traits, "frag", ABILITIES)
    sheet.add("sticky", "sticky" in traits and can_stick_to(referee, attacker, target), "sticky")
    _survival(sheet)
    return _finished(sheet, is_ranged=True, is_thrown=is_aimed)


def can_stick_to(referee: Referee, thrower: Model, target: Model) -> bool:
    return thrower.id != target.id and bool(referee.layout.sees([thrower], [target])[0])


def impact(referee: Referee, model: Model, count: int, cause: str) -> Attack:
    """The test of a model against a wall or a fall, which attacks with `count` dice."""
    sheet = AttackSheet(referee, model, model, Weapon(cause, {"ap": 0}), "impact", "Other movement")
    sheet.start("dice", count, cause)
    sheet.start("needs", dice.STRENGTH_NEEDS, cause)
    _survival(sheet)
    return _finished(sheet, is_ranged=False)


def _survival(sheet: AttackSheet) -> None:
    sheet.start("survive dice", dice.TEST_DICE, "survive test")
    sheet.stat("survive needs", sheet.target, "survive")


def _finished(sheet: AttackSheet, is_ranged: bool, is_thrown: bool = False) -> Attack:
    """The attack, with the shields, armour and traits that turn its hits into harm."""
    scene, target = sheet.scene, sheet.target
    words = keywords_of(sheet.weapon) if sheet.mode == "impact" else keywords_of(sheet.attacker, sheet.weapon)
    sheet.add("barrier", len(gear.barriers_around(scene, target)) * is_ranged, "shield barrier", DAMAGE)
    sheet.start("shields", gear.shields_left(scene, target), f"{target.id}'s shields")
    sheet.add("shields", target.counters.get(gear.OVERSHIELD, 0), "overshield", "Items")
    sheet.stat("armour", target, "armour")
    sheet.add("armour", bool(gear.carried(scene, target, "Hardlight shield")), "hardlight shield", "Items")
    sheet.of_weapon("ap", "ap", usual=0)
    sheet.add("depleter", words["esd"] or words["energy-shield-depleter"], "energy shield depleter", ABILITIES)
    sheet.add("lethal", sum(words.numbers("lethal")), "lethal", ABILITIES)
    sheet.add("knockback", "knockback" in words, "knockback", ABILITIES)
    sheet.add("cannot be pinned", not can_be_pinned(target), "fearless or stoic", ABILITIES)
    rolls, survive = dice.explosion if is_thrown else dice.opposed, stat_of(scene, sheet.attacker, "survive")
    if is_ranged and "continuous-fire" in keywords_of(sheet.weapon) and survive is not None:
        sheet.stat("own survive needs", sheet.attacker, "survive")
        return sheet.finished(partial(dice.with_own_wounds, rolls), dice.WORDING)
    return sheet.finished(rolls, dice.WORDING)
