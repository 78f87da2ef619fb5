"""Solids placed on a table, packed for the kernels. Copies share one tree, so moving a piece rebuilds nothing."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .arrays import Floats, Record, Records, record_type
from .box_tree import Sweep, sweep_along
from .compiler import kernel
from .shared_surface import surface_holding
from .solid import Solid
from .tolerances import EPSILON
from .vectors import HalfSpace, Segment, Triangle, Vec
from .volume import Volume, centre_of, outer_radius

if TYPE_CHECKING:
    from trimesh import Trimesh

# A piece's tree is nodes `root` up to `end`. `low` and `high` bound it on the table.
PIECE = record_type(root="i8", end="i8", at="3f8", cos="f8", sin="f8", stretch="f8", low="3f8", high="3f8")

_CORNERS = np.array([(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)])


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

    def to_trimesh(self) -> "Trimesh":
        """A new trimesh of the solid where it stands on the table, in inches."""
        mesh = self.solid.to_trimesh()
        mesh.vertices = self.to_table(self.solid.vertices)
        return mesh


def placement(at: Vec, turn: float, stretch: float = 1.0) -> Floats:
    """The 4 x 4 matrix that stretches, turns and moves, as in `Placed`."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    x, y, z = at
    return np.array([[cos, -sin, 0, x], [sin, cos, 0, y], [0, 0, stretch, z], [0, 0, 0, 1]])


def box_corners(bounds: Floats) -> Floats:
    """All eight corners of a box, from its lowest and its highest."""
    return bounds[_CORNERS, (0, 1, 2)]


class Obstacles(NamedTuple):
    """Placed solids as arrays: the triangles, FACEs and NODEs of them all, and a PIECE for each."""

    triangles: Floats
    faces: Records
    nodes: Records
    pieces: Records


def pack(placed: Sequence[Placed]) -> Obstacles:
    """The solids as the kernels read them. Queries name each piece by its position in `placed`."""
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
    """One triangle, in the coordinates of its own solid."""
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
def sweep_between(one: Volume, other: Volume, margin: float) -> Sweep:
    """A sweep on the table that covers all within `margin` of any line between the volumes."""
    return sweep_along(centre_of(one), centre_of(other), _half_sides(one, other, margin, 1.0))


@kernel
def sweep_between_in_piece(piece: Record, one: Volume, other: Volume, margin: float) -> Sweep:
    """`sweep_between`, in the piece's coordinates."""
    start, end = point_in_piece(piece, centre_of(one)), point_in_piece(piece, centre_of(other))
    return sweep_along(start, end, _half_sides(one, other, margin, piece["stretch"]))


@kernel
def _half_sides(one: Volume, other: Volume, margin: float, stretch: float) -> Vec:
    radius = max(outer_radius(one), outer_radius(other)) + margin
    return radius, radius, (0.5 * max(one.top - one.bottom, other.top - other.bottom) + margin) / stretch


@kernel
def sweep_in_piece(piece: Record, segment: Segment, radius: float) -> Sweep:
    """A sweep in the piece's coordinates that covers all within `radius` of a segment on the table."""
    start, end = segment_in_piece(piece, segment)
    radius += EPSILON  # or a segment that runs along the face of a box could miss it
    return sweep_along(start, end, (radius, radius, radius / piece["stretch"]))
