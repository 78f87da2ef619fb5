"""How much work a shape will be, found without building it."""

import math
from functools import lru_cache

import numpy as np
import shapely

from ..geometry.arrays import Floats
from ..geometry.extrusion import Opening
from .crossings import crossings_of_boxes, crossings_of_faces, crossings_of_lines
from .shapes import Compound, Outline, Part, Plain, Wall

# About how many triangles each of these makes.
_A_CORNER, _AN_OPENING, _A_CROSSING = 4, 24, 8
# So few parts, openings or points cannot cross often enough to matter.
_FEW = 24


@lru_cache(maxsize=8192)
def block_triangles(shape: Plain | Compound) -> int:
    """About how many triangles all its blocks have, before any are joined."""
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
    """How often the faces of its walls cross themselves. It stops counting after `enough`."""
    if not isinstance(shape, Compound):
        return crossings_of_faces(shape.points, shape.thickness, enough) if isinstance(shape, Wall) else 0
    total = 0
    for part in shape.parts:
        total += wall_crossings(part.shape, enough) if total <= enough else 0
    return total


def crossing_triangles(shape: Plain | Compound, enough: int) -> int:
    """About how many triangles joining will add, where parts or openings cross. It may stop after `enough`."""
    return _A_CROSSING * _crossings(shape, enough // _A_CROSSING)


@lru_cache(maxsize=8192)
def _crossings(shape: Plain | Compound, enough: int) -> int:
    if not isinstance(shape, Compound):
        return _crossings_of_openings(shape.openings) if isinstance(shape, Wall) else 0
    within = sum(part.copies * _crossings(part.shape, enough) for part in shape.parts)
    return within + _crossings_of_bars(shape.parts) + _crossings_of_edges(shape.parts, enough)


def _crossings_of_openings(openings: tuple[Opening, ...]) -> int:
    if len(openings) <= _FEW:
        return 0
    along, width, sill, height = np.transpose(openings)
    middles, sizes = np.c_[along, sill + height / 2], np.c_[width, height]
    return crossings_of_boxes(middles, sizes / 2, np.tile(np.eye(2), (len(along), 1, 1)))


def _crossings_of_bars(parts: tuple[Part, ...]) -> int:
    """How often parts pass through each other. Copies of one part lie parallel, and so never do."""
    if len(parts) == 1 or sum(part.copies for part in parts) <= _FEW:
        return 0
    return crossings_of_boxes(*map(np.concatenate, zip(*map(_boxes_of, parts), strict=True)))


def _crossings_of_edges(parts: tuple[Part, ...], enough: int) -> int:
    """How often long outlines and walls cross, seen from above."""
    lines = [
        shapely.LineString(np.array(part.shape.points) @ _axes_of(part)[:2, :2].T + place[:2])
        for part in parts
        if isinstance(part.shape, Outline | Wall) and len(part.shape.points) > _FEW
        for place in _places_of(part)
    ]
    return crossings_of_lines(lines, enough) if len(lines) > 1 else 0


def _boxes_of(part: Part) -> tuple[Floats, Floats, Floats]:
    """The middle, half size and axes of each copy."""
    shape, axes = part.shape, _axes_of(part)
    flat = shape.points if isinstance(shape, Wall) else shapely.get_coordinates(shape.outline)
    rim = shape.thickness / 2 if isinstance(shape, Wall) else 0.0
    low, high = np.r_[np.min(flat, axis=0) - rim, 0.0], np.r_[np.max(flat, axis=0) + rim, shape.height]
    middles = axes @ (low + high) / 2 + _places_of(part)
    return middles, np.tile((high - low) / 2, (part.copies, 1)), np.tile(axes, (part.copies, 1, 1))


def _places_of(part: Part) -> Floats:
    return np.outer(range(part.copies), part.step) + part.at


def _axes_of(part: Part) -> Floats:
    turn, tilt = math.radians(part.turn), math.radians(part.tilt)
    turning = [[math.cos(turn), -math.sin(turn), 0], [math.sin(turn), math.cos(turn), 0], [0, 0, 1]]
    return np.array(turning) @ [[1, 0, 0], [0, math.cos(tilt), -math.sin(tilt)], [0, math.sin(tilt), math.cos(tilt)]]
