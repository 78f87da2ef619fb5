"""Parts of a flat table as Clipper holds them, which is far quicker than Shapely at joining many small shapes."""

from collections.abc import Iterable
from functools import lru_cache

import shapely
from manifold3d import CrossSection, JoinType, OpType

from .arrays import Floats

_TINY_AREA = 1e-9
# Growing a region by this much closes the cracks that rounding leaves where its parts adjoin.
_OVERLAP = 1e-5


def rings_of(shape: shapely.Geometry) -> list[Floats]:
    """The corners of each outline and hole, with the shape on the left."""
    rings = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(shape)))
    return [shapely.get_coordinates(ring)[:-1] for ring in rings]


@lru_cache(maxsize=256)
def region_of(shape: shapely.Geometry) -> CrossSection:
    return CrossSection(rings_of(shape))


def joined(regions: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(regions), OpType.Add)


def sealed(region: CrossSection) -> CrossSection:
    return region.offset(_OVERLAP, JoinType.Miter).simplify(_OVERLAP / 2)


def shape_of(region: CrossSection) -> shapely.MultiPolygon:
    """Always valid, and without specks."""
    parts = [part.to_polygons() for part in region.decompose() if part.area() > _TINY_AREA]
    polygons = [shapely.polygons(outline, [*map(shapely.linearrings, holes)] or None) for outline, *holes in parts]
    shape = shapely.multipolygons(polygons) if polygons else shapely.MultiPolygon()
    return shape if shape.is_valid else areas_of(shapely.make_valid(shape, method="structure"))


def areas_of(shape: shapely.Geometry) -> shapely.MultiPolygon:
    """Without the stray lines and points that cutting shapes can leave."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon(list(parts[shapely.area(parts) > _TINY_AREA]))
