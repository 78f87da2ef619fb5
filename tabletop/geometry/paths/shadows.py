"""What the part of a solid between two heights covers, seen from above. Parts that overlap cover their union.

Going up from any point in the band, one is either still inside at the top, or leaves through a face that looks up. So
the shadow is bounded by the top cut and by the edges of those faces. An open part has no inside, and so casts only the
shadow of its faces, whichever way they look.
"""

from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import CrossSection

from ..arrays import Floats, Ints
from ..compiler import EntryPoint
from ..flat_regions import rings_of
from ..mesh_outline import outline_of
from ..solid import Solid
from ..tolerances import NEAR_ZERO
from ..topology import OPEN, area_vectors


class _Edges(NamedTuple):
    """Directed edges. Each end also has a number, which is equal exactly where two ends meet."""

    points: Floats  # (n, 2, 2): the x and y of the start and of the end
    keys: Ints  # (n, 2)

    def times(self, counts: Ints) -> "_Edges":
        """Each edge that many times, and backwards for a negative count."""
        rows = np.repeat(np.arange(len(counts)), np.abs(counts))
        ends = (counts[rows, None] < 0) ^ np.arange(2)
        return _Edges(self.points[rows[:, None], ends], self.keys[rows[:, None], ends])


class ShadowCaster:
    """A solid, made ready to give the shadows of many bands."""

    def __init__(self, solid: Solid) -> None:
        order, described, _ = solid.index
        self._vertices, self._faces, self._is_closed = solid.vertices, solid.faces[order], described["closed"]
        self.has_open_parts = not self._is_closed.all()
        self.areas = area_vectors(solid.surface.triangles)
        first, second, third = solid.surface.triangles[:, :, 2].T
        self.lows, self.highs = (pick(pick(first, second), third) for pick in (np.minimum, np.maximum))
        rising = self.areas[:, 2]
        self._turns = (rising > NEAR_ZERO).astype(np.int64) - ((rising < -NEAR_ZERO) & ~self._is_closed)
        self._creases, self._crease_counts, self._is_rim = self._find_creases(described["neighbours"])
        self._crease_heights = np.sort(solid.vertices[self._creases, 2], axis=1).T.copy()

    def _find_creases(self, neighbours: Ints) -> tuple[Ints, Ints, Ints]:
        """The ends of each edge that bounds the counted faces or is open, how often it counts, and which are open."""
        turns, is_open = self._turns, neighbours == OPEN
        counts = turns[:, None] - np.where(is_open, 0, turns[neighbours])
        faces, corners = np.nonzero((counts > 0) | is_open)
        ends = np.c_[self._faces[faces, corners], self._faces[faces, (corners + 1) % 3]]
        return ends, counts[faces, corners], is_open[faces, corners]

    def shadow(self, low: float, high: float, smoothing: float) -> list[Floats]:
        """The shadow of all above `low` and up to `high`, as closed rings of points with the shadow on their left.

        A ring may stray `smoothing` inches from the truth. A wall with no thickness gives a ring with no area.
        """
        (below, lower_cut), (above, upper_cut) = self._cut(low, 0), self._cut(high, 1)
        crossing, creases = self._creases_between(low, high)
        counted = (
            lower_cut.times(self._turns[below]),
            upper_cut.times(self._is_closed[above] - self._turns[above]),
            creases.times(self._crease_counts[crossing]),
        )
        loops = _loops(_Edges(np.vstack([each.points for each in counted]), np.vstack([each.keys for each in counted])))
        rings = [np.vstack([ring, ring[:1]]) for ring in CrossSection.non_zero(loops).to_polygons()] if loops else []
        loose = lower_cut.points[~self._is_closed[below]], upper_cut.points[~self._is_closed[above]]
        rings += _there_and_back(np.concatenate([*loose, creases.points[self._is_rim[crossing]]]))
        return _smoothed(rings, smoothing)

    def sheet(self, low: float, high: float, smoothing: float) -> list[Floats]:
        """The shadow of the faces of open parts that lie wholly between the heights, as `shadow` gives it."""
        rows = np.flatnonzero((self.lows >= low) & (self.highs <= high) & ~self._is_closed & (self._turns != 0))
        outline = outline_of(self._vertices, self._faces[rows], np.empty((0, 2), np.int64))
        return _smoothed([np.vstack([ring, ring[:1]]) for ring in rings_of(outline)], smoothing)

    def _cut(self, height: float, side: int) -> tuple[Ints, _Edges]:
        """The faces that cross the height, and their cuts, with the solid on the left."""
        rows = np.flatnonzero((self.lows <= height) & (self.highs > height))
        faces = self._faces[rows]
        is_above = self._vertices[faces, 2] > height
        change = is_above[:, (1, 2, 0)].astype(np.int64) - is_above
        falling, rising, each = change.argmin(axis=1), change.argmax(axis=1), np.arange(len(rows))[:, None]
        under, over = np.c_[(falling + 1) % 3, rising], np.c_[falling, (rising + 1) % 3]
        return rows, self._at_height(faces[each, under], faces[each, over], height, side)

    def _at_height(self, under: Ints, over: Ints, height: float, side: int) -> _Edges:
        """Where edges of the mesh, from the vertices `under` to those `over`, pass the bottom (0) or top (1)."""
        start, end = self._vertices[under], self._vertices[over]
        points = start + (end - start) * ((height - start[..., 2:]) / (end[..., 2:] - start[..., 2:]))
        return _Edges(points[..., :2], 2 * (under * len(self._vertices) + over) + side)

    def _creases_between(self, low: float, high: float) -> tuple[Ints, _Edges]:
        """The creases that reach between the heights, and the parts of them that do."""
        rows = np.flatnonzero((self._crease_heights[0] <= high) & (self._crease_heights[1] > low))
        ends = self._creases[rows]
        others, points = ends[:, ::-1], self._vertices[ends]
        clipped = _Edges(points[..., :2], -1 - ends)
        is_under, is_over = points[..., 2] <= low, points[..., 2] > high
        clipped.points[is_under], clipped.keys[is_under] = self._at_height(ends[is_under], others[is_under], low, 0)
        clipped.points[is_over], clipped.keys[is_over] = self._at_height(others[is_over], ends[is_over], high, 1)
        return rows, clipped


