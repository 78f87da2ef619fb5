"""The keywords that say what a soldier or a weapon is."""

from ...scene import Model, Weapon
from ...scene.keywords import keywords_of


def is_mech(model: Model) -> bool:
    return "mech" in keywords_of(model)


def is_alpha(model: Model) -> bool:
    return "alpha" in keywords_of(model)


def is_specialist(model: Model) -> bool:
    return "specialist" in keywords_of(model)


def is_rank_and_file(model: Model) -> bool:
    return not (is_alpha(model) or is_specialist(model))


def is_area(weapon: Weapon) -> bool:
    return keywords_of(weapon).has_any("aoe", "grenade", "line")


def is_grenade(weapon: Weapon) -> bool:
    return "grenade" in keywords_of(weapon)
