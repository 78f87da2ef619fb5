"""Parts of a flat table as manifold3d holds them, which is far quicker than Shapely at joining many small shapes."""

import atexit
from collections.abc import Callable, Iterable
from functools import lru_cache

import shapely
from manifold3d import CrossSection, JoinType, OpType

from .arrays import Floats
from .tolerances import EPSILON, HAIR


def rings_of(shape: shapely.Geometry) -> list[Floats]:
    """The corners of each outline and hole, with the shape on the left."""
    rings = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(shape)))
    return [shapely.get_coordinates(ring)[:-1] for ring in rings]


def remembered(make: Callable[..., CrossSection]) -> Callable[..., CrossSection]:
    """Caches the latest regions made, until the program ends: manifold3d reports any that outlive it as leaks."""
    cached = lru_cache(maxsize=256)(make)
    atexit.register(cached.cache_clear)
    return cached


@remembered
def region_of(shape: shapely.Geometry) -> CrossSection:
    return CrossSection(rings_of(shape))


def joined(regions: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(regions), OpType.Add)


def sealed(region: CrossSection) -> CrossSection:
    """The region grown by a hair, which closes the cracks that rounding leaves where its parts adjoin."""
    return region.offset(HAIR, JoinType.Miter).simplify(HAIR / 2)


def shape_of(region: CrossSection) -> shapely.MultiPolygon:
    """The region as a Shapely shape: always valid, and without specks."""
    parts = [part.to_polygons() for part in region.decompose() if part.area() > EPSILON]
    polygons = [shapely.polygons(outline, [*map(shapely.linearrings, holes)] or None) for outline, *holes in parts]
    shape = shapely.multipolygons(polygons) if polygons else shapely.MultiPolygon()
    return shape if shape.is_valid else areas_of(shapely.make_valid(shape, method="structure"))


def areas_of(shape: shapely.Geometry) -> shapely.MultiPolygon:
    """The shape's polygons, without the stray lines and points that cutting can leave."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon(list(parts[shapely.area(parts) > EPSILON]))
