"""Puts a picture under the table."""

import os
from collections.abc import Sequence
from dataclasses import replace

from ...files.paths import absolute
from ...files.pictures import picture_size
from ...geometry.vectors import Point
from ..board import Picture
from ..errors import SceneError, reading
from ..picture_calibration import corners_of, ordered_corners
from ..scene import Scene


def with_picture(scene: Scene, file: str | os.PathLike[str], clicks: Sequence[Point] | None = None) -> Scene:
    """`clicks` are the mat's four corners in pixels, in any order. Without them the mat is the whole picture."""
    path = absolute(file)
    picture_size(path)
    with reading(path.name):
        return _over(scene, Picture(path, None if clicks is None else ordered_corners(clicks)))


def with_picture_turned(scene: Scene) -> Scene:
    """A quarter turn anticlockwise, for a photo that was taken from another side of the table."""
    picture = scene.board.picture
    if picture is None:
        raise SceneError("there is no picture under the table")
    *others, far_left = corners_of(picture)
    return _over(scene, replace(picture, corners=(far_left, *others)))


def without_picture(scene: Scene) -> Scene:
    return _over(scene, None)


def _over(scene: Scene, picture: Picture | None) -> Scene:
    return replace(scene, board=replace(scene.board, picture=picture))
