"""How many triangles a shape will have, found without building it, from its corners and from where its parts cross."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from ..errors import SceneError
from ..geometry import Floats, Point
from ..geometry.extrusion import Opening
from ..geometry.obstacles import placement
from .shapes import Compound, Outline, Part, Plain, Wall

# About how many triangles each of these makes.
_A_CORNER, _AN_OPENING, _A_CROSSING = 4, 24, 8
# So few parts, openings or points cannot cross often enough to matter.
_FEW = 24
_SEGMENTS_AT_ONCE = 64
# Where the faces of a smooth wall pass each other, for each of its points.
_AT_ANY_POINT = 8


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
        return _crossings_of_faces(shape.points, shape.thickness, enough) if isinstance(shape, Wall) else 0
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
    return _crossings_of_boxes(middles, sizes / 2, np.tile(np.eye(2), (len(along), 1, 1)))


def _crossings_of_bars(parts: tuple[Part, ...]) -> int:
    """How often parts pass through each other. Copies of one part lie parallel, and so never do."""
    if len(parts) == 1 or sum(part.copies for part in parts) <= _FEW:
        return 0
    return _crossings_of_boxes(*map(np.concatenate, zip(*map(_boxes_of, parts), strict=True)))


def _crossings_of_edges(parts: tuple[Part, ...], enough: int) -> int:
    """How often long outlines and walls cross, seen from above."""
    lines = [
        shapely.LineString(np.array(part.shape.points) @ _axes_of(part)[:2, :2].T + place[:2])
        for part in parts
        if isinstance(part.shape, Outline | Wall) and len(part.shape.points) > _FEW
        for place in _places_of(part)
    ]
    return _pairs(_segments(lines), enough, "crosses") if len(lines) > 1 else 0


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
    cos, sin = math.cos(math.radians(part.tilt)), math.sin(math.radians(part.tilt))
    return placement(part.at, part.turn)[:3, :3] @ [[1, 0, 0], [0, cos, -sin], [0, sin, cos]]


def check_untangled(lines: Iterable[shapely.LineString], most: int, most_crossings: int | None = None) -> None:
    """Raises SceneError if over `most` pairs of segments have boxes that overlap, or over `most_crossings` cross."""
    segments = _segments(lines)
    if len(segments) ** 2 // 2 <= min(most, most_crossings or most):
        return
    if _pairs(segments, most) > most:
        raise SceneError(f"its lines cross or pass each other over {most:,} times, which is the limit")
    if most_crossings and _pairs(segments, most_crossings, "crosses") > most_crossings:
        raise SceneError(f"its lines cross each other over {most_crossings:,} times, which is the limit")


def _crossings_of_faces(centre_line: Sequence[Point], thickness: float, enough: int) -> int:
    """How often a wall's faces cross, where it bends within its own thickness. It stops counting after `enough`."""
    if len(centre_line) <= _AT_ANY_POINT:
        return 0
    points, usual = np.array(centre_line), _AT_ANY_POINT * len(centre_line)
    steps = np.diff(points, axis=0)
    aside = steps[:, ::-1] * (1, -1) * thickness / 2 / (np.linalg.norm(steps, axis=1, keepdims=True) + 1e-12)
    ends = np.stack([points[:-1], points[1:]], axis=1)
    faces = [shapely.LineString((ends + side * aside[:, None]).reshape(-1, 2)) for side in (1, -1)]
    return max(_pairs(_segments(faces), enough + usual) - usual, 0)


def _segments(lines: Iterable[shapely.LineString]) -> Any:
    points, owners = shapely.get_coordinates(list(lines), return_index=True)
    return shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]])


def _pairs(segments: Any, enough: int, predicate: str | None = None) -> int:
    """How many pairs of segments meet the predicate, or with none have boxes that overlap, up to about `enough`."""
    tree, pairs = shapely.STRtree(segments), 0
    for first in range(0, len(segments), _SEGMENTS_AT_ONCE):
        ours, theirs = tree.query(segments[first : first + _SEGMENTS_AT_ONCE], predicate)
        pairs += int((ours + first < theirs).sum())
        if pairs > enough:
            break
    return pairs


def _crossings_of_boxes(middles: Floats, half_sizes: Floats, axes: Floats) -> int:
    """The pairs and threes of boxes that pass right through each other, as the bars of a lattice do.

    `axes[n]` has the directions of box n's own x, y and z as its columns.
    """
    # Each [a, b] is box b as box a sees it.
    apart = abs((middles[None] - middles[:, None]) @ axes)
    reach = np.einsum("abij,bj->abi", abs(np.einsum("aki,bkj->abij", axes, axes, optimize=True)), half_sizes)
    overlaps = (apart < reach + half_sizes[:, None]).all(axis=2)
    passes_through = overlaps & (apart + half_sizes[:, None] < reach - 1e-9).any(axis=2)
    cross = (passes_through & passes_through.T).astype(float)
    return round(cross.sum() / 2 + (cross @ cross * cross).sum() / 6)
