"""Grows flat shapes by a base, to give the places where its centre is when it meets them."""

import math

import numpy as np
import shapely

from .arrays import Floats
from .footprint import exact_base, rim
from .tolerances import SAG
from .volume import Volume, is_round


def origin_base(volume: Volume) -> Volume:
    """The base's shape and facing alone, at the origin."""
    return volume._replace(x=0.0, y=0.0, bottom=0.0, top=0.0)


def grown(shape: shapely.Geometry, base: Volume, margin: float = 0.0) -> shapely.Geometry:
    """Where the centre of the base is when it is within `margin` of the shape. The base keeps its facing."""
    if base.cornered:
        return _buffered(swept(shape, rim(origin_base(base))), margin)
    if is_round(base):
        return _buffered(shape, base.half_width + margin)
    longest = max(base.half_width, base.half_depth)
    squeeze = np.array([[base.cos, -base.sin], [base.sin, base.cos]]) * longest / (base.half_width, base.half_depth)
    rounded = _buffered(shapely.transform(shape, lambda xy: xy @ squeeze), longest)
    return _buffered(shapely.transform(rounded, lambda xy: xy @ np.linalg.inv(squeeze)), margin)


def grown_base(other: Volume, base: Volume, margin: float = 0.0) -> shapely.Geometry:
    """`grown`, round another base."""
    shape, radius = exact_base(other)
    return grown(shape.simplify(SAG / 3), base, radius + margin)


def _buffered(shape: shapely.Geometry, by: float) -> shapely.Geometry:
    sides = math.ceil(math.pi / 4 / math.acos(1 - SAG / by)) if by > SAG else 1
    if by > 0 and shapely.get_num_geometries(shape) > 1:
        # Grown all at once, hundreds of parts cross each other so often that it takes seconds.
        return shapely.union_all(shapely.buffer(shapely.get_parts(shape), by, quad_segs=sides))
    return shape.buffer(by, quad_segs=sides)


def swept(shape: shapely.Geometry, corners: Floats) -> shapely.Geometry:
    """All that the convex polygon with these corners covers while its origin is on the shape."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    lines = [*shapely.get_rings(parts), *parts[shapely.get_dimensions(parts) < 2]]
    runs = [shapely.get_coordinates(line) for line in lines]
    edges = np.vstack([np.stack([run, np.r_[run[1:], run[-1:]]], axis=1) for run in runs])
    hulls = shapely.convex_hull(shapely.multipoints((edges[:, :, None] + corners).reshape(len(edges), -1, 2)))
    return shapely.union_all([*shapely.transform(parts, lambda points: points + corners[0]), *hulls])
