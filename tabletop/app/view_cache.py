"""Keeps the pictures of the table, and draws one again only when what it shows has changed."""

import time

import moderngl

from ..render.camera import Size
from ..render.context import is_software
from ..render.renderer import Canvas, Renderer
from ..render.view import View

# With no graphics card, a picture is smoothed once it has been still for this many seconds.
SETTLING = 0.25


class _Picture:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.is_fine, self.drawn_at = canvas, False, 0.0
        self.view: View | None = None


class ViewCache:
    def __init__(self, context: moderngl.Context) -> None:
        self.renderer, self.scale = Renderer(context), 1.0
        self.has_rough_picture = False
        self.is_software = is_software(context)
        self._pictures: dict[str, _Picture] = {}

    def begin_frame(self, scale: float) -> None:
        """Starts a frame. `scale` is the screen's pixels to each of the window's."""
        self.scale, self.has_rough_picture = scale, False

    def show(self, name: str, view: View, size: Size, may_refine: bool = True) -> Canvas:
        """The canvas of that name, with the view drawn on it. `size` is in the window's pixels."""
        pixels = max(round(size[0] * self.scale), 1), max(round(size[1] * self.scale), 1)
        if name not in self._pictures or self._pictures[name].canvas.size != pixels:
            self._pictures[name] = _Picture(Canvas(self.renderer.context, pixels))
        picture = self._pictures[name]
        has_changed = view != picture.view
        has_settled = may_refine and not has_changed and time.monotonic() - picture.drawn_at >= SETTLING
        if has_changed or (has_settled and not picture.is_fine):
            picture.view, picture.is_fine = view, has_settled or not self.is_software
            self.renderer.draw(view, picture.canvas, self.scale, picture.is_fine)
            picture.drawn_at = time.monotonic()
        self.has_rough_picture |= may_refine and not picture.is_fine
        return picture.canvas
