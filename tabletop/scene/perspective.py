"""The camera that took a photo, recovered from one rectangle on the table, and measuring with it."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy

from ..errors import SceneError
from ..geometry import Floats, Point
from .board import Board, Picture
from .picture import table_to_picture

# How far out a careful click is, as a share of the photo's diagonal: two pixels in a phone's usual twelve million.
CLICK = 2 / 5040
# A phone's main lens as a share of the diagonal; how far a lens may be from that, and from what the camera noted.
_USUAL_LENS, _ANY_LENS, _NOTED_LENS = 0.6, 0.5, 0.015
# Corners that miss by this many clicks' widths are of no such rectangle. Real lenses bend lines by a few.
_WORST_MISS, _DOUBTFUL_MISS = 30.0, 4.0
_STRAIGHT_DOWN, _NEARLY_LEVEL = math.radians(10), 0.02


class Camera:
    """A pinhole. `figures` are a rotation vector, the place of the eye, and the logarithm of the focal length."""

    def __init__(self, figures: Floats, size: tuple[int, int]) -> None:
        self.figures, self.size = figures, size
        self.eye, self.focal_length = figures[3:6], math.exp(figures[6])

    @cached_property
    def axes(self) -> Floats:
        """Right, down and ahead, as rows."""
        return scipy.spatial.transform.Rotation.from_rotvec(self.figures[:3]).as_matrix()

    def pixels_of(self, points: Floats) -> Floats:
        """Where points are shown. Those behind the camera are not numbers."""
        seen = (points - self.eye) @ self.axes.T
        depths = np.where(seen[..., 2:] > 0, seen[..., 2:], np.nan)
        return self.focal_length * seen[..., :2] / depths + np.divide(self.size, 2)

    def ray(self, pixel: Sequence[float] | Floats) -> Floats:
        direction = np.append(np.subtract(pixel, np.divide(self.size, 2)), self.focal_length) @ self.axes
        return direction / np.linalg.norm(direction)

    def on_level(self, pixel: Sequence[float] | Floats, z: float = 0.0) -> Floats:
        """The point that the pixel shows at that height."""
        ray, drop = self.ray(pixel), z - self.eye[2]
        if ray[2] * drop <= 0 or abs(ray[2]) < _NEARLY_LEVEL:
            if drop >= 0:
                raise SceneError(f'the camera was {self.eye[2]:.1f}" up, so it cannot see a floor at {z:g}"')
            raise SceneError("that point is on or above the horizon, so it is nowhere on the table")
        return np.append((self.eye + ray * drop / ray[2])[:2], z)

    def on_upright(self, pixel: Sequence[float] | Floats, start: Floats, end: Floats) -> Floats:
        """The point that the pixel shows in the upright plane through two others."""
        self._check_slant()
        ray, normal = self.ray(pixel), np.array([end[1] - start[1], start[0] - end[0], 0.0])
        if abs(ray @ normal) < 0.05 * np.linalg.norm(normal):
            raise SceneError("that wall is seen edge on, so nothing can be measured on it")
        return self.eye + ray * ((start - self.eye) @ normal) / (ray @ normal)

    def height_over(self, foot: Floats, top: Sequence[float] | Floats) -> float:
        """How far above the foot is the point, straight over it, that is shown nearest the pixel."""
        self._check_slant()
        away = (foot - self.eye)[:2]
        if np.linalg.norm(away) < math.tan(_STRAIGHT_DOWN) * abs(self.eye[2] - foot[2]):
            raise SceneError("that edge is seen from straight above, so the photo cannot give its height")
        return float(self.on_upright(top, foot, foot + np.array([-away[1], away[0], 0.0]))[2] - foot[2])

    def _check_slant(self) -> None:
        if -self.axes[2, 2] > math.cos(_STRAIGHT_DOWN):
            raise SceneError("a photo from straight above cannot give heights. Take one from the side, at a slant")


class Fit(NamedTuple):
    camera: Camera
    spread: Floats  # 7 x 7: the true figures are the camera's, plus this times seven standard normal numbers


def fitted_camera(picture: Picture, rectangle: Point, click: float | None = None, origin: Point = (0, 0)) -> Fit:
    """The camera that shows a rectangle of that size, with its near left corner at `origin`, at the picture's corners.

    `click` is how far out a corner may be, in pixels, as a standard deviation.
    """
    diagonal = math.hypot(*picture.size)
    click, corners = max(click or 0, CLICK * diagonal), np.array(picture.mat, float)
    points = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]) * (*rectangle, 0)

    def solved(lens: float, doubt: float) -> scipy.optimize.OptimizeResult:
        def misses(figures: Floats) -> Floats:
            pixels = np.nan_to_num(Camera(figures, picture.size).pixels_of(points), nan=-10 * diagonal)
            return np.append((pixels - corners) / click, (figures[6] - math.log(lens)) / doubt)

        limits = np.full((2, 7), np.inf) * [[-1], [1]]
        limits[:, 6] = math.log(0.1 * diagonal), math.log(40 * diagonal)
        return scipy.optimize.least_squares(
            misses, _first_guess(picture, rectangle, lens), bounds=limits, x_scale="jac"
        )

    found = solved(picture.focal_length, _NOTED_LENS) if picture.focal_length else None
    if found is None or np.linalg.norm(found.fun) > _DOUBTFUL_MISS:
        # A cropped photo keeps the notes of the whole one.
        free = solved(_USUAL_LENS * diagonal, _ANY_LENS)
        found = free if found is None or free.cost < found.cost / 4 else found
    miss = float(np.linalg.norm(found.fun))
    if miss > _WORST_MISS:
        raise SceneError(
            f'no camera shows a rectangle {rectangle[0]:g}" wide and {rectangle[1]:g}" deep like that. '
            "Check the corners, and which side is the width. A cropped photo may not fit either"
        )
    _, strengths, directions = np.linalg.svd(found.jac, full_matrices=False)
    figures = found.x + np.array([0, 0, 0, *origin, 0, 0])
    return Fit(Camera(figures, picture.size), directions.T / strengths * max(1.0, miss / 2))


def _first_guess(picture: Picture, rectangle: Point, lens: float) -> Floats:
    width, height = picture.size
    to_pixels = np.array([[lens, 0, width / 2], [0, lens, height / 2], [0, 0, 1]])
    seen = np.linalg.solve(to_pixels, table_to_picture(Board(*rectangle, picture=picture)))
    across, away, origin = (seen / np.linalg.norm(seen[:, :2], axis=0).mean()).T
    left, _, right = np.linalg.svd(np.c_[across, away, np.cross(across, away)])
    turn = scipy.spatial.transform.Rotation.from_matrix(left @ right)
    return np.r_[turn.as_rotvec(), -turn.inv().apply(origin), math.log(lens)]
