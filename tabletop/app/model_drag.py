"""Where a model goes as it is dragged."""

import math
from dataclasses import replace

import numpy as np

from ..geometry import BUMP, Vec
from ..geometry.floors import floors
from ..geometry.footprint import rim
from ..geometry.volume import inset, outer_radius
from ..scene import Model, Scene
from ..scene.editing.floors import on_nearest_floor
from ..scene.editing.model_snapping import off_ledges, snapped
from ..scene.positions import floors_at
from .pointer import Pointer

# Of eight points halfway out on a base, this many must be borne, so that a model does not hop onto every wall's top.
_LEAST_BORNE = 3
_SLOPE = 0.6


class ModelDrag:
    """A model held by the point at which it was picked up."""

    def __init__(self, scene: Scene, model: Model, press: Pointer) -> None:
        self._scene, self._model, self._press = scene, model, press
        foot = press.view.camera.pixel_of(model.at, press.size) or press.pixel
        self._offset = foot[0] - press.pixel[0], foot[1] - press.pixel[1]

    @classmethod
    def by_the_foot(cls, scene: Scene, model: Model, pointer: Pointer) -> "ModelDrag":
        """A drag of the model as if it had been picked up by the middle of its base."""
        foot = pointer.view.camera.pixel_of(model.at, pointer.size) or pointer.pixel
        return cls(scene, model, replace(pointer, pixel=foot))

    def model_at(self, pointer: Pointer, snaps: bool) -> Model:
        """The model moved to the pointer. Shift keeps its level, to get under a roof. Alt stops it snapping."""
        pixel = pointer.pixel[0] + self._offset[0], pointer.pixel[1] + self._offset[1]
        under_foot = replace(pointer, pixel=pixel)
        place = under_foot.at_height(self._model.at[2]) if pointer.shift else self._pointed_at(under_foot)
        if place is None:
            return self._model
        model = standing_near(self._scene, self._model, place)
        if pointer.alt or not snaps:
            return model
        return off_ledges(self._scene, standing_near(self._scene, model, snapped(self._scene, model).at))

    def _pointed_at(self, pointer: Pointer) -> Vec | None:
        """The first floor along the pointer's ray. Failing that, the foot of the first wall."""
        points = [point for point, piece in pointer.surfaces() if not (piece and self._is_overhead(piece.id, point))]
        if floor := next(filter(self._bears, points), None):
            return floor
        if not points:
            return None
        (x, y, z), (dx, dy, _) = points[0], pointer.direction
        back = outer_radius(self._model.volume) / max(math.hypot(dx, dy), 1e-9)
        return x - back * dx, y - back * dy, min(z, self._model.at[2])

    def _is_overhead(self, id: str, point: Vec) -> bool:
        """Whether the point is above the model, on a piece that was faded and so must not scoop it up."""
        return id in self._press.view.see_through and point[2] > self._model.at[2] + BUMP

    def _bears(self, point: Vec) -> bool:
        terrain, volume = self._scene.terrain, self._model.volume._replace(x=point[0], y=point[1])
        halfway = inset(volume, min(volume.half_width, volume.half_depth) / 2)._replace(cornered=0.0)
        pins = np.tile(volume._replace(half_width=0.02, half_depth=0.02), (9, 1))
        pins[1:, :2] = rim(halfway, 8)
        misses = np.nanmin(abs(floors(terrain.obstacles, terrain.bodies, pins) - point[2]), axis=1)
        return bool(misses[0] <= BUMP and np.count_nonzero(misses[1:] <= _SLOPE) >= _LEAST_BORNE)


def standing_near(scene: Scene, model: Model, place: Vec) -> Model:
    """The model moved to that place, kept on the board and on the floor that is nearest that height."""
    x, y = round(min(max(place[0], 0), scene.board.width), 4), round(min(max(place[1], 0), scene.board.depth), 4)
    return on_nearest_floor(scene.terrain, replace(model, at=(x, y, place[2])))


def on_next_floor(scene: Scene, model: Model, upwards: bool) -> Model:
    """The model on the next floor above or below, or unmoved if there is none."""
    x, y, z = model.at
    heights = floors_at(scene.terrain, model, x, y)
    beyond = heights[heights > z + BUMP] if upwards else heights[heights < z - BUMP][::-1]
    return replace(model, at=(x, y, float(beyond[0]))) if len(beyond) else model
