"""The modifiers of ranged attacks, close combat and psychic tests."""

from collections.abc import Collection
from typing import final

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_rules import AttackRules
from ...rules.attacks.attack_sheet import AttackSheet
from ...rules.keywords import keywords_of
from ...rules.profiles import is_melee, stat_of, weapons_of
from ...rules.referee import Referee
from ...rules.sight.weapon_rules import is_within
from ...scene import Model, Scene, Weapon
from . import constants, dice, psychic_powers
from .health import WALKING_WOUNDED, is_down_to
from .keywords import KNOWN, is_area, is_mech, why_no_cover_fire
from .psychic_powers import is_power
from .weapons import WEAPONS

PSYCHICS, HEALTH_EFFECTS = "Casting Psychic Abilities", "Health Effects"
BARE_HANDS = Weapon("Bare hands", {"damage": 0}, traits=("melee",))
_KNOWN = (*KNOWN, *psychic_powers.KEYWORDS)


@final
class StarBreachAttacks(AttackRules):
    modes = ("fire", "advance", "cover-fire", "focus-fire", "defensive-fire", "close-combat")

    def attack(self, referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
        if is_power(weapon):
            return psychic_test(referee, attacker, target, weapon, mode)
        if mode == "close-combat" or is_melee(weapon):
            return close_combat(referee, attacker, target, weapon, combat_weapons(referee.scene, target)[0])
        return ranged(referee, attacker, target, weapon, mode)

    def powers(self, model: Model) -> tuple[Weapon, ...]:
        return *psychic_powers.powers_of(model), BARE_HANDS


def ranged(
    referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str, caught: Collection[str] | None = None
) -> Attack:
    """A shot. In a target area, `caught` has the effects on the model, which needs no sight or range of its own."""
    sheet = AttackSheet(referee, attacker, target, weapon, mode, constants.RANGED_ATTACKS)
    distance = referee.layout.sight.distance(attacker, target)
    if caught is None:
        caught = sheet.sighted().effects
        sheet.within_range(distance)
    if mode == "cover-fire" and (why_not := why_no_cover_fire(weapon)):
        sheet.forbidden.append(why_not)
    sheet.of_weapon("attack rolls", "attacks", usual=1)
    _aim(sheet, distance, caught)
    _dodge(sheet, caught)
    sheet.of_weapon("damage", "damage", usual=0 if "fixed-wounds" in keywords_of(weapon) else None)
    sheet.keyword("fixed wounds", weapon, "fixed-wounds")
    _armor(sheet, "armor", target)
    return sheet.finished(dice.shot, _KNOWN, dice.WORDING)


def _aim(sheet: AttackSheet, distance: float, effects: Collection[str]) -> None:
    attacker, weapon = sheet.attacker, sheet.weapon
    _initiative(sheet, "attack", attacker)
    _walking_wounded(sheet, "attack", attacker)
    _having_moved(sheet)
    sheet.add("attack", -2 * (sheet.mode == "cover-fire"), "cover fire")
    sheet.add("attack", -2 * (sheet.mode == "defensive-fire" and not is_mech(attacker)), "answering an assault")
    if "unseen" in effects:
        sheet.add("attack", -2, "thrown unseen", constants.GRENADES)
    else:
        sheet.add("attack", -is_area(weapon), "area weapon")
    for band, limit in WEAPONS.bands(weapon).items():
        sheet.add("attack", is_within(distance, limit), band)
    sheet.add("attack", 2 * ("high-ground" in effects), "high ground", constants.HIGH_GROUND)
    sheet.add("attack", min(keywords_of(attacker)["deadeye"], 2 if is_area(weapon) else 1), "deadeye")


def _having_moved(sheet: AttackSheet) -> None:
    words = keywords_of(sheet.attacker, sheet.weapon)
    is_steady = any(word in words for word in ("mech", "compact", "fire-and-movement"))
    has_moved = sheet.mode == "advance" or "advanced" in sheet.attacker.status
    sheet.add("attack", -(has_moved and not is_steady), "moved first")


def _dodge(sheet: AttackSheet, effects: Collection[str]) -> None:
    target, traits = sheet.target, keywords_of(sheet.weapon)
    _initiative(sheet, "dodge", target)
    if "ignores-dodge-modifiers" in traits:
        return
    if sheet.mode != "focus-fire" or "unwieldy" in traits or "grenade" in traits:
        has_cover = "partial-cover" in effects and "partial-cover" not in WEAPONS.ignored_by(sheet.weapon)
        sheet.add("dodge", has_cover, "partial cover", constants.PARTIAL_COVER)
        sheet.add("dodge", 2 * ("down" in target.status and not is_mech(target)), "down")
    sheet.add("dodge", "stealth" in keywords_of(target), "stealth")


def _initiative(sheet: AttackSheet, figure: str, model: Model) -> None:
    sheet.stat(figure, model, "initiative")
    initiative = stat_of(sheet.scene, model, "initiative")
    if is_mech(model) and is_down_to(sheet.scene, model, 1) and initiative is not None:
        sheet.add(figure, min(2 - initiative, 0), "circuitry malfunction", HEALTH_EFFECTS)


def _walking_wounded(sheet: AttackSheet, figure: str, model: Model) -> None:
    is_hurt = is_down_to(sheet.scene, model, WALKING_WOUNDED) and not is_mech(model)
    sheet.add(figure, -2 * is_hurt, "walking wounded", HEALTH_EFFECTS)


def _armor(sheet: AttackSheet, figure: str, model: Model) -> None:
    sheet.stat(figure, model, "armor")
    sheet.keyword(figure, model, "tough-skin")
    sheet.keyword(f"{figure} halves", model, "plasma-shielding")


def combat_weapons(scene: Scene, model: Model) -> list[Weapon]:
    """The weapons that the model can fight with, best first: by initiative, and then by damage."""
    usable = [weapon for weapon in weapons_of(scene, model) if not is_area(weapon)] or [BARE_HANDS]
    return sorted(usable, key=lambda each: (-keywords_of(each)["close-combat"], -each.figures.get("damage", 0)))


def close_combat(
    referee: Referee, attacker: Model, target: Model, weapon: Weapon, answer: Weapon, loser: str = ""
) -> Attack:
    """One round of close combat, as if the two had met. `loser` lost the round before."""
    sheet = AttackSheet(referee, attacker, target, weapon, "close-combat", constants.CLOSE_COMBAT)
    if is_area(weapon):
        sheet.forbid(f"The {weapon.name} is an area weapon, and no use in close combat.", constants.AREA_WEAPONS)
    sides = ("attack", "damage", attacker, weapon), ("defence", "damage back", target, answer)
    for figure, damage, model, held in sides:
        _initiative(sheet, figure, model)
        _walking_wounded(sheet, figure, model)
        sheet.keyword(figure, held, "close-combat")
        sheet.keyword(figure, model, "fighting-instinct")
        sheet.add(figure, -2 * (model.id == loser), "lost the last round")
        sheet.of_weapon(damage, "damage", usual=0, weapon=held)
    _armor(sheet, "armor", target)
    _armor(sheet, "own armor", attacker)
    return sheet.finished(dice.close_combat, _KNOWN, dice.WORDING)


def psychic_test(referee: Referee, psychic: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
    sheet, power = AttackSheet(referee, psychic, target, weapon, mode, PSYCHICS), psychic_powers.POWERS[weapon.name]
    if target.id != psychic.id:
        sheet.within_range(referee.layout.sight.distance(psychic, target))
        if power.needs_sight:
            sheet.sighted()
    _initiative(sheet, "attack", psychic)
    _having_moved(sheet)
    sheet.keyword("attack", psychic, "psychic-prowess")
    sheet.start("power level", psychic_powers.LEVELS[power.name], power.name)
    sheet.add("fixed wounds", power.wounds, power.name)
    return sheet.finished(dice.cast, _KNOWN, dice.WORDING)
