"""Draws lines and areas: marks, the patches under area terrain, and the shadows at models' feet."""

from functools import lru_cache
from typing import NamedTuple

import moderngl
import numpy as np

from ..geometry import Floats, Volume
from ..geometry.footprint import rim
from .camera import Size
from .colours import Colour
from .context import program
from .gpu import FrameCache, LastValue, columns, floats, set_uniforms
from .marks import Area, Lines
from .shadow_map import TOWARDS_SUN
from .terrain_meshes import patch_of
from .view import View

_LIFT = 0.015
_SHADOW: Colour = (0.0, 0.0, 0.02, 1.0)
_SHADOW_CORNERS = 12
# A corner is a point, a colour and how much shows through; a stroke is two points, a colour, width, dash and that.
_CORNER, _STROKE = 8, 13


class _Vertices(NamedTuple):
    corners: Floats
    strokes: Floats


class Overlay:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._fill, self._stroke = program(context, "fill"), program(context, "stroke")
        self._corners, self._strokes = context.buffer(reserve=4, dynamic=True), context.buffer(reserve=4, dynamic=True)
        self._fills = context.vertex_array(self._fill, self._corners, "position", "own_colour", "through")
        stroke_format = self._strokes, "3f 3f 4f 3f/i", "start", "end", "own_colour", "style"
        self._lines = context.vertex_array(self._stroke, [stroke_format])
        self._built: FrameCache[_Vertices] = FrameCache(frames=2)
        self._patches: LastValue[list[Area]] = LastValue()

    def draw(self, view: View, matrix: Floats, size: Size, scale: float) -> None:
        """Draws the view's lines and areas: once where nothing is in front, and once, fainter, where something is."""
        terrain = view.scene.terrain
        patches = self._patches.get(terrain, lambda: list(filter(None, map(patch_of, terrain))))
        marks: list[Area | Lines] = [*patches, *view.marks_of(Area), *view.marks_of(Lines)]
        built = list(map(self._vertices, marks))
        shadows = (_foot_shadow(model.volume) for model in view.scene.models if model.id not in view.left_out)
        corners = np.concatenate([np.zeros((0, _CORNER)), *shadows, *(each.corners for each in built)])
        strokes = np.concatenate([np.zeros((0, _STROKE)), *(each.strokes for each in built)])
        for is_behind in (True, False):
            self._context.depth_func = ">" if is_behind else "<="
            for each in (self._fill, self._stroke):
                set_uniforms(each, camera=columns(matrix), is_behind=is_behind, pixels=size, scale=scale)
            if count := _load(self._corners, corners, is_behind):
                self._fills.render(moderngl.TRIANGLES, vertices=count)
            if count := _load(self._strokes, strokes, is_behind):
                self._lines.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=count)
        self._built.end_frame()

    def _vertices(self, mark: Area | Lines) -> _Vertices:
        return self._built.get(mark, lambda: _of_area(mark) if isinstance(mark, Area) else _of_lines(mark))


def _load(buffer: moderngl.Buffer, rows: Floats, is_behind: bool) -> int:
    rows = rows[rows[:, -1] > 0] if is_behind else rows
    if len(rows):
        buffer.orphan(4 * rows.size)
        buffer.write(floats(rows))
    return len(rows)


def _with(rows: Floats, *constants: float) -> Floats:
    return np.c_[rows, np.tile(constants, (len(rows), 1))]


def _of_lines(lines: Lines) -> _Vertices:
    strokes = _with(np.reshape(lines.segments, (-1, 6)), *lines.colour, lines.width, lines.dash, lines.through)
    return _Vertices(np.zeros((0, _CORNER)), strokes)


def _of_area(area: Area) -> _Vertices:
    levels = [area.z + _LIFT, area.z + area.height][: 1 + (area.height > 0)]
    edges = [np.insert(area.sides, 2, z, axis=2) for z in levels]
    triangles = _with(area.triangles.reshape(-1, 2), levels[-1])
    if area.fill[3] and area.height > 0:
        triangles = np.r_[triangles, np.concatenate(edges, axis=1)[:, (0, 1, 2, 1, 3, 2)].reshape(-1, 3)]
    outline = np.concatenate(edges).reshape(-1, 6)[: None if area.edge[3] else 0]
    strokes = _with(outline, *area.edge, area.width, 0.0, area.through)
    return _Vertices(_with(triangles, *area.fill, area.through), strokes)


@lru_cache(maxsize=1024)
def _foot_shadow(volume: Volume) -> Floats:
    """A soft blot under a model, so that moving one needs no new shadow map."""
    blot = np.zeros((_SHADOW_CORNERS, 3, _CORNER))
    middle = np.array([volume.x, volume.y]) - 0.3 * volume.half_width * np.array(TOWARDS_SUN[:2])
    edge = middle + 1.55 * (rim(volume._replace(cornered=0.0), _SHADOW_CORNERS) - (volume.x, volume.y))
    blot[:, 0, :2], blot[:, 1, :2], blot[:, 2, :2] = middle, edge, np.roll(edge, 1, axis=0)
    blot[:, :, 2], blot[:, 0, 3:7] = volume.bottom + _LIFT / 2, _SHADOW
    return blot.reshape(-1, _CORNER)
