"""Measuring a real table from one photo."""

import os
from collections.abc import Sequence
from dataclasses import replace

from ..files.paths import absolute
from ..files.pictures import read_picture
from ..geometry import Point, Vec
from ..scene import SceneError, reading
from ..scene import parsers as read
from ..scene.perspective import Camera, fitted_camera
from ..scene.picture import checked_corners
from ..scene.units import inches
from .files import checked_path

_SLIP = 0.25  # by which two clicks at one point may differ in height


class Photo:
    """A photo whose camera is known. Pixels are (x, y) in the upright picture, with y down; lengths are in inches."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera

    def locate(self, pixel: Sequence[float], z: float | str = 0) -> Vec:
        """The point (x, y, z) that the pixel shows at that height. Raises SceneError above the horizon."""
        x, y, height = self._camera.on_level(_pixel(pixel, "pixel"), _level(z)).tolist()
        return x, y, height

    def height(self, foot: Sequence[float], top: Sequence[float], z: float | str = 0) -> float:
        """The height of an upright edge that stands at `z`. Raises SceneError for a photo from straight above."""
        height = self._camera.height_over(self._camera.on_level(_pixel(foot, "foot"), _level(z)), _pixel(top, "top"))
        if height < -_SLIP:
            raise SceneError("the top is below the foot. Give the foot first")
        return max(height, 0.0)


def read_photo(path: str | os.PathLike[str], corners: Sequence[Sequence[float]], size: Sequence[float | str]) -> Photo:
    """Recovers the camera from a rectangle that lies on the table, such as the mat or a sheet of paper.

    `corners` are its pixels: near left, near right, far right, far left. `size` is its width and depth, and its first
    corner is the origin. Raises SceneError if the file cannot be read, or no rectangle of that size could look so.
    """
    file = absolute(checked_path(path))
    with reading("size"):
        width, depth = read.exactly(read.size, "width", "depth")(read.as_read(size))
    with reading("corners"):
        clicks = checked_corners(read.list_of(lambda corner: _pixel(corner, "corner"))(read.as_read(corners)))
    picture = replace(read_picture(file), corners=clicks)
    with reading(file.name):
        return Photo(fitted_camera(picture, (width, depth)).camera)


def _pixel(value: object, name: str) -> Point:
    with reading(name):
        x, y = read.exactly(read.number, "x", "y")(read.as_read(value))
        return x, y


def _level(z: object) -> float:
    with reading("z"):
        return inches(read.as_read(z))
