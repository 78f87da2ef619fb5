"""The figures of a ranged, melee or area attack."""

from collections.abc import Collection
from typing import final

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_rules import AttackRules
from ...rules.attacks.attack_sheet import AttackSheet
from ...rules.referee import Referee
from ...rules.sight import Findings, sighting_of
from ...rules.sight.judgement import rule_on
from ...scene import Model, Weapon
from ...scene.keywords import keywords_of
from . import constants, dice
from .cover import judge_terrain
from .engagement import judge_engagement, why_cannot_shoot
from .keywords import LEVELLED, is_melee
from .weapons import WEAPONS

ROLLS, MODIFIERS, DEFENCES, TOKENS = "5.2 Making Attack Rolls", "5.5 Attack Modifiers", "5.6 Defenses", "6 Tokens"


@final
class BreachstormAttacks(AttackRules):
    modes = ("attack",)

    def attack(self, referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
        return attack(referee, attacker, target, weapon)


def attack(
    referee: Referee, attacker: Model, target: Model, weapon: Weapon, caught: Collection[str] | None = None
) -> Attack:
    """The attack on one unit. Under an area attack, `caught` has the effects on it, judged from the marker."""
    sheet = AttackSheet(referee, attacker, target, weapon, "attack", ROLLS)
    effects = _reach(sheet) if caught is None else caught
    sheet.of_weapon("accuracy", "accuracy")
    sheet.add("accuracy", -("obscured" in effects), "obscured", constants.COVER)
    sheet.add("accuracy", -("target-engaged" in effects), "target engaged", constants.ENGAGEMENT)
    sheet.add("best dice lost", "cover" in effects, "cover", constants.COVER)
    sheet.add("re-rolls", "concussion" in target.status, "concussion token", TOKENS)
    sheet.start("result", 2 * ("marker" in target.status), "marker token")
    sheet.start("extra d3", 0, "concentrate")
    sheet.stat("evade", target, "evade")
    _hit_levels(sheet)
    sheet.start("damage", 2 * ("rend" in target.status), "rend token")
    sheet.keyword("assassinate", weapon, "assassinate")
    _defences(sheet)
    return sheet.finished(dice.attack, dice.WORDING)


def _reach(sheet: AttackSheet) -> tuple[str, ...]:
    weapon, melee = sheet.weapon, is_melee(sheet.weapon)
    if not melee and "indirect" not in keywords_of(weapon):
        ruling = sheet.sighted(constants.ENGAGEMENT)
    else:
        ruling = rule_on(sheet.referee, sheet.attacker, sheet.target)
        if melee and not ruling.visible:
            sheet.forbidden.append(ruling.cited[0])
        if not melee and (why_not := why_cannot_shoot(sheet.referee.layout, sheet.attacker)):
            sheet.forbidden.append(why_not)
    sheet.within_range(ruling.distance, limit=WEAPONS.range_of(weapon))
    # An area attack is judged from its marker, which is taken to be on the target.
    if melee or "blast" in weapon.figures:
        return ()
    return ruling.effects if ruling.visible else _effects_unseen(sheet)


def _effects_unseen(sheet: AttackSheet) -> tuple[str, ...]:
    sighting, findings = sighting_of(sheet.referee.layout, sheet.attacker, sheet.target), Findings()
    judge_terrain(sighting, findings)
    judge_engagement(sighting, findings)
    return tuple(findings.effects)


def _hit_levels(sheet: AttackSheet) -> None:
    weapon, traits = sheet.weapon, keywords_of(sheet.weapon)
    levels = sorted(weapon.figures.get("hits", ())) or [(None, None)] * len(dice.LEVELS)
    sheet.start("hit levels", len(levels), f"the {weapon.name}")
    for level, (result, damage) in enumerate(levels, 1):
        name = dice.level_name(level)
        sheet.start(f"{name} on", result, f"the {weapon.name}'s {name} result")
        sheet.start(f"{name} damage", damage, f"the {weapon.name}'s {name} damage")
    held = [modifier for trait, modifier in LEVELLED.items() if trait in traits]
    for name, level in dict(sorted(held, reverse=True)).items():
        sheet.add(f"{name} from level", level, f"the {weapon.name}", MODIFIERS)


def _defences(sheet: AttackSheet) -> None:
    target, keywords = sheet.target, keywords_of(sheet.target)
    for rank, armor in enumerate(sorted(keywords.numbers("armor"), reverse=True)[: dice.MOST_ARMORS]):
        sheet.add(dice.armor_figure(rank), armor, f"{target.id}'s defence", DEFENCES)
    for name in ("dodge", "resist"):
        sheet.add(name, name in keywords, f"{target.id}'s defence", DEFENCES)
