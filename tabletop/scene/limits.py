"""Limits on how much geometry a small file may ask for. Each is checked before the slow work that it guards."""

from collections.abc import Iterable, Iterator

import numpy as np
import shapely

from .errors import SceneError
from .shapes import Mesh
from .terrain import Piece

# In one scene. Copies of a shape share their triangles, and count once.
MOST_BUILT_TRIANGLES, MOST_MESH_TRIANGLES = 500_000, 8_000_000
_SEGMENTS_AT_ONCE = 64


def within_triangle_limits(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Passes the pieces on, and stops at the first one too many."""
    seen, left = set(), {"meshes": MOST_MESH_TRIANGLES, "shapes": MOST_BUILT_TRIANGLES}
    limits = dict(left)
    for piece in pieces:
        solid, kind = piece.placed.solid, "meshes" if isinstance(piece.shape, Mesh) else "shapes"
        left[kind] -= 0 if solid in seen else len(solid.faces)
        seen.add(solid)
        if left[kind] < 0:
            raise SceneError(f"terrain {piece.id!r} takes the {kind} over the limit of {limits[kind]:,} triangles")
        yield piece


def check_untangled(lines: Iterable[shapely.LineString], most: int) -> None:
    """Joining lines takes time for each pair of segments whose boxes overlap. There may be `most` such pairs."""
    points, owners = shapely.get_coordinates(list(lines), return_index=True)
    segments = shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]])
    tree, pairs = shapely.STRtree(segments), 0
    for first in range(0, len(segments), _SEGMENTS_AT_ONCE):
        ours, theirs = tree.query(segments[first : first + _SEGMENTS_AT_ONCE])
        pairs += int((ours + first < theirs).sum())
        if pairs > most:
            raise SceneError(f"its lines cross or pass each other over {most:,} times, which is the limit")
