"""Resizes a piece of terrain."""

from dataclasses import replace

from ...errors import SceneError, reading
from .. import parsers as read
from ..scene import Scene
from ..shape_scaling import checked, scaled
from ..shapes import Cylinder, Mesh, Shape, Wall, size_of
from .things import piece_of, put
from .transforms import about_its_middle

Length = float | str | None


def resized(scene: Scene, id: str, width: Length = None, depth: Length = None, height: Length = None) -> Scene:
    """Gives the piece those sizes, as `size_of` measures them. The others stay, but a mesh keeps its proportions.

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
    """The wall at those sizes. Its thickness counts in them and does not grow. Windows stay as high as they were."""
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
