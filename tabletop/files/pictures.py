"""Reads pictures, the way up that a viewer shows them, and writes PNGs."""

import io
import os
import warnings
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from ..geometry import Point
from ..scene import Scene, SceneError, reading
from ..scene.board import Picture
from ..scene.picture import ordered_corners, over_picture
from .paths import absolute, checked_stamp
from .safe_writing import write_whole

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif")
LARGEST_FILE, MOST_PIXELS = 200_000_000, 120_000_000
# Graphics cards take a texture this wide, and it still shows a base's edge.
LONGEST_SIDE = 4096

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")


def with_picture(scene: Scene, file: str | os.PathLike[str], clicks: Sequence[Point] | None = None) -> Scene:
    """Puts the picture under the table. `clicks` are the mat's corners in pixels, in any order; None is all of it."""
    picture = read_picture(absolute(file))
    with reading(picture.file.name):
        return over_picture(scene, replace(picture, corners=None if clicks is None else ordered_corners(clicks)))


def read_picture(file: Path) -> Picture:
    """The picture after EXIF rotation, with no corners. Raises SceneError unless all of it can be read."""
    return _decoded(file, checked_stamp(file, LARGEST_FILE))


@lru_cache(maxsize=2)
def _decoded(file: Path, stamp: tuple[int, int]) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            picture = Picture(file, _in_rgb(image), image.size)
    except Image.DecompressionBombError as error:
        raise SceneError(f"{file.name} is over the limit of {MOST_PIXELS // 10**6} megapixels") from error
    except UnidentifiedImageError as error:
        kinds = ", ".join(_FORMATS)
        raise SceneError(f"{file.name} is damaged, or not one of {kinds}. Save a HEIC photo as JPEG") from error
    except Exception as error:  # each of Pillow's decoders fails in ways of its own
        raise SceneError(f"{file.name} is damaged or cut off ({error})") from error
    picture.image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return picture


def _in_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    backed, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    backed.paste(image, mask=image)
    return backed


def write_png(image: Image.Image, path: Path) -> None:
    """Saves the image as a PNG. Raises SceneError if it cannot, and then any file already there is unchanged."""
    content = io.BytesIO()
    image.save(content, "PNG", compress_type=zlib.Z_RLE)  # about as small as the default, in a third of the time
    write_whole(path, content.getvalue())
