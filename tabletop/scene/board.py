"""The board, its zones, and the names of its cubes."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import shapely

from ..errors import SceneError
from ..geometry import Point
from ..geometry.tolerances import EPSILON

if TYPE_CHECKING:
    from PIL.Image import Image

USUAL_CUBE = 3.0

# Column, row and level, each counted from zero.
Cube = tuple[int, int, int]

_CUBE_NAME = re.compile(r"\s*([A-Za-z]{1,2})\s*(\d{1,3})\s*(?::\s*(\d{1,2}))?\s*")


@dataclass(frozen=True)
class Zone:
    id: str
    kind: str
    outline: tuple[Point, ...]
    team: str | None = None
    notes: str = ""


@dataclass(frozen=True)
class Picture:
    """A photo or map that lies under the table."""

    file: Path
    image: "Image" = field(compare=False, repr=False)  # upright, in RGB, and perhaps shrunk
    size: tuple[int, int] = field(compare=False)  # in pixels, before any shrinking
    focal_length: float | None = field(default=None, compare=False)  # in those pixels, if the camera noted it
    # The mat's near left, near right, far right and far left corners, in pixels from the top left of the
    # picture as a viewer shows it. None: the mat is the whole picture.
    corners: tuple[Point, ...] | None = None

    @property
    def mat(self) -> tuple[Point, ...]:
        """The mat's four corners, whether or not they were given."""
        width, height = self.size
        return self.corners or ((0, height), (width, height), (width, 0), (0, 0))


@dataclass(frozen=True)
class Board:
    width: float
    depth: float
    cube: float | None = None  # set only by games that are played in cubes
    look: str | None = None
    picture: Picture | None = None

    @property
    def outline(self) -> shapely.Polygon:
        return shapely.box(0, 0, self.width, self.depth)

    @property
    def cube_side(self) -> float:
        """The side of a cube, in inches. Any table can be judged in cubes."""
        return self.cube or USUAL_CUBE

    @property
    def columns_and_rows(self) -> tuple[int, int]:
        return math.ceil(self.width / self.cube_side - EPSILON), math.ceil(self.depth / self.cube_side - EPSILON)

    def cube_named(self, name: str) -> Cube:
        """The cube called "C4", or "C4:2" for its second level. Raises SceneError if the board has none such."""
        match = _CUBE_NAME.fullmatch(name)
        if not match:
            raise SceneError(f'{name!r} is not a cube. Write a column and a row, such as "C4", or "C4:2" for level 2')
        column = sum(26**place * (ord(letter) - ord("A") + 1) for place, letter in enumerate(match[1].upper()[::-1]))
        cube = column - 1, int(match[2]) - 1, int(match[3] or 1) - 1
        columns, rows = self.columns_and_rows
        if min(cube) < 0 or cube[0] >= columns or cube[1] >= rows:
            last = cube_name((columns - 1, rows - 1, 0))
            raise SceneError(f"cube {name!r} is off the board, which runs from A1 to {last}")
        return cube


def looks_like_cube(name: str) -> bool:
    return _CUBE_NAME.fullmatch(name) is not None


def column_name(column: int) -> str:
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def cube_name(cube: Cube) -> str:
    column, row, level = cube
    return f"{column_name(column)}{row + 1}" + (f":{level + 1}" if level else "")
