"""How much work a shape will be, found without building it."""

from functools import lru_cache

import numpy as np
import shapely

from ..geometry.arrays import Floats
from .crossings import crossings_of_boxes, crossings_of_faces
from .shapes import Compound, Part, Plain, Wall

# About how many triangles each of these makes.
_A_CORNER, _AN_OPENING, _A_CROSSING = 4, 24, 8
# So few parts or openings cannot cross often enough to matter.
_FEW = 24


@lru_cache(maxsize=8192)
def block_triangles(shape: Plain | Compound) -> int:
    """Those of all its blocks, before any are joined."""
    if isinstance(shape, Compound):
        return sum(part.copies * block_triangles(part.shape) for part in shape.parts)
    if not isinstance(shape, Wall):
        return _A_CORNER * (int(shapely.get_num_coordinates(shape.outline)) - 2)
    corners = len(shape.points)
    if shape.openings:
        bends = np.linalg.norm(np.diff(shape.points, axis=0), axis=1).cumsum()[:-1]
        along, width, *_ = np.transpose(shape.openings)
        corners += int((bends.searchsorted(along + width / 2) - bends.searchsorted(along - width / 2)).sum())
    return _A_CORNER * (2 * corners - 1) + _AN_OPENING * len(shape.openings)


@lru_cache(maxsize=8192)
def wall_crossings(shape: Plain | Compound, enough: int) -> int:
    """Where the faces of its walls cross themselves. The count stops once it is over `enough`."""
    if not isinstance(shape, Compound):
        return crossings_of_faces(shape.points, shape.thickness, enough) if isinstance(shape, Wall) else 0
    total = 0
    for part in shape.parts:
        total += wall_crossings(part.shape, enough) if total <= enough else 0
    return total


def lattice_triangles(shape: Plain | Compound) -> int:
    """Those that joining will add, where parts or openings cross."""
    return _A_CROSSING * _lattice_crossings(shape)


@lru_cache(maxsize=8192)
def _lattice_crossings(shape: Plain | Compound) -> int:
    if isinstance(shape, Compound):
        within = sum(part.copies * _lattice_crossings(part.shape) for part in shape.parts)
        if len(shape.parts) == 1 or sum(part.copies for part in shape.parts) <= _FEW:
            return within
        return within + crossings_of_boxes(*map(np.concatenate, zip(*map(_boxes_of, shape.parts), strict=True)))
    if not isinstance(shape, Wall) or len(shape.openings) <= _FEW:
        return 0
    along, width, sill, height = np.transpose(shape.openings)
    middles, sizes = np.c_[along, sill + height / 2], np.c_[width, height]
    return crossings_of_boxes(middles, sizes / 2, np.tile(np.eye(2), (len(along), 1, 1)))


def _boxes_of(part: Part) -> tuple[Floats, Floats, Floats]:
    """The middle, half size and axes of each copy."""
    flat = part.shape.points if isinstance(part.shape, Wall) else shapely.get_coordinates(part.shape.outline)
    rim = part.shape.thickness / 2 if isinstance(part.shape, Wall) else 0.0
    low, high = np.r_[np.min(flat, axis=0) - rim, 0.0], np.r_[np.max(flat, axis=0) + rim, part.shape.height]
    (cos, tilt_cos), (sin, tilt_sin) = (each(np.radians((part.turn, part.tilt))) for each in (np.cos, np.sin))
    tilting = np.array([[1, 0, 0], [0, tilt_cos, -tilt_sin], [0, tilt_sin, tilt_cos]])
    axes = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ tilting
    middles = axes @ (low + high) / 2 + part.at + np.outer(range(part.copies), part.step)
    return middles, np.tile((high - low) / 2, (part.copies, 1)), np.tile(axes, (part.copies, 1, 1))
