"""The outline of a mesh from above. manifold3d projects only closed meshes, and trimesh is too slow to import."""

from collections.abc import Iterator

import manifold3d
import numpy as np
import shapely

from .arrays import Flags, Floats, Ints
from .flat_regions import shape_of
from .tolerances import CLEARANCE, NEAR_ZERO, OUTLINE_CELL
from .topology import OPEN, half_edges, twins

# Rough surfaces have silhouette edges that cross each other by the million. Beyond this many, a grid is used.
_MOST_EXACT_EDGES = 20_000
_MOST_CELLS_ACROSS, _CROSSINGS_AT_ONCE = 4000, 2_000_000
_IN_LINE = 1e-7  # a corner this near the line between its neighbours is rounding


def outline_of(vertices: Floats, faces: Ints, rims: Ints) -> shapely.Geometry:
    """What the mesh covers from above: exact if it is plain, and within about 0.004" if rough and up to 8" across.

    `rims` are the open edges, shape (n, 2). They give a one-sided wall, which covers no area, a hairline.
    """
    points = vertices[:, :2]
    edges = _silhouette(points, faces)
    if len(edges) + len(rims) > _MOST_EXACT_EDGES:
        return _on_grid(points, edges, rims)
    covered = _enclosed(points, edges)
    shapely.prepare(padded := covered.buffer(CLEARANCE))
    lines = shapely.linestrings(points[rims])
    hairlines = shapely.buffer(lines[~shapely.covers(padded, lines)], CLEARANCE, cap_style="square")
    return shapely.union_all([covered, *hairlines]) if len(hairlines) else covered


def _silhouette(points: Floats, faces: Ints) -> Ints:
    """The edges left once every triangle runs anticlockwise and opposite edges cancel."""
    first, second = (points[faces[:, corner]] - points[faces[:, 0]] for corner in (1, 2))
    turning = first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
    flat = np.r_[faces[turning > NEAR_ZERO], faces[turning < -NEAR_ZERO, ::-1]]
    is_left = twins(flat) == OPEN
    return np.stack([ends[is_left] for ends in half_edges(flat)], axis=1)


def _enclosed(points: Floats, edges: Ints) -> shapely.Geometry:
    following = np.empty(len(edges), np.int64)
    following[np.argsort(edges[:, 1])] = np.argsort(edges[:, 0])
    unwalked, loops = dict(enumerate(following.tolist())), []
    for edge in range(len(edges)):
        loop = []
        while edge in unwalked:
            loop.append(edge)
            edge = unwalked.pop(edge)
        if loop:
            loops.append(points[edges[loop, 0]])
    return shape_of(manifold3d.CrossSection(loops)).simplify(_IN_LINE) if loops else shapely.Polygon()


def _on_grid(points: Floats, edges: Ints, rims: Ints) -> shapely.Geometry:
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    cell = max(OUTLINE_CELL, extent.max() / _MOST_CELLS_ACROSS)
    covered = _covered_cells((points - low) / cell, edges, rims)
    steps = np.diff(covered.astype(np.int8), axis=1, prepend=0, append=0)
    (rows, starts), ends = np.nonzero(steps == 1), np.nonzero(steps == -1)[1]
    outline = shapely.union_all(shapely.box(starts, rows, ends, rows + 1)).simplify(1.0)
    return shapely.transform(outline, lambda corners: corners * cell + low)


def _covered_cells(points: Floats, edges: Ints, rims: Ints) -> Flags:
    """Counts the layers over each cell by adding up the edges crossed along its row."""
    columns, rows = points.max(axis=0).astype(np.int64) + 2
    layers, touched = np.zeros((rows, columns), np.int32), np.zeros((rows, columns), bool)
    for row, x, sign in _crossings(points[edges]):
        np.add.at(layers, (row, (x + 0.5).astype(np.int64)), sign)
    for row, x, _ in _crossings(points[rims]):
        touched[row, x.astype(np.int64)] = True
    for column, y, _ in _crossings(points[rims][:, :, ::-1]):
        touched[y.astype(np.int64), column] = True
    return touched | (layers.cumsum(axis=1, dtype=np.int32) != 0)


def _crossings(segments: Floats) -> Iterator[tuple[Ints, Floats, Ints]]:
    """In batches: each row whose middle a segment crosses, where, and whether upwards (1) or downwards (-1)."""
    rows = np.ceil(segments[:, :, 1] - 0.5).astype(np.int64)
    counts = abs(rows[:, 1] - rows[:, 0])
    for batch in np.array_split(np.arange(len(segments)), counts.sum() // _CROSSINGS_AT_ONCE + 1):
        owners = np.repeat(batch, counts[batch])
        row = rows[owners].min(axis=1) + np.arange(len(owners)) - np.searchsorted(owners, owners)
        start, travel = segments[owners, 0], segments[owners, 1] - segments[owners, 0]
        x = start[:, 0] + travel[:, 0] * (row + 0.5 - start[:, 1]) / travel[:, 1]
        yield row, x, np.sign(travel[:, 1]).astype(np.int32)
