"""The figures of an attack in either edition, opposed or not."""

from collections.abc import Collection
from dataclasses import replace
from typing import final

from ...rules.attacks.attack import Attack
from ...rules.attacks.attack_rules import AttackRules
from ...rules.attacks.attack_sheet import AttackSheet
from ...rules.base_contact import are_in_contact
from ...rules.named import Bearing, Party
from ...rules.profiles import is_melee, weapons_of
from ...rules.referee import Referee
from ...rules.sight.judgement import rule_on
from ...rules.sight.weapon_rules import is_within
from ...scene import Model, Weapon
from . import constants, dice
from .constants import is_first
from .dice import ATTACKER, OPPONENT, Side
from .keywords import is_lying
from .named_rules import rules_on
from .targeting import bars_to_attack

ATTACKS, OPPOSED, DEFENCE = "Attack rolls", "Opposed rolls", "Damage and defence rolls"
UNARMED = Weapon("Unarmed", {"firepower": 1, "damage": 1}, traits=("melee",))
REACTION, DODGED, REFLECTED = "reaction", "dodged", "reflected"


@final
class XenotacticsAttacks(AttackRules):
    modes = ("attack", "opposed", DODGED, REACTION, REFLECTED)
    standing_shots = moving_shots = modes[:1]
    needed = staticmethod(dice.needed)

    def attack(self, referee: Referee, attacker: Model, target: Model, weapon: Weapon, mode: str) -> Attack:
        answer = next(iter(reaction_weapons(referee, target, attacker)), None) if mode == "opposed" else None
        return attack(referee, attacker, target, weapon, mode, answer, mode)

    def powers(self, referee: Referee, model: Model) -> tuple[Weapon, ...]:
        return *rules_on(referee, model).attacks, UNARMED

    def blast_width(self, referee: Referee, attacker: Model, weapon: Weapon) -> float:
        return rules_on(referee, attacker, weapon=weapon).weapon.figures.get("blast", 0.0)


def weapons_held(referee: Referee, model: Model) -> list[Weapon]:
    """The weapons and powers that the model can attack with, as its rules leave them. Bare hands are not among them."""
    weapons = (*weapons_of(referee.scene, model), *rules_on(referee, model).attacks)
    uses = (rules_on(referee, model, weapon=each) for each in weapons)
    return [on.party.weapon for on in uses if on.party.weapon and not on.has("no-attack")]


def reaction_weapons(referee: Referee, model: Model, against: Model) -> list[Weapon]:
    """The weapons that the model could react to that enemy with, melee first."""
    gap, is_touching = referee.ruleset.sight.distance(model, against), are_in_contact(model, against)

    def is_usable(weapon: Weapon) -> bool:
        on = rules_on(referee, model, weapon=weapon)
        reaches = is_touching if is_melee(weapon) else is_within(gap, on.weapon.figures.get("range"))
        return reaches and not on.has("no-reaction")

    weapons = [] if is_lying(model) else [*weapons_held(referee, model), *[UNARMED] * (not is_first(referee.scene))]
    return sorted(filter(is_usable, weapons), key=lambda each: not is_melee(each))


def striking(model: Model, weapon: Weapon, is_reacting: bool) -> Party:
    """The model as it uses that weapon."""
    return Party(model, ("fighting" if is_melee(weapon) else "shooting", *["reacting"] * is_reacting), weapon)


def struck_by(weapon: Weapon) -> str:
    return "fought" if is_melee(weapon) else "shot-at"


def attack(
    referee: Referee,
    attacker: Model,
    target: Model,
    weapon: Weapon,
    mode: str,
    answer: Weapon | None = None,
    evasion: str = "",
) -> Attack:
    """An attack and whatever opposes it: an `answer` with that weapon, or an `evasion` of DODGED or REFLECTED."""
    ruling = referee.once(rule_on, attacker, target)
    apart = ruling.clear_distance or ruling.distance
    is_duel = answer is not None and is_melee(answer) and is_melee(weapon)
    shared = ("duel",) if is_duel else ("close",) if is_within(apart, constants.SHORT_RANGE) else ("far",)
    doing = (*striking(attacker, weapon, mode == REACTION).when, *shared)
    undergoing = (struck_by(weapon), *((*striking(target, answer, True).when, *shared) if answer else ()))
    sheet = AttackSheet(referee, attacker, target, weapon, mode, ATTACKS, doing, undergoing, answer)
    _reach(sheet, apart)
    _attack_dice(sheet, ruling.effects)
    _defence(sheet, sheet.ours, ruling.effects)
    if evasion == DODGED and not is_first(referee.scene) and not is_lying(target):
        _dodge(sheet)
    elif evasion == REFLECTED:
        _reflect(sheet)
    elif answer is not None:
        _strike_back(sheet, answer)
    guards = [f"Bodyguard ({each.id}, in play)" for each in guards_of(referee, target)]
    return replace(finished := _finished(sheet), to_come=(*finished.to_come, *guards))


def splash(referee: Referee, striker: Party, target: Model, effects: Collection[str] = ()) -> Attack:
    """The defence roll alone, of a model that takes damage meant for another, or from no weapon at all."""
    model, doing, weapon = striker
    assert weapon is not None
    mode = REACTION if "reacting" in doing else "attack"
    sheet = AttackSheet(referee, model, target, weapon, mode, DEFENCE, tuple(doing), (struck_by(weapon),))
    _defence(sheet, sheet.ours, effects)
    return _finished(sheet)