def _loops(edges: _Edges) -> list[Floats]:
    """The edges, joined end to start. As many start at each point as end there, so all loops close."""
    following, order, lasts = np.empty((3, len(edges.keys)), np.int64)
    following[np.argsort(edges.keys[:, 1])] = np.argsort(edges.keys[:, 0])
    count = _walk_loops(following, order, lasts)
    points, lasts = edges.points[order, 0], lasts[:count].tolist()
    return [points[first:last] for first, last in zip([0, *lasts], lasts, strict=False)]


@EntryPoint
def _walk_loops(following: Ints, order: Ints, lasts: Ints) -> int:
    """Fill `order` loop by loop, and `lasts` with where each ends. Returns how many, and uses up `following`."""
    walked, count = 0, 0
    for first in range(len(following)):
        edge = first
        while following[edge] >= 0:
            order[walked] = edge
            following[order[walked]], edge = -1, following[edge]
            walked += 1
        if walked > (lasts[count - 1] if count else 0):
            lasts[count] = walked
            count += 1
    return count


def _there_and_back(segments: Floats) -> list[Floats]:
    """The segments, joined into lines, as rings with no area."""
    if not len(segments):
        return []
    lines = _points_of(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(segments))))
    return [np.vstack([line, line[-2::-1]]) for line in lines]


def _smoothed(rings: list[Floats], smoothing: float) -> list[Floats]:
    """The rings with fewer points. They are smoothed as lines, so that a thin one does not vanish."""
    if not rings:
        return []
    owners = np.repeat(np.arange(len(rings)), [*map(len, rings)])
    lines = shapely.linestrings(np.concatenate(rings), indices=owners)
    return _points_of(shapely.simplify(lines, smoothing, preserve_topology=False))


def _points_of(lines: Floats) -> list[Floats]:
    points, lasts = shapely.get_coordinates(lines), np.cumsum(shapely.get_num_coordinates(lines)).tolist()
    return [points[first:last] for first, last in zip([0, *lasts], lasts, strict=False) if last > first]
