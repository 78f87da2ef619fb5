"""The shapes that terrain can have, each about its own origin with its underside at z = 0."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

import shapely

from ..geometry import Point, Vec, extrusion
from ..geometry.extrusion import Block, Opening
from ..geometry.footprint import enclosing_ellipse, rectangle
from ..geometry.solid import Solid
from .skin import Skin, SkinReader

# An area with no height reaches this far up: above any table.
EVERY_HEIGHT = 100.0


@dataclass(frozen=True)
class Box:
    width: float
    depth: float
    height: float

    @cached_property
    def outline(self) -> shapely.Geometry:
        return rectangle(self.width / 2, self.depth / 2)


@dataclass(frozen=True)
class Cylinder:
    diameter: float
    height: float

    @cached_property
    def outline(self) -> shapely.Geometry:
        return enclosing_ellipse(self.diameter / 2, self.diameter / 2)


@dataclass(frozen=True)
class Outline:
    points: tuple[Point, ...]
    height: float

    @cached_property
    def outline(self) -> shapely.Geometry:
        return shapely.Polygon(self.points)


@dataclass(frozen=True)
class Wall:
    points: tuple[Point, ...]
    height: float
    thickness: float
    openings: tuple[Opening, ...] = ()

    @cached_property
    def outline(self) -> shapely.Geometry:
        return extrusion.wall_outline(shapely.LineString(self.points), self.thickness)


Plain = Box | Cylinder | Outline | Wall


@dataclass(frozen=True)
class Part:
    """A plain shape within a compound: tapered, tilted about x, turned about z, then moved to `at`."""

    shape: Plain
    at: Vec = (0.0, 0.0, 0.0)
    turn: float = 0.0
    tilt: float = 0.0
    taper: float = 1.0
    cut: bool = False  # taken away from the parts before it
    copies: int = 1
    step: Vec = (0.0, 0.0, 0.0)  # from each copy to the next

    @property
    def blocks(self) -> list[Block]:
        (x, y, z), (dx, dy, dz) = self.at, self.step
        places = [(x + copy * dx, y + copy * dy, z + copy * dz) for copy in range(self.copies)]
        return [Block(solid_of(self.shape), at, self.turn, self.tilt, self.taper, self.cut) for at in places]


class _MeasuredWhenBuilt:
    @property
    def height(self: Any) -> float:
        return float(solid_of(self).bounds[1, 2])

    @property
    def outline(self: Any) -> shapely.Geometry:
        return solid_of(self).outline


@dataclass(frozen=True)
class Compound(_MeasuredWhenBuilt):
    parts: tuple[Part, ...]
    scale: Vec = (1.0, 1.0, 1.0)  # a negative x or y mirrors it


class Doorway(NamedTuple):
    """A box cut out of a mesh, before any mirroring. Lengths are shares of the mesh's height, so it scales with it."""

    at: Vec  # the middle of its bottom
    size: Vec
    turn: float


@dataclass(frozen=True)
class MeshRecipe:
    """A mesh that is yet to be read. Sized by `scaled_to` if that is given, else by `units`."""

    file: Path
    units: str | None
    scaled_to: float | None
    up: str
    leave_out: tuple[str, ...] = ()  # materials
    mirrored: bool = False  # left to right
    doorways: tuple[Doorway, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Mesh(MeshRecipe, _MeasuredWhenBuilt):
    solid: Solid = field(compare=False, repr=False)
    triangles_in_file: int = field(compare=False, repr=False)
    skin: SkinReader = field(default=Skin, compare=False, repr=False)
    # The reader that made it. Repair depends on size, so a scaled or mirrored mesh has to be read again.
    load: Callable[[MeshRecipe], "Mesh"] = field(compare=False, repr=False)


def is_unread(design: object) -> TypeGuard[MeshRecipe]:
    return isinstance(design, MeshRecipe) and not isinstance(design, Mesh)


Shape = Plain | Compound | Mesh
# A shape before the slow work of building it, and of checking what that leaves.
Design = Plain | Compound | MeshRecipe


# Solids that were built on an earlier run. Joining a compound's parts is slow.
ready_made: dict[Compound, Solid] = {}


def solid_of(shape: Shape) -> Solid:
    """The shape's triangles, about its own origin. Equal shapes share one solid, and so one tree."""
    return shape.solid if isinstance(shape, Mesh) else _built(shape)


@lru_cache(maxsize=8192)
def _built(shape: Plain | Compound) -> Solid:
    if isinstance(shape, Compound):
        return ready_made.get(shape) or extrusion.compound(
            [block for part in shape.parts for block in part.blocks], shape.scale
        )
    if isinstance(shape, Wall) and shape.openings:
        return extrusion.wall(shape.points, shape.thickness, shape.height, shape.openings)
    return extrusion.prism(shape.outline, shape.height)


def size_of(shape: Shape) -> Vec:
    """Its width, depth and height in inches, before it is turned."""
    if isinstance(shape, Cylinder):
        return shape.diameter, shape.diameter, shape.height
    low, high = solid_of(shape).bounds.tolist()
    return high[0] - low[0], high[1] - low[1], high[2]
