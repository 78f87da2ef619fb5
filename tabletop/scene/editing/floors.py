"""Keeps models and markers on a floor when the terrain changes."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from ...geometry import Floats
from ...geometry.volume import outer_radius
from ..marker import Marker
from ..model import Model
from ..positions import floors_at
from ..scene import Scene
from ..terrain import Terrain

Standing = TypeVar("Standing", bound=Model | Marker)


def with_terrain(scene: Scene, terrain: Terrain) -> Scene:
    """The scene with this terrain. Whatever stood on a changed piece, or is now in one, takes the nearest floor."""
    if terrain == scene.terrain:
        return scene
    changed = [piece.placed.bounds for piece in set(scene.terrain) ^ set(terrain) if piece.is_body]

    def restood(thing: Standing) -> Standing:
        (x, y, _), reach = thing.at, outer_radius(as_model(thing).volume)
        is_near = any((low[:2] - reach <= (x, y)).all() and (high[:2] + reach >= (x, y)).all() for low, high in changed)
        is_affected = is_near and not np.array_equal(_floors(scene.terrain, thing), _floors(terrain, thing))
        return on_nearest_floor(terrain, thing) if is_affected else thing

    models, markers = tuple(map(restood, scene.models)), tuple(map(restood, scene.markers))
    return replace(scene, terrain=terrain, models=models, markers=markers)


def on_nearest_floor(terrain: Terrain, thing: Standing) -> Standing:
    (x, y, z), floors = thing.at, _floors(terrain, thing)
    return replace(thing, at=(x, y, float(floors[abs(floors - z).argmin()])))


def as_model(thing: Model | Marker) -> Model:
    return thing if isinstance(thing, Model) else thing.as_model


def _floors(terrain: Terrain, thing: Model | Marker) -> Floats:
    return floors_at(terrain, as_model(thing), *thing.at[:2])
