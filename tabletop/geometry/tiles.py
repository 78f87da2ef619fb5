"""Flat shapes that are laid edge to edge, and the whole that they make."""

from collections.abc import Sequence

import numpy as np
import shapely

from .arrays import Ints
from .tolerances import AT_LIMIT, TOUCHING


def touching_pairs(shapes: Sequence[shapely.Geometry]) -> Ints:
    """The rows of every two shapes that touch, shape (2, n). Each touches itself."""
    return shapely.STRtree(shapes).query(np.array(shapes, object), "dwithin", TOUCHING + AT_LIMIT)


def seamless(shapes: Sequence[shapely.Geometry]) -> shapely.Geometry:
    """The union of the shapes, with no crack left where two touch."""
    if len(shapes) == 1:
        return shapes[0]
    padding = TOUCHING / 2 + AT_LIMIT
    padded = shapely.union_all(shapely.buffer(shapes, padding, join_style="mitre"))
    return padded.buffer(-padding, join_style="mitre")
