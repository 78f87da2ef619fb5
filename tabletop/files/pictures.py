"""Reads pictures, the way up that a viewer shows them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from ..scene.errors import SceneError
from .paths import checked_stamp

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif")
LARGEST_FILE, MOST_PIXELS = 200_000_000, 120_000_000
# Graphics cards take a texture this wide, and it still shows a base's edge.
LONGEST_SIDE = 4096

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")


def picture_size(file: Path) -> tuple[int, int]:
    """In pixels, after EXIF rotation. Raises SceneError unless the whole picture can be read."""
    return _decoded(file, checked_stamp(file, LARGEST_FILE))[1]


def open_picture(file: Path) -> Image.Image:
    """Upright, in RGB, and shrunk to LONGEST_SIDE. Corners are always in the pixels of `picture_size`."""
    return _decoded(file, checked_stamp(file, LARGEST_FILE))[0].copy()


@lru_cache(maxsize=2)
def _decoded(file: Path, stamp: tuple[int, int]) -> tuple[Image.Image, tuple[int, int]]:
    with _failure_explained(file), Image.open(file, formats=_FORMATS) as image:
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        ImageOps.exif_transpose(image, in_place=True)
        size, small = image.size, _in_rgb(image)
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return small, size


def _in_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    backed, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    backed.paste(image, mask=image)
    return backed


@contextmanager
def _failure_explained(file: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        raise SceneError(f"{file.name} is over the limit of {MOST_PIXELS // 10**6} megapixels") from error
    except UnidentifiedImageError as error:
        kinds = ", ".join(_FORMATS)
        raise SceneError(f"{file.name} is damaged, or not one of {kinds}. Save a HEIC photo as JPEG") from error
    except Exception as error:  # each of Pillow's decoders fails in ways of its own
        raise SceneError(f"{file.name} is damaged or cut off ({error})") from error
