"""Counts where lines or blocks cross, quickly. Joining them takes time and triangles for each crossing."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely

from ..geometry.arrays import Floats
from ..geometry.vectors import Point
from .errors import SceneError

_SEGMENTS_AT_ONCE = 64
# Where the faces of a smooth wall pass each other, for each of its points.
_AT_ANY_POINT = 8


def check_untangled(lines: Iterable[shapely.LineString], most: int, most_crossings: int | None = None) -> None:
    """Raises SceneError if over `most` pairs of segments have boxes that overlap, or over `most_crossings` cross."""
    segments = _segments(lines)
    if len(segments) ** 2 // 2 <= min(most, most_crossings or most):
        return
    if _pairs(segments, most) > most:
        raise SceneError(f"its lines cross or pass each other over {most:,} times, which is the limit")
    if most_crossings and _pairs(segments, most_crossings, "crosses") > most_crossings:
        raise SceneError(f"its lines cross each other over {most_crossings:,} times, which is the limit")


def crossings_of_faces(centre_line: Sequence[Point], thickness: float, enough: int) -> int:
    """How often a wall's faces cross, where it bends within its own thickness. It stops counting after `enough`."""
    if len(centre_line) <= _AT_ANY_POINT:
        return 0
    points, usual = np.array(centre_line), _AT_ANY_POINT * len(centre_line)
    steps = np.diff(points, axis=0)
    aside = steps[:, ::-1] * (1, -1) * thickness / 2 / (np.linalg.norm(steps, axis=1, keepdims=True) + 1e-12)
    ends = np.stack([points[:-1], points[1:]], axis=1)
    faces = [shapely.LineString((ends + side * aside[:, None]).reshape(-1, 2)) for side in (1, -1)]
    return max(_pairs(_segments(faces), enough + usual) - usual, 0)


def crossings_of_lines(lines: Iterable[shapely.LineString], enough: int) -> int:
    """How often the lines cross. It stops counting after `enough`."""
    return _pairs(_segments(lines), enough, "crosses")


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


def crossings_of_boxes(middles: Floats, half_sizes: Floats, axes: Floats) -> int:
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
