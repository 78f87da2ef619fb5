"""Small views of things that are not on the table yet."""

from collections.abc import Iterable

import numpy as np

from ..geometry.arrays import Floats
from ..geometry.obstacles import box_corners
from ..geometry.volume import outer_radius
from ..render.camera import Camera, Orbit, Size, as_vec
from ..render.view import View
from ..rules.sight.ruling import Ruling
from ..scene.model import Model
from ..scene.scene import Scene
from ..scene.terrain import Piece
from .ruling_marks import ruling_marks
from .table_marks import name_labels, table_marks


def close_up(scene: Scene, size: Size, yaw: float, pitch: float) -> Camera:
    """On all the pieces and models."""
    things: Iterable[Piece | Model] = (*scene.terrain, *scene.models)
    points = np.concatenate([box_corners(_box_round(thing)) for thing in things])
    middle = as_vec((points.min(axis=0) + points.max(axis=0)) / 2)
    return Orbit(middle, 1.0, yaw, pitch).framing(points, size).camera


def _box_round(thing: Piece | Model) -> Floats:
    if isinstance(thing, Piece):
        return thing.placed.bounds
    reach = outer_radius(thing.volume)
    return np.add(thing.at, [(-reach, -reach, 0), (reach, reach, 1.4 * thing.height)])


def dispute_view(scene: Scene, ruling: Ruling, size: Size, yaw: float, pitch: float) -> View:
    marks = *table_marks(scene), *ruling_marks(scene, ruling), *name_labels(scene)
    return View(scene, close_up(scene, size, yaw, pitch), marks)
