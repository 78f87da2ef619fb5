"""Rough walking distances over a whole table, so that a model heads round a wall and not into it."""

import numpy as np
import scipy
import shapely

from ..geometry import BUMP, Floats, Volume
from ..geometry.volume import outer_radius
from ..rules.movement.modes import STEP
from ..rules.sight import Layout
from ..rules.spots import once_per_table, resting_spots, size_of
from ..scene import Model

# A change of floor is taken to be possible anywhere, at this many inches for each inch up or down.
_CLIMBING = 4.0
_MOST_KEPT = 64


class Paths:
    """The spots where one size of base can rest, joined to their neighbours."""

    def __init__(self, layout: Layout, size: Volume) -> None:
        self._spots, self._radius = resting_spots(layout, size, STEP), outer_radius(size)
        self._tree, self._points = scipy.spatial.KDTree(self._spots), shapely.points(self._spots[:, :2])
        one, other = (
            scipy.spatial.KDTree(self._spots[:, :2]).query_pairs(self._radius + 2 * STEP, output_type="ndarray").T
        )
        one, other = one.astype(np.int32), other.astype(np.int32)  # older SciPy searches no other kind of graph
        apart, rise = (
            np.hypot(*(self._spots[one] - self._spots[other])[:, :2].T),
            abs(self._spots[one, 2] - self._spots[other, 2]),
        )
        is_joined = (apart < 1.5 * STEP) | (rise > BUMP)
        lengths = (apart + _CLIMBING * rise)[is_joined]
        self._graph = scipy.sparse.csr_array((lengths, (one[is_joined], other[is_joined])), (len(self._spots),) * 2)
        self._fields: dict[bytes, Floats] = {}

    @staticmethod
    def of(layout: Layout, model: Model) -> "Paths":
        return once_per_table(layout, Paths, size_of(model)._replace(cos=1.0, sin=0.0))

    def inches_to(self, shape: shapely.Geometry, spots: Floats) -> Floats:
        """For each spot, how far a base there must go to touch the shape. With no way, twice the straight line."""
        straight = (shapely.distance(shape, shapely.points(spots[:, :2])) - self._radius).clip(min=0.0)
        if not len(self._spots):
            return straight
        walked = self._field(shape)[self._tree.query(spots)[1]]
        return np.where(
            straight < STEP, straight, np.where(np.isfinite(walked), np.maximum(walked, straight), 2 * straight)
        )

    def _field(self, shape: shapely.Geometry) -> Floats:
        if (key := shape.wkb) not in self._fields:
            shapely.prepare(shape)
            ends = np.flatnonzero(shapely.dwithin(shape, self._points, self._radius + STEP))
            field = scipy.sparse.csgraph.dijkstra(self._graph, False, ends, min_only=True)
            self._fields = dict([*self._fields.items(), (key, field)][-_MOST_KEPT:])
        return self._fields[key]
