"""Solids placed on a table, packed for the kernels. Copies share one tree, so moving a piece rebuilds nothing."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Record, Records, record_type
from .box_tree import Sweep, sweep_along
from .compiler import kernel
from .shared_surface import surface_holding
from .solid import Solid
from .vectors import HalfSpace, Segment, Triangle, Vec

# A piece's tree is nodes `root` up to `end`. `low` and `high` bound it on the table.
PIECE = record_type(root="i8", end="i8", at="3f8", cos="f8", sin="f8", stretch="f8", low="3f8", high="3f8")

_CORNERS = np.array([(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)])
# Keeps a segment that runs exactly along the face of a box from missing it by rounding.
_BOX_SLACK = 1e-9


class Placed(NamedTuple):
    """A solid made `stretch` times as tall, turned anticlockwise by `turn` degrees, and moved to `at`."""

    solid: Solid
    at: Vec = (0.0, 0.0, 0.0)
    turn: float = 0.0
    stretch: float = 1.0

    @property
    def matrix(self) -> Floats:
        return placement(self.at, self.turn, self.stretch)

    @property
    def bounds(self) -> Floats:
        """The lowest and highest corner of a box round it on the table."""
        corners = self.to_table(box_corners(self.solid.bounds))
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    def to_table(self, points: Floats) -> Floats:
        return points @ self.matrix[:3, :3].T + self.at


def placement(at: Vec, turn: float, stretch: float = 1.0) -> Floats:
    """The 4 x 4 matrix that stretches, turns and moves, as in `Placed`."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    x, y, z = at
    return np.array([[cos, -sin, 0, x], [sin, cos, 0, y], [0, 0, stretch, z], [0, 0, 0, 1]])


def box_corners(bounds: Floats) -> Floats:
    """All eight, from the lowest and the highest."""
    return bounds[_CORNERS, (0, 1, 2)]


class Obstacles(NamedTuple):
    triangles: Floats
    faces: Records
    nodes: Records
    pieces: Records


def pack(placed: Sequence[Placed]) -> Obstacles:
    """Queries name each piece by its position in `placed`."""
    surface, roots = surface_holding(each.solid for each in placed)
    pieces = np.zeros(len(placed), PIECE)
    if placed:
        pieces[:] = [_piece_row(each, roots[each.solid]) for each in placed]
    return Obstacles(*surface, pieces)


@lru_cache(maxsize=4096)
def _piece_row(placed: Placed, root: int) -> tuple[object, ...]:
    end, (cos, sin) = root + len(placed.solid.surface.nodes), placed.matrix[:2, 0]
    return root, end, placed.at, cos, sin, placed.stretch, *placed.bounds


@kernel
def triangle_at(triangles: Floats, index: int) -> Triangle:
    """In the coordinates of its own solid."""
    return (
        (triangles[index, 0, 0], triangles[index, 0, 1], triangles[index, 0, 2]),
        (triangles[index, 1, 0], triangles[index, 1, 1], triangles[index, 1, 2]),
        (triangles[index, 2, 0], triangles[index, 2, 1], triangles[index, 2, 2]),
    )


@kernel
def point_on_table(piece: Record, point: Vec) -> Vec:
    at, cos, sin = piece["at"], piece["cos"], piece["sin"]
    x, y, z = point
    return at[0] + cos * x - sin * y, at[1] + sin * x + cos * y, at[2] + z * piece["stretch"]


@kernel
def triangle_on_table(triangles: Floats, piece: Record, index: int) -> Triangle:
    a, b, c = triangle_at(triangles, index)
    return point_on_table(piece, a), point_on_table(piece, b), point_on_table(piece, c)


@kernel
def point_in_piece(piece: Record, point: Vec) -> Vec:
    at, cos, sin = piece["at"], piece["cos"], piece["sin"]
    x, y, z = point[0] - at[0], point[1] - at[1], point[2] - at[2]
    return cos * x + sin * y, cos * y - sin * x, z / piece["stretch"]


@kernel
def segment_in_piece(piece: Record, segment: Segment) -> Segment:
    return Segment(point_in_piece(piece, segment.start), point_in_piece(piece, segment.end))


@kernel
def half_space_in_piece(piece: Record, half: HalfSpace) -> HalfSpace:
    """The same half-space in the piece's coordinates. Depths in it keep their values."""
    at, cos, sin = piece["at"], piece["cos"], piece["sin"]
    x, y, z = half.normal
    normal = cos * x + sin * y, cos * y - sin * x, z * piece["stretch"]
    return HalfSpace(normal, half.offset - x * at[0] - y * at[1] - z * at[2])


@kernel
def sweep_in_piece(piece: Record, segment: Segment, radius: float) -> Sweep:
    """Covers every point of the piece within `radius` of a segment on the table."""
    start, end = segment_in_piece(piece, segment)
    radius += _BOX_SLACK
    return sweep_along(start, end, (radius, radius, radius / piece["stretch"]))
