"""The reach of close combat weapons, and the effects that a lunge ignores."""

from ...rules.named import Bearing
from ...rules.sight import Layout
from ...rules.sight.weapon_rules import WeaponRules
from ...scene import Model
from ...scene.keywords import keywords_of
from .cubes import cubemates_of

ABILITIES = "Abilities"
IGNORED_BY_LUNGE = "attacker-crouched", "friendly-fire"


class _HaloWeapons(WeaponRules):
    section = ABILITIES

    def is_at_hand(self, layout: Layout, model: Model, target: Model) -> bool:
        return any(each.id == model.id for each in cubemates_of(layout, target))

    def ignored_by(self, on: Bearing) -> tuple[str, ...]:
        weapon = on.weapon
        return IGNORED_BY_LUNGE * ("lunge" in keywords_of(weapon))


WEAPONS = _HaloWeapons()
