"""Edits that only terrain has: resizing and stacking."""

import math
from dataclasses import replace

from ...geometry.tolerances import TOUCHING
from .. import parsers as read
from ..errors import SceneError, reading
from ..scene import Scene
from ..shape_scaling import checked, scaled
from ..shapes import Cylinder, Mesh, Shape, Wall, size_of
from ..units import inches
from .piece_stacking import resting_height
from .things import piece_of, put
from .transforms import about_its_middle

Length = float | str | None


def resized(scene: Scene, id: str, width: Length = None, depth: Length = None, height: Length = None) -> Scene:
    """To those sizes, measured as `size_of` does. The others stay, except that a mesh keeps its proportions.

    A cylinder stays round unless it is given both a width and a depth. A straight wall's depth is its thickness.
    """
    piece = about_its_middle(piece_of(scene, id))
    with reading(repr(id)):
        sizes = {"width": width, "depth": depth, "height": height}
        entry = read.Entry({key: size for key, size in sizes.items() if size is not None}, sizes)
        wanted = [entry.optional(key, read.size, None) for key in sizes]
        shape = _resized_wall(piece.shape, wanted) if isinstance(piece.shape, Wall) else _resized(piece.shape, wanted)
    return put(scene, replace(piece, shape=shape))


def _resized(shape: Shape, wanted: list[float | None]) -> Shape:
    x, y, z = (new / old if new and old else None for new, old in zip(wanted, size_of(shape), strict=True))
    if isinstance(shape, Mesh):
        usual = z or x or y or 1.0
        return scaled(shape, (x or usual, y or usual, z or usual))
    if isinstance(shape, Cylinder):
        x, y = x or y, y or x
    return scaled(shape, (x or 1.0, y or 1.0, z or 1.0))


def _resized_wall(wall: Wall, wanted: list[float | None]) -> Shape:
    """Its thickness adds to its size, and does not grow with it. Windows stay as high as they were."""
    factors = [1.0, 1.0]
    for axis, (new, old) in enumerate(zip(wanted[:2], size_of(wall), strict=False)):
        span = max(point[axis] for point in wall.points) - min(point[axis] for point in wall.points)
        if new and span < read.SMALLEST:
            wall = replace(wall, thickness=new)
        elif new:
            factors[axis] = (new - old + span) / span
    if min(factors) <= 0:
        raise SceneError("it cannot be narrower than it is thick")
    height = wanted[2] or wall.height
    openings = tuple(opening for opening in wall.openings if opening.sill < height)
    return checked(scaled(replace(wall, height=height, openings=openings), (factors[0], factors[1], 1.0)))


def stacked(scene: Scene, id: str, from_height: Length = None) -> Scene:
    """Drops it onto the highest body under its outline, or the table. What rests on the piece itself is ignored.

    `from_height` starts the drop there, so that it can land on a lower floor of a ruin.
    """
    piece = piece_of(scene, id)
    ceiling = math.inf if from_height is None else inches(from_height) + TOUCHING
    others = [
        other
        for other in scene.terrain
        if other.is_body and other.id != id and not math.isclose(other.at[2], piece.top, abs_tol=TOUCHING)
    ]
    return put(scene, replace(piece, at=(*piece.at[:2], resting_height(piece, others, ceiling))))
