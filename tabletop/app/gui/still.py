"""A picture that was drawn with Pillow, for a dialog to show."""

from collections.abc import Callable

import moderngl
from imgui_bundle import imgui
from PIL import Image

from ...render.camera import Size
from ...render.gpu import LastValue
from .painter import reference_to


def texture_of(context: moderngl.Context, image: Image.Image) -> moderngl.Texture:
    texture = context.texture(image.size, 3, image.tobytes())
    texture.build_mipmaps()
    texture.repeat_x = texture.repeat_y = False
    return texture


class Still:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._texture = context, LastValue[moderngl.Texture]()

    def show(self, key: object, draw: Callable[[], Image.Image], size: Size) -> None:
        """Shows what `draw` gives, which is called again only when the key or the size changes."""
        texture = self._texture.get((key, size), lambda: texture_of(self._context, draw()))
        imgui.image(reference_to(texture), size)
