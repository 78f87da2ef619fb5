"""Turns coloured spots into a 3D texture, so that every floor is coloured by one lookup."""

import moderngl
import numpy as np

from ..geometry import Floats, Vec
from .marks import FloorColours

_LAYER = 0.5
_MOST_LAYERS = 64
_BESIDE = (1, 0), (-1, 0), (0, 1), (0, -1)


def floor_texture(context: moderngl.Context, floor: FloorColours | None) -> tuple[moderngl.Texture3D, Vec]:
    """The texture, with premultiplied colours, and the inches that it spans."""
    if floor is None or not len(floor.spots):
        return context.texture3d((1, 1, 1), 4, bytes(4)), (1.0, 1.0, 1.0)
    layer = max(_LAYER, float(floor.spots[:, 2].max()) / (_MOST_LAYERS - 3))
    cells = _cells(floor, layer)
    layers, rows, columns = cells.shape
    texture = context.texture3d((columns, rows, layers), 4, cells.tobytes())
    texture.repeat_x = texture.repeat_y = texture.repeat_z = False
    return texture, (columns * floor.step, rows * floor.step, layers * layer)


def _cells(floor: FloorColours, layer: float) -> Floats:
    """The texels. A spot fills the two layers that its floor is read from, and spreads only to cells with no spot."""
    columns, rows = (floor.spots[:, :2] // floor.step).astype(np.int64).T
    below = np.floor(floor.spots[:, 2] / layer - 0.5).astype(np.int64)
    premultiplied = floor.colours * np.where([True, True, True, False], floor.colours[:, 3:], 1.0)
    packed = np.ascontiguousarray(np.rint(255 * premultiplied), np.uint8).view(np.uint32)[:, 0]
    cells = np.zeros((below.max() + 3, rows.max() + 3, columns.max() + 3), np.uint32)
    for across, along in (*_BESIDE * floor.spreads, (0, 0)):
        for up in (0, 1):
            cells[np.maximum(below + up, 0), np.maximum(rows + along, 0), np.maximum(columns + across, 0)] = packed
    return cells
