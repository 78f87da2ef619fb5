"""Reads a Universal VTT map: JSON in grid squares with y down. A square becomes an inch."""

import base64
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import shapely
from shapely.ops import substring

from ...geometry import Point
from ...scene import SceneError, reading
from ...scene import parsers as read
from ...scene.board import Picture
from ...scene.scene import MOST
from ...scene.triangle_estimates import check_untangled
from ..format.board import WIDEST_BOARD
from ..json_files import field_of, parse_json
from ..paths import read_bytes, scratch_folder
from ..pictures import read_picture
from ..safe_writing import write_whole

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
LARGEST_FILE = 300_000_000

MOST_POINTS, _MOST_TANGLES = 50_000, 250_000
# Each cuts two lines, so even with some drawn twice, this many would leave far more pieces than a scene can hold.
_MOST_CROSSINGS = 20_000
_MOST_LINES, _FURTHEST = 100_000, 1e6
# Points are rounded to this, so that walls which should meet do.
_GRID = 0.001
# A wall this far outside the map is still its edge.
_BORDER = 0.01
# A wall this near a door's line is cut away, but for a stub at each end.
_DOORWAY, _JAMB = 0.02, 0.005
_PICTURE_SUFFIXES = {b"\x89PNG": ".png", b"RIFF": ".webp"}

Line = tuple[Point, ...]


@dataclass(frozen=True)
class VttMap:
    """A map's lines, in inches from the picture's bottom left corner, and cut to its edges."""

    size: Point
    walls: tuple[Line, ...]
    objects: tuple[Line, ...]
    doors: tuple[tuple[Line, bool], ...]  # each with whether it is open
    picture: Picture | None


def read_vtt(file: Path) -> VttMap:
    raw = read_bytes(file, LARGEST_FILE)
    with reading(file.name, " "):
        content = parse_json(raw)
    with reading(file.name):
        frame = field_of(content, "resolution", _Frame)
        portals = field_of(content, "portals", read.list_of(frame.portal, MOST["terrain"]), ())
        doors = tuple(door for portal in portals for door in portal)
        walls = field_of(content, "line_of_sight", lambda value: frame.lines(value, [line for line, _ in doors]), ())
        objects = field_of(content, "objects_line_of_sight", frame.lines, ())
        if (pieces := len(walls) + len(objects) + len(doors)) > MOST["terrain"]:
            raise SceneError(f"it has {pieces:,} walls, objects and doors, over the limit of {MOST['terrain']:,}")
        picture = field_of(content, "image", lambda image: _picture(image, file), None)
    return VttMap(frame.size, walls, objects, doors, picture)


def _point(table: object) -> Point:
    if isinstance(table, dict) and _is_plain(table.get("x")) and _is_plain(table.get("y")):
        return float(table["x"]), float(table["y"])  # as nearly all are, and there may be hundreds of thousands
    x, y = (float(field_of(table, axis, read.number)) for axis in "xy")
    if max(abs(x), abs(y)) > _FURTHEST:
        raise SceneError(f"({x:g}, {y:g}) is beyond any map")
    return x, y


def _is_plain(number: Any) -> bool:
    return type(number) in (int, float) and abs(number) <= _FURTHEST


class _Frame:
    """The part of the grid that the picture shows."""

    def __init__(self, resolution: object) -> None:
        self.origin: Point = field_of(resolution, "map_origin", _point, (0.0, 0.0))
        self.size: Point = field_of(resolution, "map_size", _point)
        if min(self.size) < 1 or max(self.size) > WIDEST_BOARD:
            raise SceneError(f"map_size is {self.size[0]:g} x {self.size[1]:g}, not from 1 to {WIDEST_BOARD:g} squares")
        self._area = shapely.box(0, 0, *self.size).buffer(_BORDER, join_style="mitre")
        self._points = 0

    def lines(self, value: object, doors: Sequence[Line] = ()) -> tuple[Line, ...]:
        """The lines on the table, joined end to end so that corners are mitred, with gaps for the doors."""
        paths = read.list_of(read.list_of(_point, _MOST_LINES), _MOST_LINES)(value)
        return self._joined([self._on_table(path) for path in paths if len(set(path)) > 1], doors)

    def portal(self, table: object) -> list[tuple[Line, bool]]:
        ends, is_open = field_of(table, "bounds", read.list_of(_point)), not field_of(table, "closed", _truth, True)
        return [(line, is_open) for line in self._joined([self._on_table(ends)])] if len(set(ends)) > 1 else []

    def _on_table(self, path: Line) -> shapely.LineString:
        return shapely.LineString([(x - self.origin[0], self.size[1] - (y - self.origin[1])) for x, y in path])

    def _joined(self, lines: list[shapely.LineString], doors: Sequence[Line] = ()) -> tuple[Line, ...]:
        near = list(itertools.compress(lines, shapely.intersects(self._area, lines)))
        self._points += sum(shapely.get_num_points(near))
        if self._points > MOST_POINTS:
            raise SceneError(f"there are over {MOST_POINTS:,} points on the map, which is the limit")
        check_untangled([*near, *map(shapely.LineString, doors)], _MOST_TANGLES, _MOST_CROSSINGS)
        inside = shapely.intersection(shapely.union_all(near, grid_size=_GRID), self._area)
        if doors:
            inside = shapely.difference(inside, shapely.union_all([_doorway(door) for door in doors]))
        parts = shapely.get_parts(inside)
        parts = parts[shapely.length(parts) > 0]
        if not len(parts):
            return ()
        merged = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(parts)).simplify(_GRID / 2))
        clamped = (shapely.get_coordinates(line).clip(0, self.size).round(3).tolist() for line in merged)
        paths = (tuple(point for point, _ in itertools.groupby(map(tuple, points))) for points in clamped)
        walls = (wall for path in paths for wall in _in_lengths(path))
        return tuple(wall for wall in walls if shapely.LineString(wall).length > _GRID)


def _doorway(door: Line) -> shapely.Geometry:
    """The area to cut from a wall drawn through a door. It stops short of the ends, to spare walls that meet them."""
    line = shapely.LineString(door)
    jamb = min(_JAMB, line.length / 3)
    return substring(line, jamb, line.length - jamb).buffer(_DOORWAY, cap_style="flat")


def _in_lengths(path: Line) -> list[Line]:
    """The path in lengths that one piece can hold, since a cave's wall may have more points."""
    return [path[first : first + read.MOST_POINTS] for first in range(0, len(path) - 1, read.MOST_POINTS - 1)]


def _truth(value: object) -> bool:
    return bool(value) if value in (0, 1) else read.flag(value)


def _picture(image: object, file: Path) -> Picture:
    try:
        content = base64.b64decode(re.sub(r"^data:[^,]*,", "", read.text(image)))
    except ValueError as error:
        raise SceneError("it is not base64 text, or is cut off") from error
    picture = scratch_folder() / (file.stem + _PICTURE_SUFFIXES.get(content[:4], ".jpg"))
    write_whole(picture, content)
    try:
        return read_picture(picture)
    except SceneError:
        picture.unlink()
        raise
