"""What is under the mouse."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..explain.table_marks import over_head
from ..geometry import Flags
from ..geometry.rays import hits_along
from ..geometry.vectors import Vec, step
from ..geometry.volume import chord
from ..render.camera import Pixel, Size, as_vec
from ..render.view import View
from ..scene import Model, Piece

_LABEL = 28, 20  # half its usual width, and its height


class TerrainHit(NamedTuple):
    point: Vec
    piece: Piece | None  # None for the mat


@dataclass(frozen=True)
class Pointer:
    """The mouse at one moment, over the picture that the player was then seeing."""

    view: View
    size: Size
    pixel: Pixel
    shift: bool = False
    ctrl: bool = False
    alt: bool = False

    @cached_property
    def direction(self) -> Vec:
        return as_vec(self.view.camera.direction_at(self.pixel, self.size))

    def at_height(self, z: float) -> Vec | None:
        """Where it points on the level plane `z` inches up, or None at or above the horizon."""
        eye, fall = self.view.camera.eye, self.direction[2]
        if (z - eye[2]) * fall <= 0:
            return None
        return *step(eye, self.direction, (z - eye[2]) / fall)[:2], z

    def surfaces(self, among: Flags | None = None) -> Iterator[TerrainHit]:
        """The surfaces under it, nearest first, ending with the mat. Without `among`, areas do not count."""
        eye, terrain, on_mat = self.view.camera.eye, self.view.scene.terrain, self.at_height(0.0)
        end = on_mat or step(eye, self.direction, 1000.0)
        for hit in hits_along(terrain.obstacles, terrain.bodies if among is None else among, eye, end):
            point = as_vec(eye + hit["share"] * np.subtract(end, eye))
            if 1e-6 < point[2] <= self.view.cut:
                yield TerrainHit(point, terrain.pieces[hit["piece"]])
        if on_mat:
            yield TerrainHit(on_mat, None)

    @cached_property
    def surface(self) -> TerrainHit | None:
        """The first surface that is drawn solid, or the mat's plane even off the board."""
        solid = (each for each in self.surfaces() if not each.piece or each.piece.id not in self.view.see_through)
        return next(solid, None)

    @property
    def point(self) -> Vec | None:
        """The point on `surface`, in inches, if it is over the board."""
        board = self.view.scene.board
        if self.surface and 0 <= self.surface.point[0] <= board.width and 0 <= self.surface.point[1] <= board.depth:
            x, y, z = self.surface.point
            return round(x, 3), round(y, 3), round(z, 6)
        return None

    @cached_property
    def model(self) -> Model | None:
        """The model whose body or label is under it, even behind terrain, where its label still shows."""
        if self.body:
            return self.body
        nearest = min(self._shown, key=self._miss_of_label, default=None)
        return nearest if nearest and self._miss_of_label(nearest) <= 1 else None

    @cached_property
    def body(self) -> Model | None:
        """The model whose body is under it. Labels do not count: they lie over ground that a model may be sent to."""
        chords = {each.id: chord(each.volume, self.view.camera.eye, self.direction) for each in self._shown}
        pierced = [each for each in self._shown if 0 < chords[each.id][0] <= chords[each.id][1]]
        return min(pierced, key=lambda each: chords[each.id][0], default=None)

    @property
    def _shown(self) -> list[Model]:
        return [each for each in self.view.scene.models if each.id not in self.view.left_out]

    def _miss_of_label(self, model: Model) -> float:
        pixel = self.view.camera.pixel_of(over_head(model), self.size)
        if pixel is None:
            return math.inf
        return max(abs(self.pixel[0] - pixel[0]) / _LABEL[0], abs(2 * (pixel[1] - self.pixel[1]) / _LABEL[1] - 1))
