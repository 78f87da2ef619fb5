"""Where a move may end."""

import numpy as np
import shapely

from ...geometry import AT_LIMIT, BUMP, TOUCHING, Flags, Floats, Vec
from ...geometry.growing import grown_base
from ...geometry.volume import between_heights
from ...scene import Model
from ..sight import Layout
from ..spots import (
    are_on_board,
    are_vacant,
    can_rest,
    floors_under,
    gaps_to,
    have_floors,
    pieces_in_the_way,
    size_of,
    would_overlap,
)
from ..wording import listed

_POINTS_AROUND = 48


def why_no_footing(layout: Layout, model: Model, spot: Vec) -> str | None:
    """Why the terrain keeps the model from standing there, if it does."""
    size, spots = size_of(model), np.array([spot])
    if not are_on_board(layout.scene.board, size, spots)[0]:
        return f"The base of {model.id} would not be wholly on the board."
    if pieces := layout.named(pieces_in_the_way(layout, size, spots)[0].nonzero()[0]):
        return f"{model.id} cannot stop there: its base would overlap {listed(pieces)}."
    if not have_floors(layout, size, spots)[0]:
        return f'There is no floor for {model.id} there, {spot[2]:g}" up.'
    return None


def why_not_vacant(layout: Layout, model: Model, spot: Vec) -> str | None:
    others = (other for other in layout.scene.models if other.id != model.id)
    ids = [other.id for other in others if would_overlap(layout, other, size_of(model), np.array([spot]))[0]]
    return f"{model.id} cannot stop there: its base would overlap that of {listed(ids)}." if ids else None


def are_touching(layout: Layout, model: Model, other: Model, spots: Floats) -> Flags:
    is_level = layout.is_flat | (np.abs(spots[:, 2] - other.at[2]) <= BUMP)
    return is_level & (gaps_to(other.volume, size_of(model), spots) <= TOUCHING + AT_LIMIT)


def too_near(layout: Layout, model: Model, enemy: Model, spot: Vec, inches: float) -> bool:
    own, (x, y, z) = layout.volume_of(model), spot
    there = between_heights(own._replace(x=x, y=y), z, z + own.top - own.bottom)
    return layout.sight.gap(there, layout.volume_of(enemy)) < inches - AT_LIMIT


def spots_against(layout: Layout, model: Model, around: shapely.Geometry, z: float, within: float) -> Floats:
    """Free resting places on the edge of `around`, within so many inches of height `z`. One is the nearest."""
    edge, size = around.boundary, size_of(model)
    along = np.r_[edge.project(shapely.Point(model.at[:2])), np.arange(_POINTS_AROUND) * edge.length / _POINTS_AROUND]
    spots = floors_under(layout, size, shapely.get_coordinates(shapely.line_interpolate_point(edge, along)))
    spots = spots[layout.is_flat | (np.abs(spots[:, 2] - z) <= within)]
    return spots[can_rest(layout, size, spots) & are_vacant(layout, model, spots)]


def spots_touching(layout: Layout, model: Model, other: Model) -> Floats:
    return spots_against(layout, model, grown_base(other.volume, size_of(model), TOUCHING / 3), other.at[2], BUMP)
