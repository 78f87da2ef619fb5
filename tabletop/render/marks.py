"""What can be drawn over a table to explain it. Plain values, which need no OpenGL."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
import shapely

from ..geometry import Floats, Vec
from .colours import CLEAR, INK, WHITE, Colour, faded

_PLATE = faded(INK, 0.82)


class Icon(StrEnum):
    """Font Awesome's characters."""

    NONE = ""
    EYE = "\uf06e"
    SHIELD = "\uf3ed"
    CROSS = "\uf00d"
    QUESTION = "\uf128"
    WARNING = "\uf071"
    RULER = "\uf545"
    BLAST = "\uf666"
    FLAG = "\uf024"
    DOT = "\uf111"
    TURN = "\uf2f1"
    RESIZE = "\uf424"
    RAISE = "\uf338"
    MOVE = "\uf0b2"


@dataclass(frozen=True)
class Lines:
    segments: Floats | Sequence[Sequence[Vec]]  # (n, 2, 3)
    colour: Colour
    width: float = 2.0  # in pixels
    dash: float = 0.0  # in inches; zero for an unbroken line
    through: float = 0.3  # how much of it shows where terrain is in front

    def __post_init__(self) -> None:
        # As tuples they compare by value, so an unchanged picture is not drawn again.
        ends = np.reshape(self.segments, (-1, 2, 3)).tolist()
        object.__setattr__(self, "segments", tuple((tuple(start), tuple(end)) for start, end in ends))


@dataclass(frozen=True)
class Area:
    """A shape that lies level at `z`, and reaches `height` above that."""

    shape: shapely.Geometry
    fill: Colour = CLEAR
    edge: Colour = CLEAR
    z: float = 0.0
    height: float = 0.0
    width: float = 1.5  # of the edge, in pixels
    through: float = 0.0

    @cached_property
    def polygons(self) -> list[shapely.Polygon]:
        return [part for part in shapely.get_parts(self.shape) if isinstance(part, shapely.Polygon)]

    @cached_property
    def sides(self) -> Floats:
        """The segments of its outlines and holes, shape (n, 2, 2)."""
        return _segments_of(shapely.get_rings(self.polygons)) if self.polygons else np.zeros((0, 2, 2))

    @cached_property
    def triangles(self) -> Floats:
        """The triangles that fill it, shape (n, 3, 2). There are none if it is not filled."""
        pieces = shapely.constrained_delaunay_triangles(self.polygons) if self.fill[3] and self.polygons else []
        return shapely.get_coordinates(pieces).reshape(-1, 4, 2)[:, :3]


@dataclass(frozen=True)
class Label:
    """Plain text on a plate. A label that would cover an earlier one, or a model, moves aside or up."""

    at: Vec
    text: str
    icon: Icon = Icon.NONE
    accent: Colour = WHITE  # of the icon
    ink: Colour = WHITE
    plate: Colour = _PLATE
    size: int = 13
    is_fixed: bool = False  # centred on its point, so other labels must move for it


@dataclass(frozen=True)
class Glow:
    """Tints a piece or a model, by the colour's opacity."""

    id: str
    colour: Colour


@dataclass(frozen=True, eq=False)
class FloorColours:
    """Colours the floors round spots on a grid of `step` inches. Only the last one given is drawn."""

    spots: Floats  # (n, 3), at odd multiples of half a step
    step: float
    colours: Floats  # (n, 4)
    spreads: bool = True  # by one step, which takes it up to the foot of a wall


Mark = Lines | Area | Label | Glow | FloorColours


def level_lines(curves: shapely.Geometry, z: float, colour: Colour) -> Lines:
    """A mark for flat curves, lying just above a floor at height `z`."""
    return Lines(np.insert(_segments_of(shapely.get_parts(curves)), 2, z + 0.02, axis=2), colour, 1.5, through=0.4)


def triangulated(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """The marks, with the slow part of drawing their areas done, which lets a worker spare the main thread."""
    ready = tuple(marks)
    for mark in ready:
        if isinstance(mark, Area):
            _ = mark.sides, mark.triangles
    return ready


def _segments_of(curves: Sequence[shapely.Geometry]) -> Floats:
    points, owners = shapely.get_coordinates(curves, return_index=True)
    return np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]]
