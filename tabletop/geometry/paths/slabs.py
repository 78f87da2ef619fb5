"""Cuts a solid into level slabs, and grows outlines by a base, so that a model can be moved as a point."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from ..arrays import Flags, Floats
from ..footprint import exact_base, rim
from ..mesh_outline import outline_of
from ..obstacles import Placed
from ..sections import cut_at
from ..solid import Solid
from ..tolerances import AT_LIMIT, BUMP, EPSILON, FLAT, FLOOR_AREA, ROUGH, SAG, SAME_HEIGHT, SMOOTH, THINNEST, TOUCHING
from ..topology import area_vectors
from ..volume import Volume, is_round


class Slab(NamedTuple):
    outline: shapely.Geometry
    bottom: float
    top: float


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


def placed_slabs(placed: Placed, base: Volume, margin: float) -> list[Slab]:
    """The solid's slabs on the table, each grown by the base."""
    turning, z = placed.matrix[:2, :2].T, placed.at[2]
    cos, sin = (1.0, 0.0) if is_round(base) else turning @ (base.cos, base.sin)
    slabs = _grown_slabs(placed.solid, origin_base(base)._replace(cos=cos, sin=sin), margin)
    outlines = shapely.transform([slab.outline for slab in slabs], lambda xy: xy @ turning + placed.at[:2])
    return [
        Slab(outline, z + slab.bottom * placed.stretch, z + slab.top * placed.stretch)
        for outline, slab in zip(outlines, slabs, strict=True)
    ]


@lru_cache(maxsize=1024)
def _grown_slabs(solid: Solid, base: Volume, margin: float) -> list[Slab]:
    smoothing = SMOOTH * (len(solid.faces) > ROUGH)

    def grown_outline(slab: Slab) -> shapely.Geometry:
        return grown(slab.outline, base, margin + smoothing).simplify(max(smoothing / 2, AT_LIMIT))

    # Shapely lets other threads run, so this uses every core.
    with ThreadPoolExecutor(os.cpu_count()) as cores:
        outlines = [*cores.map(grown_outline, slabs_of(solid))]
    slabs: list[Slab] = []
    for slab, outline in zip(slabs_of(solid), outlines, strict=True):
        if slabs and slabs[-1].top == slab.bottom and _are_alike(slabs[-1].outline, outline):
            slabs[-1] = slabs[-1]._replace(top=slab.top)
        else:
            slabs.append(slab._replace(outline=outline))
    return slabs


def _are_alike(one: shapely.Geometry, other: shapely.Geometry) -> bool:
    return abs(one.area - other.area) < AT_LIMIT and one.symmetric_difference(other).area < AT_LIMIT


@lru_cache(maxsize=512)
def slabs_of(solid: Solid) -> list[Slab]:
    """The solid as level slabs: exact for upright walls and level floors. Slopes become steps of at most BUMP."""
    triangles, smoothing = solid.triangles, SMOOTH if len(solid.faces) > ROUGH else AT_LIMIT
    normals, slabs = area_vectors(triangles), []
    is_level = np.abs(normals[:, 2]) > FLAT * np.linalg.norm(normals, axis=1)
    floors = _floor_heights(triangles[is_level], np.abs(normals[is_level, 2]) / 2)
    lows, highs = triangles[:, :, 2].min(axis=1), triangles[:, :, 2].max(axis=1)
    for bottom, top in pairwise(_cuts(solid, floors, np.abs(normals[:, 2]) > EPSILON)):
        inward = min(TOUCHING / 2, (top - bottom) / 2)
        sections = [
            _section(triangles[(lows <= height) & (highs > height)], height, smoothing)
            for height in (bottom + inward, top - inward)
        ]
        # The corner of a tilted block may jut out between the two cuts.
        is_between = (solid.vertices[:, 2] > bottom + inward) & (solid.vertices[:, 2] < top - inward)
        corners = shapely.points(solid.vertices[is_between & (len(solid.faces) <= ROUGH), :2])
        slabs.append(Slab(shapely.GeometryCollection([*sections[0], *sections[1], *corners]), bottom, top))
    # A floor modelled as a single sheet has no section.
    for height in floors if len(solid.rims) else ():
        faces = solid.faces[is_level & (np.abs(triangles[:, :, 2].mean(axis=1) - height) <= THINNEST)]
        slabs.append(Slab(outline_of(solid.vertices, faces, solid.rims[:0]).simplify(smoothing), height, height))
    return [slab for slab in slabs if not slab.outline.is_empty]


def _floor_heights(triangles: Floats, areas: Floats) -> list[float]:
    """The heights of the floors among these level triangles, the largest floor first."""
    heights, rows = np.unique(triangles[:, :, 2].mean(axis=1).round(4), return_inverse=True)
    totals, found = np.bincount(rows, areas), list[float]()
    while len(heights) and len(found) < 32:
        height = heights[totals.argmax()]
        near = np.abs(heights - height) < THINNEST
        if totals[near].sum() < FLOOR_AREA:
            break
        found.append(float(height))
        heights, totals = heights[~near], totals[~near]
    return found


def _cuts(solid: Solid, floors: list[float], is_not_upright: Flags) -> list[float]:
    low, high = solid.bounds[:, 2].tolist()
    levels = sorted({low, high, *(height for height in floors if low + THINNEST < height < high - THINNEST)})
    heights = solid.triangles[:, :, 2]
    # Sections change with height along a sloping face, and wherever any face starts or stops.
    lows = np.r_[heights[is_not_upright].min(axis=1), heights.ravel()]
    highs = np.r_[heights[is_not_upright].max(axis=1), heights.ravel()]
    cuts = [low]
    for bottom, top in pairwise(levels):
        changes = ((lows < top - SAME_HEIGHT) & (highs > bottom + SAME_HEIGHT)).any()
        cuts += np.linspace(bottom, top, 1 + (math.ceil((top - bottom) / BUMP) if changes else 1))[1:].tolist()
    return cuts


def _section(triangles: Floats, height: float, smoothing: float) -> list[shapely.Geometry]:
    """The filled loops of a level cut, and the lines that close no loop."""
    segments = cut_at(triangles, height)[1].round(7)
    if not len(segments):
        return []
    lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(segments)))
    lines = shapely.simplify(lines, smoothing)
    filled = shapely.build_area(shapely.union_all(lines))
    return [*shapely.get_parts(filled), *lines[~shapely.covers(filled, lines)]]
