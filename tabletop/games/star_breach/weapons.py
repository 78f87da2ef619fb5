"""What a soldier can shoot and fight with, half range, and what partial cover is no help against."""

from collections.abc import Mapping

from ...rules.named import Bearing, OnTable
from ...rules.profiles import is_melee, weapons_of
from ...rules.sight import Reason
from ...rules.sight.weapon_rules import WeaponRules
from ...scene import Model, Weapon
from . import constants
from .keywords import is_area
from .named_rules import NAMED

BARE_HANDS = Weapon("Bare hands", {"damage": 0}, traits=("melee",))


class _StarBreachWeapons(WeaponRules):
    section = constants.RANGED_ATTACKS
    circumstances = ("shooting", "fire"), ("shot-at",)

    def bands(self, on: Bearing) -> Mapping[str, float]:
        reach = on.weapon.figures.get("range")
        return {"half range": reach if on.has("always-half-range") else reach / 2} if reach else {}

    def ignored_by(self, on: Bearing) -> tuple[str, ...]:
        target = on.opposite if on.other else None
        ignores_cover = target and (target.cancels("partial-cover") or target.cancels("dodge-bonuses"))
        return ("partial-cover",) * bool(ignores_cover or self.is_melee(on.weapon))


WEAPONS = _StarBreachWeapons()


def _wielded(where: OnTable, model: Model) -> list[Weapon]:
    """Its weapons, without any that is only worn for its rule."""
    index = NAMED.index_for(where.scene)
    return [each for each in weapons_of(where.scene, model) if each.figures or not index.of_weapon(each).rules]


def guns_of(where: OnTable, model: Model) -> list[Weapon]:
    """All that it can shoot, each way of firing a weapon counting as one."""
    guns = [weapon for weapon in _wielded(where, model) if not is_melee(weapon)]
    return [*guns, *filter(None, (single_target_form(where, model, gun) for gun in guns))]


def single_target_form(where: OnTable, model: Model, weapon: Weapon) -> Weapon | None:
    """An area weapon as it is when fired at one soldier, if it can be."""
    if not (attacks := NAMED.on(where, model, weapon=weapon).count("single-target-attacks")):
        return None
    traits = tuple(each for each in weapon.traits if each not in ("aoe", "special-rule"))
    return Weapon(f"{weapon.name}, single target", {**weapon.figures, "attacks": attacks}, traits=traits)


def combat_weapons(where: OnTable, model: Model) -> list[Weapon]:
    """The weapons that the model can fight with, best first: by the combat roll, and then by damage."""
    on = {each.name: NAMED.on(where, model, weapon=each) for each in _wielded(where, model)}
    usable = [each.weapon for each in on.values() if not is_area(each.weapon) and not each.has("no-attack")]
    return sorted(usable, key=lambda it: (-on[it.name].value("combat"), -it.figures.get("damage", 0))) or [BARE_HANDS]


def why_no_cover_fire(where: OnTable, model: Model, weapon: Weapon) -> Reason | None:
    on = NAMED.on(where, model, weapon=weapon)
    cannot = on.has("no-cover-fire") or on.has("no-attack")
    return Reason(f"The {weapon.name} cannot give cover fire.", constants.COVER_FIRE) if cannot else None
