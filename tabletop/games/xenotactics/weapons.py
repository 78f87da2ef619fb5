"""Short range, and the weapons that cover is no help against."""

from collections.abc import Mapping

from ...rules.named import Bearing
from ...rules.sight.weapon_rules import WeaponRules
from ...scene.keywords import keywords_of

TRAITS = "Weapon traits"
SHORT_RANGE = 8.0


class _XenotacticsWeapons(WeaponRules):
    section = TRAITS

    def bands(self, on: Bearing) -> Mapping[str, float]:
        weapon = on.weapon
        return {"short range": SHORT_RANGE} if "close-impact" in keywords_of(weapon) else {}

    def ignored_by(self, on: Bearing) -> tuple[str, ...]:
        weapon = on.weapon
        return ("cover",) * (self.is_melee(weapon) or "ignores-cover" in keywords_of(weapon))


WEAPONS = _XenotacticsWeapons()
