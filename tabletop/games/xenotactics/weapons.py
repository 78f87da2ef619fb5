"""Short range, and the weapons that cover is no help against."""

from collections.abc import Mapping

from ...rules.keywords import keywords_of
from ...rules.sight.weapon_rules import WeaponRules
from ...scene import Weapon

TRAITS = "Weapon traits"
SHORT_RANGE = 8.0


class _XenotacticsWeapons(WeaponRules):
    section = TRAITS

    def bands(self, weapon: Weapon) -> Mapping[str, float]:
        return {"short range": SHORT_RANGE} if "close-impact" in keywords_of(weapon) else {}

    def ignored_by(self, weapon: Weapon) -> tuple[str, ...]:
        return ("cover",) * (self.is_melee(weapon) or "ignores-cover" in keywords_of(weapon))


WEAPONS = _XenotacticsWeapons()
