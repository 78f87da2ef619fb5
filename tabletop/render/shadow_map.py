"""The sun's view of the terrain, from which shadows are read."""

from collections.abc import Callable

import moderngl
import numpy as np

from ..geometry import Floats
from ..geometry.obstacles import box_corners
from ..scene import Scene
from .camera import Camera

TOWARDS_SUN = -0.42, -0.36, 0.833
_TEXELS = 2048
_TALLEST = 12.0


class ShadowMap:
    def __init__(self, context: moderngl.Context) -> None:
        self.texture = context.depth_texture((_TEXELS, _TEXELS))
        self.texture.repeat_x = self.texture.repeat_y = False
        self._target = context.framebuffer(depth_attachment=self.texture)

    def redraw(self, scene: Scene, draw_terrain: Callable[[Floats], None]) -> Floats:
        """Has `draw_terrain` draw with the sun's matrix into the map, and returns that matrix."""
        matrix = _sun_matrix(scene)
        self._target.use()
        self._target.clear(depth=1.0)
        draw_terrain(matrix)
        return matrix


def _sun_matrix(scene: Scene) -> Floats:
    axes = Camera(TOWARDS_SUN, (0.0, 0.0, 0.0), 0.0).axes
    top = max([_TALLEST, *(piece.top for piece in scene.terrain if piece.is_body)])
    width, depth = scene.board.width, scene.board.depth
    corners = box_corners(np.array([(-2, -2, -1), (width + 2, depth + 2, top)])) @ axes.T
    low, high = corners.min(axis=0), corners.max(axis=0)
    return np.r_[np.c_[2 * axes / (high - low)[:, None], -(high + low) / (high - low)], [(0, 0, 0, 1)]]
