"""The shapes that terrain can have, each about its own origin with its underside at z = 0."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

import shapely

from ..geometry import extrusion
from ..geometry.extrusion import Opening, Point
from ..geometry.footprint import enclosing_ellipse, outline_from_above, rectangle
from ..geometry.solid import Solid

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


@dataclass(frozen=True)
class Mesh:
    """Sized by `scaled_to` if that is given, else by `units`."""

    file: Path
    units: str | None
    scaled_to: float | None
    up: str
    solid: Solid = field(compare=False, repr=False)

    @property
    def height(self) -> float:
        return float(self.solid.bounds[1, 2])

    @property
    def outline(self) -> shapely.Geometry:
        return _shadow_of(self.solid)


Shape = Box | Cylinder | Outline | Wall | Mesh


def solid_of(shape: Shape) -> Solid:
    """Equal shapes share one solid, and so one tree."""
    return shape.solid if isinstance(shape, Mesh) else _built(shape)


@lru_cache(maxsize=8192)
def _built(shape: Box | Cylinder | Outline | Wall) -> Solid:
    if isinstance(shape, Wall):
        return extrusion.wall(shape.points, shape.thickness, shape.height, shape.openings)
    return extrusion.prism(shape.outline, shape.height)


@lru_cache(maxsize=64)
def _shadow_of(solid: Solid) -> shapely.Geometry:
    return outline_from_above(solid.triangles)
