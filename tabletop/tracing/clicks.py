"""What the players have clicked on a photo, and where on the table a given camera puts it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import shapely

from ..geometry import Floats, Point
from ..scene import Piece, SceneError
from ..scene.perspective import Camera
from ..scene.shape_keys import USUAL_THICKNESS
from ..scene.shapes import size_of

Kind = Literal["wall", "block", "window", "floor", "piece", "model"]
# How many points make each. The last of a wall or a block is the top of the foot before it.
POINTS: dict[Kind, int] = {"wall": 3, "block": 4, "window": 2, "floor": 3, "piece": 2, "model": 1}

_FLOOR_THICKNESS, _SMALLEST = 0.15, 0.1
# A click may miss the edge of a wall or of a floor by this many inches.
_REACH = 0.3


@dataclass(frozen=True)
class Traced:
    """One thing on the photo."""

    kind: Kind
    pixels: tuple[Point, ...]
    click: float  # how far out each may be, in pixels, as a standard deviation
    on: int | None = None  # the earlier thing that it stands on, or for a window or a floor, the wall that it is in
    piece: Piece | None = None  # from the kit or a mesh
    preset: str | None = None  # a model's size
    lift: float = 0.0  # how far above its floor a model was clicked: at its head, if its base is hidden


class Place(NamedTuple):
    """A thing on the table: upright over the line from `start` to `end`, and `depth` inches to the left of it."""

    start: Floats
    end: Floats
    depth: float
    bottom: float
    top: float

    @property
    def length(self) -> float:
        return float(np.linalg.norm(self.end - self.start))

    @property
    def leftwards(self) -> Floats:
        x, y = (self.end - self.start) / (self.length or 1.0)
        return np.array([-y, x])

    @property
    def corners(self) -> Floats:
        back = self.depth * self.leftwards
        return np.array([self.start, self.end, self.end + back, self.start + back])

    def along(self, point: Floats) -> float:
        return float((point[:2] - self.start) @ (self.end - self.start) / self.length)

    def shown_at(self, camera: Camera, pixel: Floats | Point) -> Floats:
        """The point in the plane of its face that the pixel shows."""
        return camera.on_upright(pixel, np.append(self.start, 0.0), np.append(self.end, 0.0))


def place_of(traced: Traced, pixels: Floats, camera: Camera, earlier: Sequence[Place]) -> Place:
    """Where the thing is, if those are its pixels. A model is a point with no height."""
    under = None if traced.on is None else earlier[traced.on]
    if under and traced.kind == "window":
        one, other = sorted((under.shown_at(camera, pixel) for pixel in pixels), key=under.along)
        return Place(one[:2], other[:2], under.depth, min(one[2], other[2]), max(one[2], other[2]))
    if under and traced.kind == "floor":
        start = under.shown_at(camera, pixels[0])
        end, back = (camera.on_level(pixel, start[2]) for pixel in pixels[1:])
        return _reaching(Place(start[:2], end[:2], 0.0, start[2] - _FLOOR_THICKNESS, start[2]), back)
    z = under.top if under else 0.0
    feet = [
        camera.on_level(pixel, z + traced.lift) for pixel in pixels[: len(pixels) - (traced.kind in ("wall", "block"))]
    ]
    place = Place(feet[0][:2], feet[min(1, len(feet) - 1)][:2], 0.0, z, z)
    if traced.kind == "model":
        return place
    # What was clicked is the face that the camera sees, so the rest is behind it.
    behind = 1.0 if (place.start - camera.eye[:2]) @ place.leftwards > 0 else -1.0
    if traced.piece:
        _, depth, height = size_of(traced.piece.shape)
        return place._replace(depth=behind * depth, top=z + height)
    place = place._replace(top=z + camera.height_over(feet[-1], pixels[-1]))
    return _reaching(place, feet[2]) if traced.kind == "block" else place._replace(depth=behind * USUAL_THICKNESS)


def _reaching(place: Place, point: Floats) -> Place:
    return place._replace(depth=float((point[:2] - place.start) @ place.leftwards))


def check_sensible(traced: Traced, place: Place, earlier: Sequence[Place]) -> None:
    """Raises SceneError if the clicks make nothing that could stand on a table."""
    if traced.kind == "model":
        return
    if place.length < _SMALLEST or abs(place.depth) < _SMALLEST / 2:
        raise SceneError(f"those points are too close together for a {traced.kind}")
    if place.top - place.bottom < _SMALLEST and not traced.piece:
        raise SceneError(f"the top of the {traced.kind} must be above its foot")
    if traced.kind == "window" and traced.on is not None:
        wall = earlier[traced.on]
        if not all(
            _is_on_face(wall, np.append(at, z)) for at, z in ((place.start, place.bottom), (place.end, place.top))
        ):
            raise SceneError("both corners of a window must be in the same wall")


def thing_under(
    kind: Kind, pixel: Point, camera: Camera, things: Sequence[tuple[Traced, Place]], lift: float
) -> int | None:
    """What a thing of that kind would be on, if it began at the pixel: the nearest wall, or the highest floor."""
    in_a_wall, found = kind in ("window", "floor"), []
    for index, (traced, place) in enumerate(things):
        with suppress(SceneError):
            if in_a_wall and traced.kind == "wall" and _is_on_face(place, point := place.shown_at(camera, pixel)):
                found.append((float(np.linalg.norm(point - camera.eye)), index))
            elif not in_a_wall and traced.kind in ("block", "floor", "piece"):
                point = camera.on_level(pixel, place.top + lift)
                if shapely.Polygon(place.corners).distance(shapely.Point(point[:2])) < _REACH / 3:
                    found.append((-place.top, index))
    if in_a_wall and not found:
        raise SceneError(f"a {kind} starts on a wall. Trace the wall first, and click within it")
    return min(found)[1] if found else None


def _is_on_face(wall: Place, point: Floats) -> bool:
    is_within_its_ends = -_REACH <= wall.along(point) <= wall.length + _REACH
    return is_within_its_ends and bool(wall.bottom - _REACH <= point[2] <= wall.top + _REACH)
