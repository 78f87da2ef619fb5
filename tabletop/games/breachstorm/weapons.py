"""The reach of melee weapons, and what they ignore."""

from ...rules.named import Bearing
from ...rules.sight import AnySighting
from ...rules.sight.weapon_rules import WeaponRules, is_within
from ...scene import Weapon
from . import constants
from .keywords import is_melee


class _BreachstormWeapons(WeaponRules):
    section = constants.ATTACKS

    def is_melee(self, weapon: Weapon) -> bool:
        return is_melee(weapon)

    def range_of(self, weapon: Weapon) -> float | None:
        """In inches, or None for no limit. A melee weapon that gives none reaches across the engagement zone."""
        given = weapon.figures.get("range")
        return (given or constants.ENGAGEMENT_INCHES) if is_melee(weapon) else given

    def reaches(self, weapon: Weapon, sighting: AnySighting, apart: float) -> bool:
        return is_within(apart, self.range_of(weapon))

    def ignored_by(self, on: Bearing) -> tuple[str, ...]:
        ignored = ("cover", "obscured") * is_melee(on.weapon)
        return *ignored, *(each for each in constants.RULE_WORDS.modifiers if each not in ignored and on.cancels(each))


WEAPONS = _BreachstormWeapons()
