"""One renderer, for the window and for pictures."""

import moderngl
from PIL import Image

from .camera import Size
from .colours import BACKDROP
from .labels import Labels
from .overlay import Overlay
from .solids import Solids
from .view import View

_SAMPLES = 4
_CLIP_DISTANCE = 0x3000  # GL_CLIP_DISTANCE0, which makes the cutaway
# The canvas stays opaque, whatever is blended onto it.
_OVER = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE


class Canvas:
    """Somewhere to draw. The result is in `texture`, bottom row first."""

    def __init__(self, context: moderngl.Context, size: Size) -> None:
        self.size, self.texture = size, context.texture(size, 4)
        self.plain = context.framebuffer(self.texture, context.depth_renderbuffer(size))
        samples = min(_SAMPLES, context.max_samples)
        depth = context.depth_renderbuffer(size, samples=samples)
        self.smooth = context.framebuffer(context.renderbuffer(size, samples=samples), depth)

    def image(self) -> Image.Image:
        return Image.frombytes("RGB", self.size, self.plain.read()).transpose(Image.Transpose.FLIP_TOP_BOTTOM)


class Renderer:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self._solids, self._overlay, self._labels = Solids(context), Overlay(context), Labels(context)

    def draw(self, view: View, canvas: Canvas, scale: float = 1.0, is_fine: bool = True) -> None:
        """Draws the view. `scale` sizes lines and labels. Unless `is_fine`, edges are hard, which is quicker."""
        context, matrix = self.context, view.camera.matrix(canvas.size)
        target = canvas.smooth if is_fine else canvas.plain
        context.enable_only(moderngl.DEPTH_TEST)
        context.enable_direct(_CLIP_DISTANCE)
        context.depth_func, context.blend_func = "<=", _OVER
        self._solids.prepare(view, matrix, is_fine)
        target.use()
        target.clear(*BACKDROP)
        self._solids.draw_opaque(view)
        context.disable_direct(_CLIP_DISTANCE)
        target.depth_mask = False
        self._overlay.draw(view, matrix, canvas.size, scale)
        target.depth_mask = True
        context.enable_direct(_CLIP_DISTANCE)
        self._solids.draw_see_through(view, target)
        context.disable_direct(_CLIP_DISTANCE)
        if is_fine:
            context.copy_framebuffer(canvas.plain, canvas.smooth)
        canvas.plain.use()
        context.disable(moderngl.DEPTH_TEST)
        self._labels.draw(view, canvas.size, scale)
        self._solids.end_frame()
        context.gc()

    def picture(self, view: View, size: Size, scale: float = 1.0) -> Image.Image:
        canvas = Canvas(self.context, size)
        self.draw(view, canvas, scale)
        return canvas.image()
