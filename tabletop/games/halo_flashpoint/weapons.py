"""The reach of close combat weapons, and the effects that a lunge ignores."""

from ...rules.named import Bearing
from ...rules.sight import Layout
from ...rules.sight.weapon_rules import WeaponRules
from ...scene import Model
from . import constants
from .cubes import cubemates_of

ABILITIES = "Abilities"


class _HaloWeapons(WeaponRules):
    section = ABILITIES

    def is_at_hand(self, layout: Layout, model: Model, target: Model) -> bool:
        return any(each.id == model.id for each in cubemates_of(layout, target))

    def ignored_by(self, on: Bearing) -> tuple[str, ...]:
        return tuple(filter(on.cancels, constants.RULE_WORDS.modifiers))


def is_lobbed(on: Bearing) -> bool:
    """Whether the weapon in use is aimed at a cube, as an explosive or a grenade is."""
    return on.has("explosive") or on.has("grenade")


WEAPONS = _HaloWeapons()
