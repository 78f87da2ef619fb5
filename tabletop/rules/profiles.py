"""A model's stats and weapons, which mean something only under its file's own ruleset."""

from typing import Any

from ..scene import Model, Scene, Weapon
from ..scene.keywords import keywords_of


def weapons_of(scene: Scene, model: Model) -> tuple[Weapon, ...]:
    """The model's weapons. None of them under another ruleset, in which their figures would mean something else."""
    return model.weapons if scene.rules == scene.own_rules else ()


def is_melee(weapon: Weapon) -> bool:
    return "melee" in keywords_of(weapon) or weapon.figures.get("range") == 0


def stat_of(scene: Scene, model: Model, stat: str) -> Any:
    """The model's stat of that name. None if it is not given, or belongs to another ruleset."""
    return model.stats.get(stat) if scene.rules == scene.own_rules else None


def longest_weapon(scene: Scene, model: Model) -> Weapon | None:
    """The model's weapon with the longest range. None if none gives a range."""
    ranged = [weapon for weapon in weapons_of(scene, model) if weapon.figures.get("range")]
    return max(ranged, key=lambda weapon: weapon.figures["range"], default=None)


def health_left(scene: Scene, model: Model) -> float | None:
    health = stat_of(scene, model, "health")
    return None if health is None else health - model.wounds
