"""The picture under the table: the mat's four corners in it, and from those to inches on the table.

This is true only in the plane of the mat. `perspective` measures above it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from ..errors import SceneError
from ..geometry import Floats, Point
from .board import Board, Picture
from .scene import Scene

_SHORTEST_SIDE, _FURTHEST = 8.0, 1e6
# A corner flatter or sharper than this, in degrees, leaves the scale to chance.
_FLATTEST = 3.0


def ordered_corners(clicks: Sequence[Point]) -> tuple[Point, ...]:
    """Four clicks in any order, as `Picture.corners`. The near edge is the one that faces the picture's bottom."""
    corners = _four(clicks)
    x, y = (corners - corners.mean(axis=0)).T
    corners = corners[np.argsort(np.arctan2(-y, x))]
    sides = np.roll(corners, -1, axis=0) - corners
    near_left = int(np.argmin(abs(np.arctan2(sides[:, 1], sides[:, 0]))))
    return checked_corners([(x, y) for x, y in np.roll(corners, -near_left, axis=0).round(2).tolist()])


def checked_corners(corners: Sequence[Point]) -> tuple[Point, ...]:
    """Returns the corners, or raises SceneError if no flat mat looks so. They may lie outside the picture."""
    sides = np.roll(_four(corners), -1, axis=0) - corners
    lengths = np.linalg.norm(sides, axis=1)
    if lengths.min() < _SHORTEST_SIDE:
        raise SceneError("two corners are at the same place. Give each of the mat's four corners once")
    sides /= lengths[:, None]
    following = np.roll(sides, -1, axis=0)
    bends = sides[:, 1] * following[:, 0] - sides[:, 0] * following[:, 1]
    if abs(bends).min() < math.sin(math.radians(_FLATTEST)):
        raise SceneError("three corners are in a line. Take the photo from higher up")
    if (bends < 0).sum() == 1:
        raise SceneError("one corner lies inside the other three, which no photo of a flat mat can show")
    if bends.min() < 0:
        raise SceneError("the corners are out of order. List them near left, near right, far right, far left")
    return tuple(corners)


def _four(corners: Sequence[Point]) -> Floats:
    points = np.array(corners, float)
    if points.shape != (4, 2) or not (abs(points) < _FURTHEST).all():
        raise SceneError("a mat needs exactly four corners, each [x, y] in pixels")
    return points


def to_picture(board: Board, point: Point) -> Point:
    """The pixel that shows a point on the table."""
    x, y, weight = table_to_picture(board) @ (*point, 1.0)
    return float(x / weight), float(y / weight)


def straightened(board: Board, longest_side: int = 2048) -> Image.Image:
    """The mat alone, seen from straight above, in RGB. Its top row is the far edge."""
    image, (width, height) = picture_of(board).image, picture_of(board).size
    per_inch = longest_side / max(board.width, board.depth)
    size = max(round(board.width * per_inch), 1), max(round(board.depth * per_inch), 1)
    output_to_table = np.array([[board.width / size[0], 0, 0], [0, -board.depth / size[1], board.depth], [0, 0, 1]])
    mapping = np.diag((image.width / width, image.height / height, 1)) @ table_to_picture(board) @ output_to_table
    terms = (mapping / mapping[2, 2]).ravel()[:8].tolist()
    return image.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC, fillcolor="grey")


def picture_of(board: Board) -> Picture:
    if board.picture is None:
        raise SceneError("there is no picture under the table")
    return board.picture


def table_to_picture(board: Board) -> Floats:
    """The 3 x 3 projective map that takes the board's corners to the mat's."""
    mat = picture_of(board).mat
    equations = []
    for (x, y), (u, v) in zip(((0, 0), (1, 0), (1, 1), (0, 1)), mat, strict=True):
        equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    from_square = np.append(np.linalg.solve(np.array(equations, float), np.ravel(mat)), 1.0).reshape(3, 3)
    return from_square / (board.width, board.depth, 1.0)


def over_picture(scene: Scene, picture: Picture | None) -> Scene:
    """The scene with that picture under the table, or with none."""
    return replace(scene, board=replace(scene.board, picture=picture))


def with_picture_turned(scene: Scene) -> Scene:
    """Turns the picture a quarter anticlockwise, for a photo that was taken from another side of the table."""
    picture = picture_of(scene.board)
    *others, far_left = picture.mat
    return over_picture(scene, replace(picture, corners=(far_left, *others)))
