"""Short range, and the weapons that cover is no help against."""

from collections.abc import Mapping

from ...rules.named import Bearing
from ...rules.sight.weapon_rules import WeaponRules
from .constants import SHORT_RANGE

TRAITS = "Weapon traits"


class _XenotacticsWeapons(WeaponRules):
    section = TRAITS

    def bands(self, on: Bearing) -> Mapping[str, float]:
        does_range_matter = any({"close", "far"} & {*each.when} for rule in on.rules for each in rule.effects)
        return {"short range": SHORT_RANGE} if does_range_matter else {}

    def ignored_by(self, on: Bearing) -> tuple[str, ...]:
        return ("cover",) * (self.is_melee(on.weapon) or on.cancels("cover"))


WEAPONS = _XenotacticsWeapons()