def guards_of(referee: Referee, model: Model) -> list[Model]:
    """The friends in base contact that could take hits meant for the model."""
    beside = (each for each in referee.scene.friends_of(model) if are_in_contact(model, each))
    return [each for each in beside if rules_on(referee, each).has("takes-hits")]


def _finished(sheet: AttackSheet) -> Attack:
    sheet.add("stuns pin", is_first(sheet.scene), "this edition", DEFENCE)
    return sheet.finished(dice.exchange, dice.WORDING)


def _reach(sheet: AttackSheet, apart: float) -> None:
    """Forbids an attack that cannot be made, or cannot reach its target."""
    sheet.forbidden += bars_to_attack(sheet.attacker, sheet.target, sheet.weapon)
    sheet.forbid_by(sheet.ours, "no-attack", f"The {sheet.weapon.name} is an action, and no attack")
    if sheet.mode == REACTION:
        sheet.forbid_by(sheet.ours, "no-reaction", f"The {sheet.weapon.name} is not for reactions")
    if not is_melee(sheet.weapon):
        sheet.sighted(constants.INVISIBILITY, constants.BODYGUARD)
        sheet.within_range(apart)


def _attack_dice(sheet: AttackSheet, effects: Collection[str]) -> None:
    if sheet.mode == REACTION:
        sheet.start("firepower", 1, "a reaction")
        sheet.start("damage", 1, "a reaction")
    else:
        sheet.ruled_weapon("firepower", sheet.ours, "firepower")
        sheet.ruled_weapon("damage", sheet.ours, "damage", usual=1)
    _aim(sheet, ATTACKER, sheet.ours, effects)
    sheet.switch("rolls ones", sheet.ours, "rolls-ones")
    sheet.switch("lowest die only", sheet.ours, "lowest-die-only")


def _aim(sheet: AttackSheet, side: Side, on: Bearing, effects: Collection[str]) -> None:
    """Adds what one side needs to hit, and what helps it."""
    sheet.ruled_stat(side.stat, on, "attack")
    is_higher = "high-ground" in effects and not on.cancels("high-ground")
    sheet.add(side.rerolls, is_higher, "high ground", constants.HIGH_GROUND)
    sheet.ruled(side.rerolls, on, "attack-re-rolls")
    sheet.ruled(side.impact, on, "extra-hits")
    sheet.switch(side.ones_again, on, "re-rolls-ones")
    weakness = _weakness(on)
    sheet.add(side.least, weakness, "damage taken")
    sheet.ruled(side.least, on.opposite, "lowest-hit", weakness)


def _weakness(on: Bearing) -> int:
    """The face below which a damaged model's rolls fail."""
    return on.model.wounds if on.model.wounds and on.has("hit-points") else 0


def _dodge(sheet: AttackSheet) -> None:
    move = sheet.theirs.stat("move")
    sheet.add(OPPONENT.dice, 1, "dodge", OPPOSED)
    sheet.start(OPPONENT.stat, None if move is None else int(move), f"{sheet.target.id}'s move")


def _reflect(sheet: AttackSheet) -> None:
    if is_lying(sheet.target) or not sheet.theirs.has("reflects"):
        sheet.forbid(f"{sheet.target.id} cannot reflect this attack.", constants.REACTIONS)
    sheet.add(OPPONENT.dice, 1, "reflect", OPPOSED)
    sheet.add("reflects", 1, "reflect", OPPOSED)
    sheet.ruled_stat(OPPONENT.stat, sheet.theirs, "attack")
    sheet.add(OPPONENT.least, _weakness(sheet.theirs), "damage taken")
    turned = sheet.ours.party._replace(model=sheet.target)
    back, _ = sheet.referee.ruleset.named.between(
        sheet.referee, turned, Party(sheet.attacker, (struck_by(sheet.weapon),))
    )
    _defence(sheet, back, rule_on(sheet.referee, sheet.target, sheet.attacker).effects, OPPONENT.victim)


def _strike_back(sheet: AttackSheet, answer: Weapon) -> None:
    effects = rule_on(sheet.referee, sheet.target, sheet.attacker).effects
    sheet.add(OPPONENT.dice, 1, f"reaction with the {answer.name}", OPPOSED)
    sheet.add(OPPONENT.damage, 1, "a reaction", OPPOSED)
    _aim(sheet, OPPONENT, sheet.theirs, effects)
    _defence(sheet, sheet.theirs, effects, OPPONENT.victim)


def _defence(sheet: AttackSheet, striker: Bearing, effects: Collection[str], whose: str = "") -> None:
    """Adds the defence of the model that is struck."""
    victim = striker.opposite
    sheet.ruled_stat(f"{whose}defence", victim, "defence")
    is_covered = "cover" in effects and "fighting" not in striker.party.when and not striker.cancels("cover")
    sheet.add(f"{whose}defence re-rolls", is_covered, "cover", constants.COVER)
    sheet.ruled(f"{whose}defence re-rolls", victim, "defence-re-rolls")
    sheet.add(f"{whose}defence fails below", _weakness(victim), "damage taken", DEFENCE)
    for switch in ("cannot-kill", "wounds-stun"):
        sheet.switch(whose + switch.replace("-", " "), striker, switch)
    for figure, switch in _OF_THE_VICTIM.items():
        sheet.switch(whose + figure, victim, switch)
    if whose and striker.has("cannot-kill"):
        sheet.stat("own health", victim.model, "health")
        sheet.add("own health", -victim.model.wounds, "wounds taken")


_OF_THE_VICTIM = {
    "ignores stuns": "hit-points",
    "stuns wound": "stuns-wound",
    dice.SHIELD: "shielded",
    "disintegrates": "disintegrates",
    "always pinned": "always-pinned",
}
