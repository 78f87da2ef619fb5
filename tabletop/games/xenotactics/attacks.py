"""The figures of an attack in either edition, opposed or not."""

from collections.abc import Collection
from dataclasses import replace
from typing import final

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_rules import AttackRules
from ...rules.attacks.attack_sheet import AttackSheet
from ...rules.base_contact import are_in_contact
from ...rules.profiles import is_melee, stat_of, weapons_of
from ...rules.referee import Referee
from ...rules.sight.judgement import rule_on
from ...scene import Model, Scene, Weapon
from ...scene.keywords import Keywords, keywords_of
from . import constants, dice
from .constants import is_first
from .keywords import abilities_of, is_lying
from .targeting import bars_to_attack
from .weapons import SHORT_RANGE, TRAITS

ATTACKS, OPPOSED, DEFENCE = "Attack rolls", "Opposed rolls", "Damage and defence rolls"
UNARMED = Weapon("Unarmed", {"firepower": 1, "damage": 1}, traits=("melee",))
PIERCED_DEFENCE, UNOPPOSED_MELEE = 4, 9
# What a defence counts as against each trait, the strongest first.
_PIERCING = {"energy-charge": 0, "crushing": 0, "armor-piercing": PIERCED_DEFENCE, "thrusting": PIERCED_DEFENCE}


