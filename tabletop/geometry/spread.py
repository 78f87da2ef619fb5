"""The space that a volume takes up, and the space that it is sure to, when its place is known only roughly."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats, Ints
from .bases import BOTTOM, CORNERED, COS, HALF_DEPTH, HALF_WIDTH, SIN, TOP, X, Y
from .tolerances import GAP, NOT_ZERO, PATCH, SHELL

# Places stand for all those between them, which are at most this far from one.
_LEEWAY = PATCH / 2**0.5
# Bases at least this wide overlap their neighbours so far that they leave nothing between them.
_BROAD = 0.5
# Beyond this radius, a box fits places more closely than the base's own shape does, although its corners stick out.
_BOXED = 0.15


class Spread(NamedTuple):
    """For each row of a batch, a box of offsets by which a model may be from its place. None means that it is there."""

    offsets: Floats | None = None

    def rows(self, chosen: Ints | Flags) -> "Spread":
        return self if self.offsets is None else Spread(self.offsets[chosen])

    def anywhere(self, volumes: Floats) -> Floats:
        """For each volume, one that holds it wherever it may be."""
        if (boxes := self.offsets) is None:
            return volumes
        sides, is_cornered = volumes[:, HALF_WIDTH : HALF_DEPTH + 1], volumes[:, CORNERED, None] > 0
        narrowest, radius = sides.min(axis=1, keepdims=True), _radii(boxes)[:, None]
        leeway = (_LEEWAY + GAP) * (narrowest < _BROAD / 2)
        stretch = np.where(is_cornered | (narrowest == 0), 1.0, sides / np.maximum(narrowest, NOT_ZERO))
        swept = volumes.copy()
        swept[:, : TOP + 1] += boxes[:, : TOP + 1]
        swept[:, BOTTOM : TOP + 1] += (narrowest == 0) * np.array([-GAP - SHELL, GAP + SHELL])
        swept[:, HALF_WIDTH : HALF_DEPTH + 1] = sides + (radius + leeway) * stretch
        wide = np.flatnonzero(radius > _BOXED)
        swept[wide, HALF_WIDTH:] = boxes[wide, HALF_WIDTH:]
        swept[wide, HALF_WIDTH : HALF_DEPTH + 1] += _half_sides_along(volumes[wide], boxes[wide]) + leeway[wide]
        return swept

    def everywhere(self, volumes: Floats) -> tuple[Floats, Flags]:
        """For each base, a part that it covers wherever it may be, seen from above; and whether there is any."""
        if (boxes := self.offsets) is None:
            return volumes, np.ones(len(volumes), bool)
        common, sides = volumes.copy(), volumes[:, HALF_WIDTH : HALF_DEPTH + 1]
        kept = 1 - (_radii(boxes) + _LEEWAY) / sides.min(axis=1)
        common[:, (X, Y)] += boxes[:, (X, Y)]
        common[:, HALF_WIDTH : HALF_DEPTH + 1] *= kept.clip(GAP)[:, None]
        return common, kept > GAP


EXACT = Spread()


def _radii(boxes: Floats) -> Floats:
    return np.hypot(boxes[:, HALF_WIDTH], boxes[:, HALF_DEPTH])


def _half_sides_along(volumes: Floats, boxes: Floats) -> Floats:
    """How far each base reaches from its centre along the two sides of its box."""
    cos = np.abs(volumes[:, COS] * boxes[:, COS] + volumes[:, SIN] * boxes[:, SIN])
    sin = np.abs(volumes[:, COS] * boxes[:, SIN] - volumes[:, SIN] * boxes[:, COS])
    widths = volumes[:, HALF_WIDTH, None] * np.column_stack([cos, sin])
    depths = volumes[:, HALF_DEPTH, None] * np.column_stack([sin, cos])
    return np.where(volumes[:, CORNERED, None], widths + depths, np.hypot(widths, depths))
