"""The figures of a ranged, melee or area attack."""

from collections.abc import Collection
from dataclasses import replace
from typing import final

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_rules import AttackRules
from ...rules.attacks.attack_sheet import AttackSheet
from ...rules.named import Party
from ...rules.profiles import weapons_of
from ...rules.referee import Referee
from ...rules.sight import Findings, sighting_of
from ...rules.sight.judgement import rule_on
from ...scene import Model, Weapon
from ...scene.keywords import keywords_of
from . import constants, dice
from .cover import judge_terrain
from .engagement import judge_engagement, why_cannot_shoot
from .keywords import is_melee
from .weapons import WEAPONS

ROLLS, MODIFIERS, DEFENCES = "5.2 Making Attack Rolls", "5.5 Attack Modifiers", "5.6 Defenses"


@final
class BreachstormAttacks(AttackRules):
    modes = standing_shots = moving_shots = ("attack",)
    needed = staticmethod(dice.needed)

    def attack(self, referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
        return attack(referee, attacker, target, weapon)

    def powers(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        return referee.ruleset.named.on(referee, model).attacks

    def may_hit_unseen(self, referee: Referee, attacker: Model, weapon: Weapon) -> bool:
        return referee.ruleset.named.on(referee, attacker, weapon=weapon).has("indirect")

    def blast_width(self, referee: Referee, attacker: Model, weapon: Weapon) -> float:
        return 2 * weapon.figures.get("blast", 0.0)


def attack(
    referee: Referee, attacker: Model, target: Model, weapon: Weapon, caught: Collection[str] | None = None
) -> Attack:
    """The attack on one unit. Under an area attack, `caught` has the effects on it, judged from the marker."""
    sheet = _sheet(referee, attacker, target, weapon)
    effects = {*(_reach(sheet) if caught is None else caught)} - {*WEAPONS.ignored_by(sheet.ours)}
    _attack_roll(sheet)
    sheet.add("accuracy", -("obscured" in effects), "obscured", constants.COVER)
    sheet.add("accuracy", -("target-engaged" in effects), "target engaged", constants.ENGAGEMENT)
    sheet.add("best dice lost", "cover" in effects, "cover", constants.COVER)
    sheet.start("extra d3", 0, "concentrate")
    _damage(sheet)
    _defences(sheet)
    wording = {each.figure: "" for each in sheet.modifiers if each.figure.startswith(dice.OF_RIPOSTE)}
    return sheet.finished(dice.attack, dice.WORDING | wording)


def parties(attacker: Model, target: Model, weapon: Weapon) -> tuple[Party, Party]:
    doing, undergoing = ("fighting", "fought") if is_melee(weapon) else ("shooting", "shot-at")
    return Party(attacker, (doing,), weapon), Party(target, (undergoing,))


def _sheet(referee: Referee, attacker: Model, target: Model, weapon: Weapon) -> AttackSheet:
    doing, undergoing = (tuple(each.when) for each in parties(attacker, target, weapon))
    return AttackSheet(referee, attacker, target, weapon, "attack", ROLLS, doing, undergoing)


def _attack_roll(sheet: AttackSheet) -> None:
    sheet.ruled_weapon("accuracy", sheet.ours, "accuracy")
    sheet.ruled("re-rolls", sheet.ours)
    sheet.start("result", 0, "the dice alone")
    sheet.ruled("result", sheet.ours)
    sheet.ruled_stat("evade", sheet.theirs, "evade")
    weapon = sheet.weapon
    levels = sorted(weapon.figures.get("hits", ())) or [(None, None)] * len(dice.LEVELS)
    sheet.start("hit levels", len(levels), f"the {weapon.name}")
    for level, (result, damage) in enumerate(levels, 1):
        name = dice.level_name(level)
        sheet.start(f"{name} on", result, f"the {weapon.name}'s {name} result")
        sheet.start(f"{name} damage", damage, f"the {weapon.name}'s {name} damage")


def _reach(sheet: AttackSheet) -> tuple[str, ...]:
    weapon, melee = sheet.weapon, is_melee(sheet.weapon)
    if not melee and not sheet.ours.has("indirect"):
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


def _damage(sheet: AttackSheet) -> None:
    """Adds what a hit does. "rend" comes with any hit, and "moderate-rend" only with a moderate one or better."""
    traits = keywords_of(sheet.weapon)
    for name in filter(sheet.ours.has, constants.MODIFIERS):
        levels = (
            rank for rank, level in enumerate(dice.LEVELS, 1) if f"{level}-{name}" in traits and name not in traits
        )
        sheet.add(f"{name} from level", next(levels, 1), f"the {sheet.weapon.name}", MODIFIERS)
    sheet.start("damage", 0, "the hit level alone")
    sheet.ruled("damage", sheet.ours)
    sheet.ruled("damage", sheet.theirs, "damage-taken")
    sheet.switch("assassinate", sheet.ours, "assassinate")


def _defences(sheet: AttackSheet) -> None:
    source = f"{sheet.target.id}'s defence"
    armors = sorted((each.amount for each in sheet.theirs.sources("add", "armor")), reverse=True)
    for rank, armor in enumerate(armors[: dice.MOST_ARMORS]):
        sheet.add(dice.armor_figure(rank), int(armor), source, DEFENCES)
    for name in (dice.DODGE, "resist"):
        sheet.add(name, sheet.theirs.has(name), source, DEFENCES)
    may_riposte = sheet.theirs.has(dice.RIPOSTE) and not sheet.attacker.off_table
    if may_riposte and (back := riposte_sheet(sheet.referee, sheet.target, sheet.attacker)):
        sheet.add(dice.RIPOSTE, 1, source, DEFENCES)
        sheet.modifiers += [replace(each, figure=dice.OF_RIPOSTE + each.figure) for each in back.modifiers]


def riposte_sheet(referee: Referee, unit: Model, attacker: Model) -> AttackSheet | None:
    """The attack roll of the unit's first melee weapon that reaches the attacker, if one does."""
    for weapon in filter(is_melee, weapons_of(referee.scene, unit)):
        _reach(sheet := _sheet(referee, unit, attacker, weapon))
        if not sheet.forbidden:
            _attack_roll(sheet)
            return sheet
    return None
