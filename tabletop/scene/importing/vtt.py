"""Reads a Universal VTT map: JSON in grid squares with y down. A square becomes an inch."""

import base64
import itertools
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import shapely

from ...geometry.extrusion import Point
from .. import entry as read
from ..board_format import WIDEST_BOARD
from ..entry import reading
from ..errors import SceneError
from ..paths import read_bytes, scratch_folder
from ..pictures.files import picture_size
from ..text_files import decode, write_whole

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
LARGEST_FILE = 300_000_000

_MOST_LINES, _FURTHEST = 100_000, 1e6
# Points are rounded to this, so that walls which should meet do.
_GRID = 0.001
# A wall this far outside the map is still its edge.
_BORDER = 0.01
_PICTURE_SUFFIXES = {b"\x89PNG": ".png", b"RIFF": ".webp"}

Line = tuple[Point, ...]


@dataclass(frozen=True)
class VttMap:
    """In inches from the picture's bottom left corner, and cut to its edges."""

    size: Point
    walls: tuple[Line, ...]
    objects: tuple[Line, ...]
    doors: tuple[tuple[Line, bool], ...]  # each with whether it is open
    picture: Path | None


def read_vtt(file: Path) -> VttMap:
    raw = read_bytes(file, LARGEST_FILE)
    with reading(file.name):
        content = _parsed(raw)
        frame = _field(content, "resolution", _Frame)
        walls, objects = (_field(content, key, frame.lines, ()) for key in ("line_of_sight", "objects_line_of_sight"))
        portals = _field(content, "portals", read.list_of(frame.portal, _MOST_LINES), ())
        doors = tuple(door for portal in portals for door in portal)
        return VttMap(
            frame.size, walls, objects, doors, _field(content, "image", lambda image: _picture(image, file), None)
        )


def _parsed(raw: bytes) -> Any:
    text = decode(raw).strip()
    if not text.startswith("{"):
        raise SceneError("it is not really a Universal VTT map, which is JSON")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        problem = "damaged" if text.endswith("}") and error.pos < len(text) else "cut off"
        raise SceneError(f"it is {problem}: {error.msg.removesuffix(' at')} at line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise SceneError("it nests too deeply, or holds a number that is too long") from error


def _field(table: object, key: str, parse: read.Parser[Any], *default: Any) -> Any:
    """Other keys are ignored, since every program adds its own."""
    if not isinstance(table, dict):
        raise SceneError(f"expected a table with {key}, not {table!r:.60}")
    values = [value for typed, value in table.items() if _squashed(typed) == _squashed(key) and value not in (None, "")]
    if not values and not default:
        raise SceneError(f"{key} is missing")
    with reading(key):
        return parse(values[0]) if values else default[0]


def _squashed(key: str) -> str:
    return key.lower().replace("_", "").strip()


def _point(table: object) -> Point:
    x, y = (float(_field(table, axis, read.number)) for axis in "xy")
    if max(abs(x), abs(y)) > _FURTHEST:
        raise SceneError(f"({x:g}, {y:g}) is beyond any map")
    return x, y


class _Frame:
    """The part of the grid that the picture shows."""

    def __init__(self, resolution: object) -> None:
        self.origin: Point = _field(resolution, "map_origin", _point, (0.0, 0.0))
        self.size: Point = _field(resolution, "map_size", _point)
        if min(self.size) < 1 or max(self.size) > WIDEST_BOARD:
            raise SceneError(f"map_size is {self.size[0]:g} x {self.size[1]:g}, not from 1 to {WIDEST_BOARD:g} squares")

    def lines(self, value: object) -> tuple[Line, ...]:
        """Joined end to end, so that corners are mitred and there are few pieces."""
        paths = read.list_of(read.list_of(_point, _MOST_LINES), _MOST_LINES)(value)
        return self._joined([self._on_table(path) for path in paths if len(set(path)) > 1])

    def portal(self, table: object) -> list[tuple[Line, bool]]:
        ends, is_open = _field(table, "bounds", read.list_of(_point)), not _field(table, "closed", _truth, True)
        return [(line, is_open) for line in self._joined([self._on_table(ends)])] if len(set(ends)) > 1 else []

    def _on_table(self, path: Line) -> shapely.LineString:
        return shapely.LineString([(x - self.origin[0], self.size[1] - (y - self.origin[1])) for x, y in path])

    def _joined(self, lines: list[shapely.LineString]) -> tuple[Line, ...]:
        near = [line for line in lines if line.intersects(shapely.box(0, 0, *self.size).buffer(_BORDER))]
        inside = shapely.intersection(
            shapely.union_all(near, grid_size=_GRID), shapely.box(0, 0, *self.size).buffer(_BORDER, join_style="mitre")
        )
        parts = [part for part in shapely.get_parts(inside) if part.length]
        merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(parts)).simplify(_GRID / 2))
        clamped = (shapely.get_coordinates(line).clip(0, self.size).round(3).tolist() for line in merged)
        paths = (tuple(point for point, _ in itertools.groupby(map(tuple, points))) for points in clamped)
        return tuple(path for path in paths if len(path) > 1 and shapely.LineString(path).length > _GRID)


def _truth(value: object) -> bool:
    return bool(value) if value in (0, 1) else read.flag(value)


def _picture(image: object, file: Path) -> Path:
    try:
        content = base64.b64decode(re.sub(r"^data:[^,]*,", "", read.text(image)))
    except ValueError as error:
        raise SceneError("it is not base64 text, or is cut off") from error
    picture = scratch_folder() / (file.stem + _PICTURE_SUFFIXES.get(content[:4], ".jpg"))
    write_whole(picture, content)
    try:
        picture_size(picture)
    except SceneError:
        picture.unlink()
        raise
    return picture
