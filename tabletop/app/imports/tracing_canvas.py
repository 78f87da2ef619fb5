"""The photo in the tracing dialog: zooming, clicking points, and the table drawn over it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import moderngl
import numpy as np
from imgui_bundle import imgui

from ...explain.palette import CAUTION
from ...explain.photo_overlay import Strokes
from ...geometry import Point
from ...render.camera import Size
from ...render.colours import INK, WHITE, faded
from ...scene import Piece, SceneError
from ...scene.perspective import CLICK
from ...tracing.clicks import POINTS, Kind, Traced
from ...tracing.table import ids_of
from ...tracing.tracing import Tracing
from .photo_view import PhotoView

_REACH, _MOST_ZOOM, _MAGNIFIED = 12, 16.0, 5.0  # the first in the screen's pixels
CLICK_ON_SCREEN = 0.6  # how far out a click is, in the screen's pixels, as a standard deviation


class TracingCanvas:
    def __init__(self, texture: moderngl.Texture, tracing: Tracing) -> None:
        self.tracing, self._texture, self._size = tracing, texture, tracing.fit.camera.size
        self.kind: Kind | None = "wall"  # None moves points that are already there
        self.piece: Piece | None = None
        self.preset: str | None = None
        self.by_its_head = False  # for the next model
        self.points: list[Point] = []  # of the thing that is being traced
        self.view = PhotoView((0, 0), self._size, (self._size[0] / 2, self._size[1] / 2), 1.0)
        self._zoom = 1.0
        self._on: int | None = None  # what that is on
        self._held: tuple[int, int] | None = None
        self._past: list[Tracing] = []

    def change(self, tracing: Tracing) -> None:
        self._past.append(self.tracing)
        self.tracing, self.points = tracing, []

    def undo(self) -> None:
        if self.points:
            self.points.pop()
        elif self._past:
            self.tracing = self._past.pop()

    def show(self, box: Size, strokes: Sequence[Strokes], named_in: str) -> None:
        """Draws it, with the names that some text mentions. The caller goes on to `read_mouse`."""
        left, top = imgui.get_cursor_screen_pos()
        scale = self._zoom * min(box[0] / self._size[0], box[1] / self._size[1])
        self.view = view = PhotoView((left, top), box, self.view.centre, scale)
        imgui.invisible_button("photo", box, imgui.ButtonFlags_.mouse_button_mask_)
        view.begin(self._texture, self._size)
        _draw(view, strokes)
        for id, traced in zip(ids_of(self.tracing.things), self.tracing.things, strict=True):
            across, down = np.transpose(traced.pixels)
            if self.kind is None or id in named_in:
                view.caption((across.mean(), down.max() + 20 / scale), id, WHITE)
            for pixel in traced.pixels * (self.kind is None):
                view.ring(pixel, WHITE)
        for start, end in zip(self.points, [*self.points[1:], view.mouse], strict=False):
            view.ring(start, CAUTION)
            view.line(start, end, CAUTION)
        view.end()

    def show_magnifier(self, box: Size, strokes: Sequence[Strokes]) -> None:
        left, top = imgui.get_cursor_screen_pos()
        view = PhotoView((left, top), box, self.view.mouse, _MAGNIFIED * self.view.scale)
        imgui.dummy(box)
        view.begin(self._texture, self._size)
        _draw(view, strokes)
        view.cross(view.centre, faded(CAUTION, 0.8))
        view.end()

    def read_mouse(self) -> None:
        """Raises SceneError for a click that makes no sense, which alone is dropped."""
        view, io = self.view, imgui.get_io()
        if imgui.is_item_hovered() and io.mouse_wheel:
            zoom = min(max(self._zoom * 1.3**io.mouse_wheel, 1.0), _MOST_ZOOM)
            self._look_at(np.add(view.mouse, np.subtract(view.centre, view.mouse) * self._zoom / zoom).tolist())
            self._zoom = zoom
        if imgui.is_item_active() and not imgui.is_mouse_down(0):
            self._look_at([view.centre[axis] - io.mouse_delta[axis] / view.scale for axis in (0, 1)])
        if self.kind is None:
            self._move_a_point()
        elif imgui.is_item_clicked(0) or (imgui.is_item_deactivated() and self._is_dragged_up()):
            self._add(self.kind, view.mouse)

    def _look_at(self, centre: list[float]) -> None:
        x, y = np.clip(centre, 0, self._size).tolist()
        self.view = replace(self.view, centre=(x, y))

    def _is_dragged_up(self) -> bool:
        is_at_last_foot = self.kind in ("wall", "block") and len(self.points) == POINTS[self.kind] - 1
        return (
            is_at_last_foot
            and imgui.is_mouse_released(0)
            and math.dist(self.points[-1], self.view.mouse) * self.view.scale > _REACH / 2
        )

    def _add(self, kind: Kind, point: Point) -> None:
        if kind == "piece" and self.piece is None:
            raise SceneError("choose a piece from the kit, or a mesh, first")
        lift = self.tracing.usual_height(self.preset) if kind == "model" and self.by_its_head else 0.0
        if not self.points:
            self._on = self.tracing.begun_at(kind, point, lift)
        if len(self.points) + 1 < POINTS[kind]:
            if kind not in ("window", "floor"):
                self.tracing.camera.on_level(point)
            self.points.append(point)
            return
        click = max(CLICK_ON_SCREEN / self.view.scale, CLICK * math.hypot(*self._size))
        piece = self.piece if kind == "piece" else None
        traced = Traced(kind, (*self.points, point), click, self._on, piece, self.preset, lift)
        self.change(self.tracing.with_things(*self.tracing.things, traced))
        self.by_its_head = False

    def _move_a_point(self) -> None:
        things, mouse = list(self.tracing.things), self.view.mouse
        if imgui.is_item_clicked(0):
            points = {(index, at): it for index, each in enumerate(things) for at, it in enumerate(each.pixels)}
            nearest = min(points, key=lambda key: math.dist(points[key], mouse), default=None)
            is_near = nearest and math.dist(points[nearest], mouse) * self.view.scale < _REACH
            self._held = nearest if is_near else None
            self._past += [self.tracing] * bool(is_near)
        elif self._held and imgui.is_item_active() and imgui.is_mouse_dragging(0, 1.0):
            index, at = self._held
            pixels = things[index].pixels
            if pixels[at] != mouse:
                things[index] = replace(things[index], pixels=(*pixels[:at], mouse, *pixels[at + 1 :]))
                self.tracing = self.tracing.with_things(*things)


def _draw(view: PhotoView, strokes: Sequence[Strokes]) -> None:
    for segments, colour, width in strokes:
        for ink, extra in ((faded(INK, 0.6), 1.5), (colour, 0))[len(segments) > 200 :]:
            for start, end in segments.tolist():
                view.line(start, end, ink, width + extra)
