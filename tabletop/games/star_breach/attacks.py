"""The modifiers of ranged attacks, close combat and psychic tests."""

from collections.abc import Collection
from dataclasses import replace
from typing import final

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_rules import AttackRules
from ...rules.attacks.attack_sheet import AttackSheet
from ...rules.named import Bearing, Party
from ...rules.profiles import is_melee
from ...rules.referee import Referee
from ...rules.sight.judgement import rule_on
from ...rules.sight.weapon_rules import is_within
from ...scene import Model, Weapon
from ...scene.named_rule import PICKED
from . import constants, dice
from .keywords import is_area
from .named_rules import NAMED
from .orders import ADVANCED, DOWN
from .psychic_powers import power_named, powers_of
from .weapons import BARE_HANDS, WEAPONS, combat_weapons, guns_of, why_no_cover_fire

PSYCHICS = "Casting Psychic Abilities"
# What each side is doing, in the words of the named rules.
SHOT_AT, FIGHTING = ("shot-at", "dodging", "2d6"), ("close-combat", "2d6")
COVER_BONUS, DOWN_BONUS = 1, 2


@final
class StarBreachAttacks(AttackRules):
    modes = ("fire", "advance", "cover-fire", "focus-fire", "defensive-fire", "close-combat")
    standing_shots, moving_shots = ("fire", "focus-fire"), ("advance",)
    needed = staticmethod(dice.needed)

    def attack(self, referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
        if power_named(referee, weapon):
            return psychic_test(referee, attacker, target, weapon, mode)
        if mode == "close-combat" or is_melee(weapon):
            return close_combat(referee, attacker, target, weapon, combat_weapons(referee, target)[0], meeting=True)
        return ranged(referee, attacker, target, weapon, mode)

    def powers(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        other_forms = (gun for gun in guns_of(referee, model) if gun not in model.weapons)
        return *other_forms, *powers_of(referee, model), BARE_HANDS

    def guns(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        return tuple(gun for gun in super().guns(referee, model) if not NAMED.has(referee, model, "lays-smoke", gun))

    def may_hit_unseen(self, referee: Referee, attacker: Model, weapon: Weapon) -> bool:
        on = NAMED.on(referee, attacker, weapon=weapon)
        return bool(power_named(referee, weapon) or on.has("spotted-fire"))

    def blast_width(self, referee: Referee, attacker: Model, weapon: Weapon) -> float:
        return 2 * constants.AREA_RADIUS * is_area(weapon)


def shooting(mode: str) -> tuple[str, ...]:
    return "shooting", mode, "acting", "2d6"


def casting(mode: str) -> tuple[str, ...]:
    return "casting", mode, "acting", "2d6"


def ranged(
    referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str, caught: Collection[str] | None = None
) -> Attack:
    """A shot. In a target area, `caught` has the effects on the model, which needs no sight or range of its own."""
    sheet = AttackSheet(referee, attacker, target, weapon, mode, constants.RANGED_ATTACKS, shooting(mode), SHOT_AT)
    distance = referee.layout.sight.distance(attacker, target)
    if caught is None:
        caught = _effects_in_sight(sheet)
        sheet.within_range(distance)
    _bars_to_shooting(sheet)
    sheet.ruled_weapon("attack rolls", sheet.ours, "attacks", usual=1)
    _aim(sheet, distance, caught)
    _dodge(sheet, caught)
    _damage(sheet, sheet.ours, sheet.theirs)
    sheet.switch("cannot be hit", sheet.theirs, "cannot-be-hit")
    return sheet.finished(dice.shot, dice.WORDING)


def _effects_in_sight(sheet: AttackSheet) -> Collection[str]:
    """Forbids a shot at a soldier that is unseen or hidden, and returns the effects on it."""
    layout, ruling = sheet.referee.layout, sheet.referee.once(rule_on, sheet.attacker, sheet.target)
    friends = sheet.scene.friends_of(sheet.attacker)
    if not ruling.visible and sheet.ours.has("spotted-fire") and layout.sees(friends, [sheet.target]).any():
        return ("partial-cover",)
    # An area is aimed at a point, so nobody in it is picked.
    if ruling.visible and (sheet.mode == "cover-fire" or is_area(sheet.weapon)):
        return ruling.effects
    return sheet.sighted(*(each.rule.section for each in sheet.theirs.sources("grant", "hidden"))).effects


def _bars_to_shooting(sheet: AttackSheet) -> None:
    if sheet.mode == "cover-fire" and (why_not := why_no_cover_fire(sheet.referee, sheet.attacker, sheet.weapon)):
        sheet.forbidden.append(why_not)
    sheet.forbid_by(sheet.ours, "no-attack", f"The {sheet.weapon.name} makes no attack")
    sheet.forbid_by(sheet.ours, "cannot-shoot", f"{sheet.attacker.id} cannot shoot")
    sheet.forbid_by(sheet.theirs, "never-targeted", f"{sheet.target.id} cannot be shot at")


def _aim(sheet: AttackSheet, distance: float, effects: Collection[str]) -> None:
    on = sheet.ours
    sheet.ruled_stat("attack", on, "initiative")
    _having_moved(sheet)
    sheet.add("attack", -2 * (sheet.mode == "cover-fire"), "cover fire")
    is_answering = sheet.mode == "defensive-fire" and not on.cancels("answering-an-assault")
    sheet.add("attack", -2 * is_answering, "answering an assault")
    if "unseen" in effects:
        sheet.add("attack", -2, "thrown unseen", constants.GRENADES)
    else:
        sheet.add("attack", -is_area(sheet.weapon), "area weapon")
    for band, limit in WEAPONS.bands(on).items():
        sheet.add("attack", is_within(distance, limit), band)
    sheet.add("attack", 2 * ("high-ground" in effects), "high ground", constants.HIGH_GROUND)
    sheet.ruled("attack", on, "aim")


def _having_moved(sheet: AttackSheet) -> None:
    has_moved = sheet.mode == "advance" or ADVANCED in sheet.attacker.status
    sheet.add("attack", -(has_moved and not sheet.ours.cancels("moved-first")), "moved first")


def _dodge(sheet: AttackSheet, effects: Collection[str]) -> None:
    on = sheet.theirs
    sheet.ruled_stat("dodge", on, "move" if on.has("dodges-with-move") else "initiative")
    first = len(sheet.modifiers)
    if sheet.mode != "focus-fire" or sheet.ours.has("cannot-focus"):
        if "partial-cover" in effects and not on.cancels("partial-cover") and not on.has("no-cover"):
            sheet.add("dodge", COVER_BONUS, "partial cover", constants.PARTIAL_COVER)
        if DOWN in on.model.status and not on.cancels("down"):
            sheet.add("dodge", DOWN_BONUS, "down")
            sheet.ruled("dodge", on, "down-bonus", DOWN_BONUS)
    sheet.ruled("dodge", on)
    if on.cancels("dodge-bonuses"):
        sheet.modifiers[first:] = [each for each in sheet.modifiers[first:] if (each.amount or 0) < 0]


def _damage(sheet: AttackSheet, dealer: Bearing, victim: Bearing, back: str = "", whose: str = "") -> None:
    """Adds what one side's hit does. In close combat the other way round has the figures "... back" and "own ..."."""
    is_harmless = dealer.has("no-damage") or dealer.has("no-attack")
    is_optional = is_harmless or sheet.mode == "close-combat" or dealer.count("fixed-wounds")
    sheet.of_weapon(f"damage{back}", "damage", 0 if is_optional else None, dealer.party.weapon)
    sheet.ruled(f"damage{back}", dealer, "damage")
    sheet.ruled(f"damage{back}", victim, "damage-taken")
    sheet.ruled(f"fixed wounds{back}", dealer, "fixed-wounds")
    sheet.ruled(f"sure wounds{back}", dealer, "sure-wounds")
    sheet.switch(f"harmless{back}", dealer, "no-damage")
    sheet.ruled_stat(f"{whose}armor", victim, "armor")
    sheet.switch(f"{whose}armor halves", victim, "halves-damage")
    sheet.switch(f"{whose}margin ignored", victim, "flat-damage")


def fighters(assaulter: Model, defender: Model, weapon: Weapon, answer: Weapon, *also: str) -> tuple[Party, Party]:
    return Party(assaulter, (*FIGHTING, "acting", *also), weapon), Party(defender, (*FIGHTING, *also), answer)


def close_combat(
    referee: Referee,
    attacker: Model,
    target: Model,
    weapon: Weapon,
    answer: Weapon,
    loser: str = "",
    meeting: bool = False,
) -> Attack:
    """One round of close combat. `loser` lost the round before. If they are only `meeting`, what that does counts."""
    ours, theirs = fighters(attacker, target, weapon, answer, *["combat-begins"] * meeting)
    sheet = AttackSheet(
        referee,
        attacker,
        target,
        weapon,
        "close-combat",
        constants.CLOSE_COMBAT,
        (*ours.when,),
        (*theirs.when,),
        answer,
    )
    if is_area(weapon):
        sheet.forbid(f"The {weapon.name} is an area weapon, and no use in close combat.", constants.AREA_WEAPONS)
    sheet.forbid_by(sheet.theirs, "never-targeted", f"{target.id} cannot be assaulted")
    for figure, on, enemy in (("attack", sheet.ours, sheet.theirs), ("defence", sheet.theirs, sheet.ours)):
        if lost := enemy.count("sure-wounds"):
            weakened = replace(on.model, wounds=on.model.wounds + lost)
            on = NAMED.on(referee, weakened, *on.party.when, weapon=on.party.weapon, other=on.other)
        sheet.ruled_stat(figure, on, "initiative")
        sheet.ruled(figure, on, "combat")
        sheet.add(figure, -2 * (on.model.id == loser and not on.cancels("lost-the-last-round")), "lost the last round")
    _damage(sheet, sheet.ours, sheet.theirs)
    _damage(sheet, sheet.theirs, sheet.ours, " back", "own ")
    return sheet.finished(dice.close_combat, dice.WORDING)


def psychic_test(referee: Referee, psychic: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
    """The test for a power. With the psychic as its own `target`, nobody need be in range."""
    sheet = AttackSheet(referee, psychic, target, weapon, mode, PSYCHICS, casting(mode), ())
    held, *_ = power_named(referee, weapon)
    rule, effect = held.rule, held.effect
    if target.id != psychic.id and effect.on != "self":
        if effect.on in PICKED and not sheet.ours.is_meant_for(held, sheet.theirs):
            sheet.forbid(f"{rule.name} cannot be cast on {target.id}. {rule.text}", rule.section)
        sheet.within_range(referee.layout.sight.distance(psychic, target))
        if effect.in_sight and not (ruling := referee.once(rule_on, psychic, target)).visible:
            sheet.forbidden.append(ruling.cited[0])
    sheet.ruled_stat("attack", sheet.ours, "initiative")
    _having_moved(sheet)
    sheet.ruled("attack", sheet.ours, "casting")
    sheet.start("power level", effect.cost, rule.name)
    sheet.ruled("power level", sheet.ours, base=effect.cost or 0)
    sheet.add("fixed wounds", effect.wound, rule.name)
    test = sheet.finished(dice.cast, dice.WORDING)
    left = (f"the effect of {rule.name}",) * bool(rule.left)
    return replace(test, not_applied=(*test.not_applied, *left), power="" if effect.wound else rule.text)
