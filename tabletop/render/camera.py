"""Where the table is seen from."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..geometry import Floats, Vec
from ..scene import Scene

Pixel = tuple[float, float]  # from the top left
Size = tuple[int, int]

USUAL_PITCH, USUAL_LENS = 48.0, 32.0
# A long lens straight overhead is a plan, near enough, and needs no second kind of projection.
TOP_PITCH, TOP_LENS = 89.99, 8.0
_LOWEST_PITCH = 3.0
_NEAREST, _FURTHEST = 2.0, 20_000.0


@dataclass(frozen=True)
class Camera:
    eye: Vec
    focus: Vec
    lens: float  # the vertical field of view, in degrees
    near: float = 0.02
    shift: float = 0.0  # how far right of the middle the focus is shown, as a share of half the width

    @cached_property
    def axes(self) -> Floats:
        """The unit vectors right, up and ahead, as rows."""
        ahead = np.subtract(self.focus, self.eye)
        ahead = ahead / np.linalg.norm(ahead) if ahead.any() else np.array([0.0, 1.0, 0.0])
        level = math.hypot(ahead[0], ahead[1])
        right = np.array([ahead[1], -ahead[0], 0.0]) / level if level else np.array([1.0, 0.0, 0.0])
        return np.array([right, np.cross(right, ahead), ahead])

    def focal_length(self, size: Size) -> float:
        """The distance in pixels from the eye to a picture of this size."""
        return size[1] / 2 / math.tan(math.radians(self.lens) / 2)

    def matrix(self, size: Size) -> Floats:
        """The 4 x 4 matrix from the table to clip space. There is no far plane, so no board is too large."""
        right, up, ahead = np.c_[self.axes, -self.axes @ self.eye]
        across, upwards = 2 * self.focal_length(size) / np.array(size)
        return np.array([right * across + self.shift * ahead, up * upwards, ahead - (0, 0, 0, 2 * self.near), ahead])

    def pixel_of(self, point: Vec, size: Size) -> Pixel | None:
        """The pixel at which a point is shown, or None if it is behind the camera."""
        x, y, depth = (self.axes @ np.subtract(point, self.eye)).tolist()
        if depth < self.near:
            return None
        scale = self.focal_length(size) / depth
        middle = self._focus_pixel(size)
        return middle[0] + x * scale, middle[1] - y * scale

    def direction_at(self, pixel: Pixel, size: Size) -> Floats:
        middle = self._focus_pixel(size)
        direction = np.array([pixel[0] - middle[0], middle[1] - pixel[1], self.focal_length(size)]) @ self.axes
        return direction / np.linalg.norm(direction)

    def _focus_pixel(self, size: Size) -> Pixel:
        return size[0] * (1 + self.shift) / 2, size[1] / 2


@dataclass(frozen=True)
class Orbit:
    """A camera that circles a point. At zero yaw it stands at the board's near edge."""

    focus: Vec
    distance: float
    yaw: float = 0.0
    pitch: float = USUAL_PITCH
    lens: float = USUAL_LENS
    shift: float = 0.0

    @cached_property
    def camera(self) -> Camera:
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        back = np.array([math.sin(yaw) * math.cos(pitch), -math.cos(yaw) * math.cos(pitch), math.sin(pitch)])
        return Camera(as_vec(self.focus + self.distance * back), self.focus, self.lens, self.distance / 20, self.shift)

    @property
    def is_from_above(self) -> bool:
        return self.lens == TOP_LENS

    def from_above(self) -> "Orbit":
        return replace(self._through(TOP_LENS), pitch=TOP_PITCH, yaw=90.0 * round(self.yaw / 90))

    def _through(self, lens: float) -> "Orbit":
        """The orbit with another lens, showing the focus at the same size."""
        ratio = math.tan(math.radians(self.lens) / 2) / math.tan(math.radians(lens) / 2)
        return replace(self, lens=lens, distance=self.distance * ratio)

    def turned(self, yaw: float, pitch: float) -> "Orbit":
        limited = min(max(self.pitch + pitch, _LOWEST_PITCH), TOP_PITCH)
        return replace(self._through(USUAL_LENS), yaw=(self.yaw + yaw) % 360, pitch=limited)

    def panned(self, pixels: Pixel, size: Size) -> "Orbit":
        """The orbit moved so that the table follows a pointer that moved by so many pixels."""
        right = self.camera.axes[0]
        away = np.array([-right[1], right[0], 0.0]) / max(math.sin(math.radians(self.pitch)), 0.3)
        step = (pixels[1] * away - pixels[0] * right) * self.distance / self.camera.focal_length(size)
        return replace(self, focus=as_vec(self.focus + step))

    def zoomed(self, factor: float, towards: Vec) -> "Orbit":
        """The orbit at `factor` times the distance, with `towards` under the same pixel."""
        factor = min(max(self.distance * factor, _NEAREST), _FURTHEST) / self.distance
        focus = towards + np.subtract(self.focus, towards) * factor
        return replace(self, focus=as_vec(focus), distance=self.distance * factor)

    def framing(self, points: Floats, size: Size, fill: float = 0.88) -> "Orbit":
        """The nearest such orbit that shows all the points within the share `fill` of the picture."""
        across, up, ahead = self.camera.axes @ (points - self.focus).T
        slope = fill * math.tan(math.radians(self.lens) / 2)
        needed = np.maximum(abs(across) * size[1] / size[0], abs(up)) / slope - ahead
        return replace(self, distance=max(float(needed.max()), _NEAREST))


def whole_table(scene: Scene, size: Size, from_above: bool = False, margins: tuple[int, int] = (0, 0)) -> Orbit:
    """An orbit that shows the board and all on it. `margins` are pixels kept clear on the left and right."""
    board = scene.board
    orbit = Orbit((board.width / 2, board.depth / 2, 0.0), 1.0, shift=(margins[0] - margins[1]) / size[0])
    corners = np.array([(x, y, 0.0) for x in (0, board.width) for y in (0, board.depth)])
    orbit = orbit.from_above() if from_above else orbit
    narrower = max(size[0] - sum(margins), size[0] // 3), size[1]
    tops = [(*each.footprint.bounds[at : at + 2], each.top) for each in scene.terrain if each.is_body for at in (0, 2)]
    # A piece that was left far off the board must not shrink the view.
    shown = np.clip(np.reshape(tops, (-1, 3)), 0, (board.width, board.depth, max(board.width, board.depth)))
    framings = orbit.framing(np.r_[corners, shown], size), orbit.framing(corners, narrower, fill=1.0)
    return max(framings, key=lambda each: each.distance)


def as_vec(point: Floats) -> Vec:
    x, y, z = point.tolist()
    return x, y, z
