"""Puts a picture under the table, turns it, or takes it away."""

from dataclasses import replace

from ..board import Picture
from ..picture_calibration import picture_of
from ..scene import Scene


def over_picture(scene: Scene, picture: Picture | None) -> Scene:
    """The scene with that picture under the table, or with none."""
    return replace(scene, board=replace(scene.board, picture=picture))


def with_picture_turned(scene: Scene) -> Scene:
    """Turns the picture a quarter anticlockwise, for a photo that was taken from another side of the table."""
    picture = picture_of(scene.board)
    *others, far_left = picture.mat
    return over_picture(scene, replace(picture, corners=(far_left, *others)))
