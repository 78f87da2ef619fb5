"""Reads pictures, the way up that a viewer shows them, and writes PNGs."""

import io
import math
import os
import threading
import warnings
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ..geometry import Point
from ..progress import Stopped, report
from ..scene import Scene, SceneError, reading
from ..scene.board import Picture
from ..scene.picture import ordered_corners, over_picture
from .paths import absolute, checked_stamp, os_errors
from .safe_writing import write_whole

SUFFIXES = (".jpg", ".jpeg", ".heic", ".heif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif")
LARGEST_FILE, MOST_PIXELS = 500_000_000, 210_000_000
# Graphics cards take a texture this wide, and it still shows a base's edge.
LONGEST_SIDE = 4096

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
_STRIP = 128  # rows, once shrunk
_MILLIMETRES = {2: 25.4, 3: 10.0, 4: 1.0}  # in each of EXIF's units
# Pillow's own limit is lower than ours. It is raised for a moment, and put back for the host program's sake.
_PILLOWS_LIMIT = threading.Lock()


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
    with os_errors(f"cannot open {file}"), file.open("rb") as opened:
        return Picture(file, *_upright(opened, file.name, LONGEST_SIDE))


def shrunk_image(content: BinaryIO, name: str, longest_side: int) -> Image.Image:
    """The picture in RGB, no larger than that. Raises SceneError, which calls it `name`."""
    return _upright(content, name, longest_side)[0]


def _upright(content: BinaryIO, name: str, longest_side: int) -> tuple[Image.Image, tuple[int, int], float | None]:
    """The picture upright and shrunk, its size before shrinking, and its lens."""
    report(0.0, f"Reading {name}")
    try:
        with warnings.catch_warnings(action="ignore"):
            start = content.read(12)
            content.seek(0)
            decoder = _heif if start[4:8] == b"ftyp" else _webp if start[8:] == b"WEBP" else _other
            source = decoder(content, longest_side)
            image = _reduced(source, longest_side)
    except Stopped:
        raise
    except Image.DecompressionBombError as error:
        raise SceneError(f"{name} is over the limit of {MOST_PIXELS // 10**6} megapixels") from error
    except UnidentifiedImageError as error:
        raise SceneError(f"{name} is damaged, or not one of HEIC, {', '.join(_FORMATS)}") from error
    except Exception as error:  # each decoder fails in ways of its own
        raise SceneError(f"{name} is damaged or cut off ({error})") from error
    image.getexif()[ExifTags.Base.Orientation] = source.orientation
    width, height = source.size[::-1] if source.orientation in (5, 6, 7, 8) else source.size
    return ImageOps.exif_transpose(image), (width, height), _lens(source.exif, source.size)


class _Source(NamedTuple):
    """A decoded picture, to be taken in strips, since a second copy of the largest would not fit in memory."""

    size: tuple[int, int]  # in the file
    decoded_size: tuple[int, int]
    strip: Callable[[int, int], Image.Image]  # from one row up to another
    exif: Image.Exif
    orientation: int


def _other(content: BinaryIO, longest_side: int) -> _Source:
    with _PILLOWS_LIMIT:
        theirs, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MOST_PIXELS
        try:
            image = Image.open(content, formats=_FORMATS)
            size = _checked(image.size)
            share = longest_side / max(size) / 1.1
            image.draft(None, (math.ceil(size[0] * share), math.ceil(size[1] * share)))
            image.load()
        finally:
            Image.MAX_IMAGE_PIXELS = theirs
    # Pillow turns a TIFF as it loads.
    return _in_strips(image, image.size if image.format == "TIFF" else size, image.getexif())


def _heif(content: BinaryIO, longest_side: int) -> _Source:
    import pillow_heif

    photo, exif = pillow_heif.open_heif(content, remove_stride=False), Image.Exif()
    _checked(photo.size)
    exif.load(photo.info.get("exif") or b"")
    pixels, row = memoryview(photo.data), photo.stride

    def strip(top: int, end: int) -> Image.Image:
        return Image.frombytes(
            photo.mode, (photo.size[0], end - top), pixels[top * row : end * row], "raw", photo.mode, row
        )

    # The format has its own way to say which side is up, which the library has followed.
    return _Source(photo.size, photo.size, strip, exif, 1)


def _webp(content: BinaryIO, longest_side: int) -> _Source:
    import pyvips

    pyvips.cache_set_max(0)  # it would keep the file's bytes
    raw, exif = pyvips.Source.new_from_memory(content.read()), Image.Exif()
    whole = pyvips.Image.webpload_source(raw)  # only its header is read
    size = _checked((whole.width, whole.height))
    exif.load(whole.get("exif-data") if whole.get_typeof("exif-data") else b"")
    shrunk = pyvips.Image.webpload_source(raw, scale=min(longest_side / max(size), 1.0), fail_on="warning")
    return _in_strips(Image.fromarray(shrunk.numpy()), size, exif)


def _in_strips(image: Image.Image, size: tuple[int, int], exif: Image.Exif) -> _Source:
    turn = exif.get(ExifTags.Base.Orientation, 1)
    return _Source(size, image.size, lambda top, end: image.crop((0, top, image.width, end)), exif, turn)


def _checked(size: tuple[int, int]) -> tuple[int, int]:
    if size[0] * size[1] > MOST_PIXELS:
        raise Image.DecompressionBombError
    return size


def _reduced(source: _Source, longest_side: int) -> Image.Image:
    width, height = source.decoded_size
    factor = max(math.ceil(max(width, height) / longest_side / 1.1), 1)
    reduced, rows = Image.new("RGB", (math.ceil(width / factor), math.ceil(height / factor))), factor * _STRIP
    for top in range(0, height, rows):
        report(top / height, "Shrinking the picture")
        reduced.paste(_in_rgb(source.strip(top, min(top + rows, height))).reduce(factor), (0, top // factor))
    reduced.thumbnail((longest_side, longest_side))
    return reduced


def _lens(exif: Image.Exif, size: tuple[int, int]) -> float | None:
    """The focal length in pixels, if the camera noted it."""
    with suppress(Exception):  # damaged notes are as good as none
        notes = {**exif, **exif.get_ifd(ExifTags.IFD.Exif)}
        if 8 <= (as_on_film := float(notes.get(ExifTags.Base.FocalLengthIn35mmFilm) or 0)) <= 1000:
            return as_on_film * math.hypot(*size) / math.hypot(36, 24)
        millimetres = _MILLIMETRES[notes.get(ExifTags.Base.FocalPlaneResolutionUnit, 2)]
        pixels = float(notes[ExifTags.Base.FocalLength] * notes[ExifTags.Base.FocalPlaneXResolution]) / millimetres
        return pixels if 0.2 <= pixels / max(size) <= 30 else None
    return None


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
    # About as small as the default, in a third of the time. A pasted photo keeps its camera's notes.
    image.save(content, "PNG", compress_type=zlib.Z_RLE, exif=image.info.get("exif"))
    write_whole(path, content.getvalue())
