"""What a model carries, and how many shields stand between it and a hit."""

from ...rules.places import cube_at
from ...rules.profiles import stat_of
from ...scene import Marker, Model, Scene, Weapon
from ...scene.keywords import keywords_of
from ...scene.names import plain
from .constants import DEPLETED, GRENADE_RANGE

SHIELDS, OVERSHIELD = "shields", "overshield"
BARRIER, ITEM = "shield-barrier", "item"

_THROW = {"range": GRENADE_RANGE}
GRENADES = (
    Weapon("Fragmentation grenade", {**_THROW, "ap": 1}, traits=("frag-5", "grenade", "one-use")),
    Weapon("Plasma grenade", {**_THROW, "ap": 2}, traits=("frag-4", "grenade", "lethal-1", "one-use", "sticky")),
)
ITEMS = (
    *("Active camouflage", "Drop wall", "Explosive ammo", "Grappleshot", "Hardlight shield", "Health pack"),
    *("Overshield", "Quantum translocator", "Shroud screen", "Threat sensor", "Thruster"),
    *(grenade.name for grenade in GRENADES),
)


def carried_by(scene: Scene, model: Model) -> list[Marker]:
    return [marker for marker in scene.markers if marker.carried_by == model.id]


def carried(scene: Scene, model: Model, name: str) -> Marker | None:
    return next((marker for marker in carried_by(scene, model) if plain(marker.name) == plain(name)), None)


def full_shields(scene: Scene, model: Model) -> int:
    full = stat_of(scene, model, SHIELDS)
    return keywords_of(model)["energy-shield"] if full is None else int(full)


def shields_left(scene: Scene, model: Model) -> int:
    """The model's shields, by its counter. With none it has them all, unless it is marked as depleted."""
    return model.counters.get(SHIELDS, 0 if DEPLETED in model.status else full_shields(scene, model))


def barriers_around(scene: Scene, model: Model) -> list[Marker]:
    """The shield barrier in the model's cube, as one marker for each shield that is left."""
    cube = cube_at(scene.board, model.at)
    return [marker for marker in scene.markers if marker.kind == BARRIER and cube_at(scene.board, marker.at) == cube]
