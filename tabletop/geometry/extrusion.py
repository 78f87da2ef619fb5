"""Closed solids that manifold3d raises from flat outlines, joins and cuts."""

from collections.abc import Sequence
from typing import NamedTuple

import manifold3d
import numpy as np
import shapely
from shapely.ops import substring

from .flat_regions import rings_of
from .solid import Solid
from .vectors import Point

# Cutters reach this far past a wall's faces, so that rounding leaves no film across an opening.
_OVERSHOOT = 1e-6


class Opening(NamedTuple):
    along: float  # from the wall's first point to the opening's centre
    width: float
    sill: float
    height: float


class Block(NamedTuple):
    """One step in building a compound solid."""

    solid: Solid
    at: tuple[float, float, float]
    turn: float  # degrees about z, after the tilt
    tilt: float  # degrees about x
    taper: float  # the width of its top, as a share of its bottom's
    is_cut: bool


def compound(blocks: Sequence[Block], scale: tuple[float, float, float]) -> Solid:
    """One closed solid: each block in turn is added to those before it, or cut from them."""
    body = manifold3d.Manifold()
    for block in blocks:
        vertices = block.solid.vertices.copy()
        vertices[:, :2] *= 1 + (block.taper - 1) * vertices[:, 2:] / vertices[:, 2].max()
        tapered = manifold3d.Manifold(manifold3d.Mesh64(vertices, block.solid.faces.astype(np.uint64)))
        placed = tapered.rotate((block.tilt, 0, block.turn)).translate(block.at)
        body = body - placed if block.is_cut else body + placed
    return _solid(body.scale(scale))


def prism(outline: shapely.Geometry, height: float) -> Solid:
    return _solid(_raised(outline, 0.0, height))


def wall_outline(centre_line: shapely.LineString, thickness: float) -> shapely.Geometry:
    """A wall seen from above, with square ends and mitred corners. A line that returns to its start is a ring."""
    return centre_line.buffer(thickness / 2, cap_style="flat", join_style="mitre")


def wall(points: Sequence[Point], thickness: float, height: float, openings: Sequence[Opening]) -> Solid:
    centre_line = shapely.LineString(points)
    body = _raised(wall_outline(centre_line, thickness), 0.0, height)
    for opening in openings:
        cutter = wall_outline(_stretch_of(centre_line, opening), thickness + 2 * _OVERSHOOT)
        top = opening.sill + opening.height
        body -= _raised(cutter, opening.sill or -1.0, top if top < height - _OVERSHOOT else height + 1)
    return _solid(body)


def _stretch_of(centre_line: shapely.LineString, opening: Opening) -> shapely.LineString:
    start, end = opening.along - opening.width / 2, opening.along + opening.width / 2
    points = shapely.get_coordinates(substring(centre_line, max(start, 0.0), end).simplify(_OVERSHOOT))
    for tip, inner, is_wall_end in ((0, 1, start < _OVERSHOOT), (-1, -2, end > centre_line.length - _OVERSHOOT)):
        if is_wall_end:
            outwards = points[tip] - points[inner]
            points[tip] += outwards * 2 * _OVERSHOOT / np.linalg.norm(outwards)
    return shapely.LineString(points)


def _raised(outline: shapely.Geometry, bottom: float, top: float) -> manifold3d.Manifold:
    # Mirroring picks the diagonal that splits each side. On a taper, the heights at which saved models stand follow it.
    return manifold3d.CrossSection(rings_of(outline)).extrude(top - bottom).mirror((0, 0, 1)).translate((0, 0, top))


def _solid(body: manifold3d.Manifold) -> Solid:
    mesh = body.to_mesh64()
    return Solid(np.array(mesh.vert_properties, float), np.array(mesh.tri_verts, np.int64))
