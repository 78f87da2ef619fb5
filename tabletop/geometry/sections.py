"""Level cuts through solids, for roofs and dividing walls. manifold3d's `slice` would refuse an open mesh."""

from collections.abc import Sequence

import numpy as np
import shapely

from .arrays import Floats
from .obstacles import Placed
from .tolerances import GAP, NEAR_ZERO
from .vectors import Point


def triangles_over(placed: Sequence[Placed], area: shapely.Geometry) -> Floats:
    """The solids' triangles, on the table, whose bounds meet the area's when seen from above."""
    left, near, right, far = area.buffer(GAP).bounds
    triangles = np.vstack([np.empty((0, 3, 3)), *(each.to_table(each.solid.triangles) for each in placed)])
    low, high = triangles.min(axis=1)[:, :2], triangles.max(axis=1)[:, :2]
    return triangles[(low <= (right, far)).all(axis=1) & (high >= (left, near)).all(axis=1)]


def cut_at(triangles: Floats, height: float) -> tuple[Floats, Floats]:
    """The triangles that straddle the height, and the segment in which it cuts each, seen from above."""
    above = triangles[:, :, 2] > height
    straddling = triangles[above.any(axis=1) & ~above.all(axis=1)]
    starts, ends = straddling, np.roll(straddling, -1, axis=1)
    is_cut = (starts[:, :, 2] > height) != (ends[:, :, 2] > height)
    starts, ends = starts[is_cut], ends[is_cut]
    shares = (height - starts[:, 2:]) / (ends[:, 2:] - starts[:, 2:])
    return straddling, (starts + shares * (ends - starts))[:, :2].reshape(-1, 2, 2)


def is_open_to_sky(triangles: Floats, area: shapely.Geometry, height: float) -> bool:
    """Whether some of the area, with room to spare, has nothing over it above that height."""
    straddling, cuts = cut_at(triangles, height)
    tips = np.where(straddling[:, :, 2:] > height, straddling[:, :, :2], cuts[:, :1])
    whole = triangles[(triangles[:, :, 2] > height).all(axis=1)][:, (0, 1, 2, 2, 2), :2]
    shadows = shapely.convex_hull(shapely.multipoints(np.vstack([whole, np.hstack([tips, cuts])])))
    roof = shapely.union_all(shadows[shapely.area(shadows) > NEAR_ZERO])
    return not area.difference(roof).buffer(-GAP / 2).is_empty


def heights_to_cut(triangles: Floats, low: float, high: float, most: int = 32) -> Floats:
    """A height between each two at which the solids change shape; of many, the `most` that span most."""
    changes = np.unique(np.clip(np.r_[low, triangles[:, :, 2].ravel(), high], low, high))
    spans = np.diff(changes)
    chosen = np.argsort(-spans)[:most]
    return (changes[:-1] + spans / 2)[chosen[spans[chosen] > GAP]]


def are_joined(triangles: Floats, area: shapely.Geometry, height: float, one: Point, other: Point) -> bool:
    """Whether at that height a way leads from one point to the other without leaving the area."""
    walls = shapely.multilinestrings(cut_at(triangles, height)[1])
    room = area.buffer(-GAP, join_style="mitre")
    rooms = shapely.get_parts(room.difference(walls.buffer(GAP / 2, quad_segs=1)) if walls else room)
    first, second = (shapely.distance(rooms, shapely.Point(point)).argmin() for point in (one, other))
    return bool(first == second)
