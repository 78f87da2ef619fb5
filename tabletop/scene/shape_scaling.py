"""Stretches and mirrors shapes about their own origin."""

import math
from dataclasses import replace
from functools import lru_cache

import shapely
from shapely.ops import substring

from ..errors import SceneError, reading
from ..geometry import Point, Vec
from ..geometry.extrusion import Opening
from .limits import buildable
from .parsers import Entry, as_read
from .shape_keys import KINDS, keys_of, read_shape, shape_table
from .shapes import EVERY_HEIGHT, Box, Compound, Cylinder, Design, Mesh, MeshRecipe, Outline, Part, Plain, Shape, Wall


def scaled(shape: Shape, factors: Vec) -> Shape:
    """The shape stretched along x, y and z; a negative x or y mirrors. A wall keeps its thickness."""
    if factors == (1, 1, 1):
        return shape
    if not isinstance(shape, Mesh):
        return buildable(_stretched_once(shape, factors))
    recipe = _scaled_mesh(shape, factors)
    with reading("mesh"):
        return shape.load(recipe)


def scaled_design(shape: Shape, factors: Vec) -> Design:
    """What `scaled` would build or read."""
    if factors == (1, 1, 1):
        return shape
    return _scaled_mesh(shape, factors) if isinstance(shape, Mesh) else _stretched_once(shape, factors)


def checked(shape: Shape) -> Shape:
    """The shape as it would come back from a file. Raises SceneError if a file could not hold it."""
    return shape if isinstance(shape, Mesh) else buildable(_read_back(shape))


def _read_back(shape: Plain | Compound) -> Plain | Compound:
    return read_shape(Entry(as_read(shape_table(shape)), keys_of(KINDS)))


@lru_cache(maxsize=256)
def _stretched_once(shape: Plain | Compound, factors: Vec) -> Plain | Compound:
    return _read_back(_stretched(shape, factors))


def _stretched(shape: Plain | Compound, factors: Vec) -> Plain | Compound:
    x, y, z = factors
    height = shape.height if shape.height == EVERY_HEIGHT else shape.height * z
    match shape:
        case Box():
            return Box(shape.width * abs(x), shape.depth * abs(y), height)
        case Cylinder() if math.isclose(abs(x), abs(y)):
            return Cylinder(shape.diameter * abs(x), height)
        case Cylinder():
            return Compound((Part(replace(shape, height=height)),), (x, y, 1.0))
        case Outline():
            return Outline(_scaled_points(shape.points, x, y), height)
        case Wall():
            openings = tuple(_scaled_opening(shape, opening, factors) for opening in shape.openings)
            return Wall(_scaled_points(shape.points, x, y), height, shape.thickness, openings)
        case Compound():
            return Compound(shape.parts, (shape.scale[0] * x, shape.scale[1] * y, shape.scale[2] * z))


def _scaled_points(points: tuple[Point, ...], x: float, y: float) -> tuple[Point, ...]:
    return tuple((point[0] * x, point[1] * y) for point in points)


def _scaled_opening(wall: Wall, opening: Opening, factors: Vec) -> Opening:
    """The opening in the stretched wall. Each run of it grows by its own factor, so both edges are measured again."""
    line = shapely.LineString(wall.points)

    def along(old: float) -> float:
        walked = substring(line, 0, min(max(old, 0.0), line.length))
        return shapely.transform(walked, lambda points: points * factors[:2]).length

    start, end = along(opening.along - opening.width / 2), along(opening.along + opening.width / 2)
    return Opening((start + end) / 2, end - start, opening.sill * factors[2], opening.height * factors[2])


def _scaled_mesh(mesh: Mesh, factors: Vec) -> MeshRecipe:
    x, y, z = factors
    if not (math.isclose(abs(x), z, rel_tol=1e-6) and math.isclose(y, z, rel_tol=1e-6)):
        raise SceneError(
            f"{mesh.file.name} is a mesh, which keeps its proportions: scale it the same way in x, y and z"
        )
    units, height = (mesh.units, mesh.scaled_to) if z == 1 else (None, round(mesh.height * z, 9))
    return MeshRecipe(mesh.file, units, height, mesh.up, mesh.leave_out, mesh.mirrored != (x < 0), mesh.doorways)


def centred(shape: Shape) -> tuple[Shape, Point]:
    """A wall or outline with its origin moved to its middle, and where that middle was."""
    if not isinstance(shape, Wall | Outline):
        return shape, (0.0, 0.0)
    left, near, right, far = shapely.MultiPoint(shape.points).bounds
    x, y = round((left + right) / 2, 9), round((near + far) / 2, 9)
    points = tuple((round(point[0] - x, 9), round(point[1] - y, 9)) for point in shape.points)
    return replace(shape, points=points), (x, y)
