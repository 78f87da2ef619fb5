"""The space a model takes up: an upright column on a round, oval or rectangular base."""

import math
from typing import NamedTuple

from .arrays import Floats
from .compiler import kernel
from .tolerances import NEAR_ZERO, NOT_ZERO
from .vectors import EMPTY, FAR, PARALLEL, Interval, Vec, clamp, norm2d


class Volume(NamedTuple):
    """An upright column, in inches. All floats, so a batch is an (n, 9) array. With no size it is a point."""

    x: float
    y: float
    bottom: float
    top: float
    half_width: float
    half_depth: float
    cos: float = 1.0
    sin: float = 0.0
    cornered: float = 0.0  # 1 for a rectangle


@kernel
def point_volume(point: Vec) -> Volume:
    return Volume(point[0], point[1], point[2], point[2], 0.0, 0.0, 1.0, 0.0, 0.0)


@kernel
def volume_in(row: Floats) -> Volume:
    return Volume(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8])


@kernel
def is_point(volume: Volume) -> bool:
    return volume.half_width == 0.0


@kernel
def is_round(volume: Volume) -> bool:
    return volume.half_width == volume.half_depth and not volume.cornered


@kernel
def centre_of(volume: Volume) -> Vec:
    return volume.x, volume.y, 0.5 * (volume.bottom + volume.top)


@kernel
def outer_radius(volume: Volume) -> float:
    return (
        norm2d(volume.half_width, volume.half_depth) if volume.cornered else max(volume.half_width, volume.half_depth)
    )


@kernel
def between_heights(volume: Volume, bottom: float, top: float) -> Volume:
    x, y, _, _, half_width, half_depth, cos, sin, cornered = volume
    return Volume(x, y, bottom, top, half_width, half_depth, cos, sin, cornered)


@kernel
def inset(volume: Volume, by: float) -> Volume:
    """The volume made `by` inches smaller on every side, or larger if that is negative. A point stays a point."""
    if is_point(volume):
        return volume
    x, y, bottom, top, half_width, half_depth, cos, sin, cornered = volume
    return Volume(x, y, bottom + by, top - by, half_width - by, half_depth - by, cos, sin, cornered)


@kernel
def _to_base_axes(volume: Volume, x: float, y: float) -> tuple[float, float]:
    return volume.cos * x + volume.sin * y, volume.cos * y - volume.sin * x


@kernel
def _from_base_axes(volume: Volume, x: float, y: float) -> tuple[float, float]:
    return volume.cos * x - volume.sin * y, volume.cos * y + volume.sin * x


@kernel
def support(volume: Volume, direction: Vec) -> float:
    """The greatest value of direction . p over the volume."""
    x, y = _to_base_axes(volume, direction[0], direction[1])
    x, y = x * volume.half_width, y * volume.half_depth
    reach = abs(x) + abs(y) if volume.cornered else norm2d(x, y)
    height = volume.top if direction[2] > 0.0 else volume.bottom
    return direction[0] * volume.x + direction[1] * volume.y + direction[2] * height + reach


@kernel
def furthest_point(volume: Volume, direction: Vec) -> Vec:
    """A point of the volume at which `support` is reached."""
    x, y = _to_base_axes(volume, direction[0], direction[1])
    x, y = x * volume.half_width, y * volume.half_depth
    if volume.cornered:
        x, y = math.copysign(1.0, x), math.copysign(1.0, y)
    else:
        length = max(norm2d(x, y), NOT_ZERO)
        x, y = x / length, y / length
    x, y = _from_base_axes(volume, x * volume.half_width, y * volume.half_depth)
    return volume.x + x, volume.y + y, volume.top if direction[2] > 0.0 else volume.bottom


@kernel
def pulled_inside(volume: Volume, point: Vec) -> Vec:
    """The nearest point of the volume. For an oval, nearest once the oval is squeezed into a circle."""
    if is_point(volume):
        return centre_of(volume)
    x, y = _to_base_axes(volume, point[0] - volume.x, point[1] - volume.y)
    if volume.cornered:
        x, y = clamp(x, -volume.half_width, volume.half_width), clamp(y, -volume.half_depth, volume.half_depth)
    else:
        excess = max(1.0, norm2d(x / volume.half_width, y / volume.half_depth))
        x, y = x / excess, y / excess
    x, y = _from_base_axes(volume, x, y)
    return volume.x + x, volume.y + y, clamp(point[2], volume.bottom, volume.top)


@kernel
def outward_normal(volume: Volume, point: Vec) -> Vec:
    """The normal, of any length, of a plane that parts `point` from the volume. Zero inside it."""
    inside = pulled_inside(volume, point)
    x, y = _to_base_axes(volume, point[0] - inside[0], point[1] - inside[1])
    if not volume.cornered and not is_point(volume):
        # Undo the squeeze: normals scale the opposite way to points.
        x, y = x * volume.half_depth / volume.half_width, y * volume.half_width / volume.half_depth
    x, y = _from_base_axes(volume, x, y)
    return x, y, point[2] - inside[2]


@kernel
def _within(start: float, rate: float, low: float, high: float, interval: Interval) -> Interval:
    if abs(rate) < PARALLEL:
        return interval if low <= start <= high else EMPTY
    first, second = (low - start) / rate, (high - start) / rate
    return max(interval[0], min(first, second)), min(interval[1], max(first, second))


@kernel
def chord(volume: Volume, origin: Vec, direction: Vec) -> Interval:
    """The values of t for which origin + t * direction is inside. Not for points."""
    inside = _within(origin[2], direction[2], volume.bottom, volume.top, (-FAR, FAR))
    x, y = _to_base_axes(volume, origin[0] - volume.x, origin[1] - volume.y)
    dx, dy = _to_base_axes(volume, direction[0], direction[1])
    x, y, dx, dy = x / volume.half_width, y / volume.half_depth, dx / volume.half_width, dy / volume.half_depth
    if volume.cornered:
        return _within(x, dx, -1.0, 1.0, _within(y, dy, -1.0, 1.0, inside))
    speed_squared = dx * dx + dy * dy
    if speed_squared < NEAR_ZERO**2:
        return inside if x * x + y * y <= 1.0 else EMPTY
    room = speed_squared - (x * dy - y * dx) ** 2
    if room < 0.0:
        return EMPTY
    nearest, half = -(x * dx + y * dy) / speed_squared, math.sqrt(room) / speed_squared
    return max(inside[0], nearest - half), min(inside[1], nearest + half)
