"""How far a game's weapons reach, and the effects that their traits ignore."""

from collections.abc import Mapping

from ...geometry import AT_LIMIT
from ...scene import Model, Scene, Weapon
from ..base_contact import are_in_contact
from ..named import Bearing
from ..profiles import is_melee, weapons_of
from ..reliance import relies_on_limit
from .layout import Layout
from .sighting import AnySighting


class WeaponRules:
    """What a weapon changes in a ruling. A game overrides what differs. Ranges are in its own units."""

    section = ""  # where the book describes weapons' traits
    # What named rules call the ordinary shot, for the shooter and for the target.
    circumstances: tuple[tuple[str, ...], tuple[str, ...]] = ("shooting",), ("shot-at",)

    def is_melee(self, weapon: Weapon) -> bool:
        return is_melee(weapon)

    def first_gun(self, scene: Scene, model: Model) -> Weapon | None:
        """The model's first weapon that is not for melee."""
        return next((weapon for weapon in weapons_of(scene, model) if not self.is_melee(weapon)), None)

    def reaches(self, weapon: Weapon, sighting: AnySighting, apart: float) -> bool:
        """Whether the weapon reaches a target at the range `apart`, in sight or not."""
        if not self.is_melee(weapon):
            return is_within(apart, weapon.figures.get("range"))
        if isinstance(sighting.target, Model):
            return self.is_at_hand(sighting.layout, sighting.viewer, sighting.target)
        return is_within(apart, 0)

    def is_at_hand(self, layout: Layout, model: Model, target: Model) -> bool:
        """Whether the two are near enough for melee."""
        return are_in_contact(model, target)

    def bands(self, on: Bearing) -> Mapping[str, float]:
        """The shorter ranges within which the weapon in use does better, by name."""
        return {}

    def ignored_by(self, on: Bearing) -> tuple[str, ...]:
        """The effects that do not count against the weapon in use."""
        return ()


def is_within(apart: float, limit: float | None) -> bool:
    """Whether a range meets a limit. None is no limit."""
    if limit is None:
        return True
    relies_on_limit(limit)
    return apart <= limit + AT_LIMIT
