"""A model's stats and weapons, which belong to its file's own rulebook."""

from typing import Any

from ..scene.model import Model, Weapon
from ..scene.scene import Scene


def weapons_of(scene: Scene, model: Model) -> tuple[Weapon, ...]:
    """Empty under another rulebook, whose figures would mean something else."""
    return model.weapons if scene.rules == scene.own_rules else ()


def stat_of(scene: Scene, model: Model, stat: str) -> Any:
    """None if it is not given, or belongs to another rulebook."""
    return model.stats.get(stat) if scene.rules == scene.own_rules else None


def longest_weapon(scene: Scene, model: Model) -> Weapon | None:
    """Of those that give a range."""
    ranged = [weapon for weapon in weapons_of(scene, model) if weapon.figures.get("range")]
    return max(ranged, key=lambda weapon: weapon.figures["range"], default=None)


def health_left(scene: Scene, model: Model) -> float | None:
    health = stat_of(scene, model, "health")
    return None if health is None else health - model.wounds
