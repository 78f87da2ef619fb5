"""The colours and textures of an imported mesh. They change how it is drawn, and never a ruling."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..geometry import Floats

if TYPE_CHECKING:
    from PIL.Image import Image


class Coat(NamedTuple):
    """Triangles that share a texture, or that have none."""

    triangles: Floats  # (n, 3, 3)
    colours: Floats  # (n, 3, 3): red, green and blue at each corner, from 0 to 1. They tint any texture
    uv: Floats | None = None  # (n, 3, 2), from the image's top left
    image: "Image | None" = None


class Skin(NamedTuple):
    coats: tuple[Coat, ...] = ()  # none for a mesh with no colours of its own
    problems: tuple[str, ...] = ()  # a sentence for each texture that could not be read


# Reads it, once. Only drawing needs to.
SkinReader = Callable[[], Skin]