@final
class XenotacticsAttacks(AttackRules):
    modes = ("attack", "opposed", "dodged", "reaction")

    def attack(self, referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
        answer = next(iter(reaction_weapons(referee, target, attacker)), None) if mode == "opposed" else None
        return attack(referee, attacker, target, weapon, mode, answer, is_dodged=mode == "dodged")

    def powers(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        return (UNARMED,)


def reaction_weapons(referee: Referee, model: Model, against: Model) -> list[Weapon]:
    """The weapons that the model could react to that enemy with, melee first."""
    gap, is_touching = referee.ruleset.sight.distance(model, against), are_in_contact(model, against)
    weapons = [*weapons_of(referee.scene, model), *([] if is_first(referee.scene) else [UNARMED])]
    able = [each for each in weapons if (is_touching if is_melee(each) else gap <= each.figures.get("range", gap))]
    usable = [each for each in able if "smoke" not in keywords_of(each) and not is_lying(model)]
    return sorted(usable, key=lambda each: not is_melee(each))


def attack(
    referee: Referee,
    attacker: Model,
    target: Model,
    weapon: Weapon,
    mode: str,
    answer: Weapon | None = None,
    is_dodged: bool = False,
) -> Attack:
    """An attack and whatever opposes it. `answer` is the weapon that the target strikes back with."""
    sheet = AttackSheet(referee, attacker, target, weapon, mode, ATTACKS)
    effects = _reach(sheet)
    _attack_dice(sheet, effects, is_duel=answer is not None and is_melee(answer))
    _defence(sheet, target, weapon, effects, is_active=mode != "reaction")
    if is_dodged and not is_first(referee.scene) and not is_lying(target):
        sheet.add("opposing dice", 1, "dodge", OPPOSED)
        move = stat_of(referee.scene, target, "move")
        sheet.start("opposing stat", move and int(move), f"{target.id}'s move")
    elif answer is not None:
        _strike_back(sheet, answer)
    return _finished(sheet)


def splash(
    referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str, effects: Collection[str]
) -> Attack:
    """The defence roll alone, of a model that takes damage meant for another, or from no weapon at all."""
    sheet = AttackSheet(referee, attacker, target, weapon, mode, DEFENCE)
    _defence(sheet, target, weapon, effects, is_active=mode != "reaction")
    return _finished(sheet)


def _finished(sheet: AttackSheet) -> Attack:
    sheet.add("stuns pin", is_first(sheet.scene), "this edition", DEFENCE)
    return sheet.finished(dice.exchange, dice.WORDING)


def _reach(sheet: AttackSheet) -> tuple[str, ...]:
    """Forbids an attack that cannot reach its target, and returns the effects on it."""
    attacker, target = sheet.attacker, sheet.target
    sheet.forbidden += bars_to_attack(attacker, target, sheet.weapon)
    if is_melee(sheet.weapon):
        return tuple(effect for effect in rule_on(sheet.referee, attacker, target).effects if effect != "cover")
    ruling = sheet.sighted(constants.INVISIBILITY, constants.BODYGUARD)
    sheet.within_range(ruling.clear_distance or ruling.distance)
    return *ruling.effects, *["close"] * ((ruling.clear_distance or ruling.distance) <= SHORT_RANGE)


def _attack_dice(sheet: AttackSheet, effects: Collection[str], is_duel: bool) -> None:
    scene, attacker, traits = sheet.scene, sheet.attacker, keywords_of(sheet.weapon)
    if sheet.mode == "reaction":
        sheet.start("firepower", 1, "a reaction")
        sheet.start("damage", 1, "a reaction")
    else:
        sheet.of_weapon("firepower", "firepower")
        sheet.of_weapon("damage", "damage", usual=1)
    if is_melee(sheet.weapon) and not is_duel and not is_first(scene):
        sheet.start("attack", UNOPPOSED_MELEE, "melee, with no melee weapon against it")
    else:
        sheet.stat("attack", attacker, "attack")
    sheet.add("attack re-rolls", "high-ground" in effects, "high ground", constants.HIGH_GROUND)
    if is_first(scene):
        if sheet.mode != "reaction" or "always" in traits:
            is_triple = "triple-impact" in traits or ("close-impact" in traits and "close" in effects)
            sheet.add("extra hits on evens", 2 if is_triple else "double-impact" in traits, "impact", TRAITS)
        _low_rolls_fail(sheet, "attack", attacker, sheet.target)


def _low_rolls_fail(sheet: AttackSheet, roll: str, shooter: Model, shot_at: Model) -> None:
    shield = 3 * ("energy-shield" in keywords_of(shot_at))
    why = "energy shield" if shield >= shooter.wounds else "damage taken"
    sheet.add(f"{roll} fails below", max(shield, shooter.wounds), why)


def _strike_back(sheet: AttackSheet, answer: Weapon) -> None:
    sheet.add("opposing dice", 1, f"reaction with the {answer.name}", OPPOSED)
    if is_melee(answer) and not is_melee(sheet.weapon) and not is_first(sheet.scene):
        sheet.start("opposing stat", UNOPPOSED_MELEE, "melee, with no melee weapon against it")
    else:
        sheet.stat("opposing stat", sheet.target, "attack")
    sheet.add("damage back", 1, "a reaction", OPPOSED)
    effects = rule_on(sheet.referee, sheet.target, sheet.attacker).effects
    sheet.add("opposing re-rolls", "high-ground" in effects, "high ground", constants.HIGH_GROUND)
    if is_first(sheet.scene):
        _low_rolls_fail(sheet, "opposing roll", sheet.target, sheet.attacker)
    _defence(replace(sheet, section=DEFENCE), sheet.attacker, answer, effects, is_active=False, whose="own ")


def _defence(
    sheet: AttackSheet, model: Model, weapon: Weapon, effects: Collection[str], is_active: bool, whose: str = ""
) -> None:
    scene, traits = sheet.scene, keywords_of(weapon)
    are_traits_live = is_active or is_melee(weapon) or not is_first(scene)
    counts_as = _defence_counts_as(scene, model, traits if are_traits_live else Keywords(), is_active)
    if counts_as:
        sheet.start(f"{whose}defence", *counts_as)
    else:
        sheet.stat(f"{whose}defence", model, "defence")
    is_ignored = are_traits_live and (is_melee(weapon) or "ignores-cover" in traits)
    sheet.add(f"{whose}defence re-rolls", "cover" in effects and not is_ignored, "cover", constants.COVER)
    if not whose:
        sheet.keyword("cannot kill", weapon, "nonlethal")
        sheet.keyword("wounds stun", weapon, "poison")
    if is_first(scene):
        sheet.add(f"{whose}ignores stuns", (stat_of(scene, model, "health") or 1) > 1, "hit points", DEFENCE)
        sheet.add(f"{whose}defence fails below", model.wounds, "damage taken", DEFENCE)
    else:
        sheet.add(f"{whose}stuns wound", "big" in abilities_of(model), "big", DEFENCE)
        sheet.add(f"{whose}shield takes a wound", "energy-shield" in abilities_of(model), "energy shield", DEFENCE)


def _defence_counts_as(scene: Scene, model: Model, traits: Keywords, is_active: bool) -> tuple[int, str] | None:
    if is_first(scene) and is_lying(model):
        return 0, "pinned down"
    for trait, defence in _PIERCING.items():
        if trait in traits:
            return defence, trait.replace("-", " ")
    return (PIERCED_DEFENCE, "energy") if "energy" in traits and is_active else None
