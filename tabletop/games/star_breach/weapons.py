"""Half range, and the weapons that partial cover is no help against."""

from collections.abc import Mapping

from ...rules.keywords import keywords_of
from ...rules.sight.weapon_rules import WeaponRules
from ...scene import Weapon
from . import constants


class _StarBreachWeapons(WeaponRules):
    section = constants.RANGED_ATTACKS

    def bands(self, weapon: Weapon) -> Mapping[str, float]:
        return {"half range": weapon.figures["range"] / 2} if weapon.figures.get("range") else {}

    def ignored_by(self, weapon: Weapon) -> tuple[str, ...]:
        traits = keywords_of(weapon)
        ignores_cover = "ignores-cover" in traits or "ignores-dodge-modifiers" in traits or self.is_melee(weapon)
        return ("partial-cover",) * ignores_cover


WEAPONS = _StarBreachWeapons()
