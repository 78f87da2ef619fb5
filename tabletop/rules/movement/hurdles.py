"""What is in a model's way, under the terms of one move."""

from collections.abc import Iterator

import shapely

from ...geometry import Volume
from ...geometry.footprint import flat_gap
from ...geometry.paths.course import CHASM, GROUND, Hurdle, Passage
from ...geometry.paths.slabs import Slab, grown, grown_base, placed_slabs
from ...geometry.tolerances import BUMP, HAIR, SLACK, TOUCHING
from ...scene import Model, Piece
from ..sight import Layout
from ..sight.columns import SKY, outline_of
from ..spots import once_per_table, size_of
from .tape_terms import BARRED, TapeTerms


def terrain_hurdles(layout: Layout, model: Model, terms: TapeTerms, shuns_difficult: bool) -> list[Hurdle]:
    terrain = layout.scene.terrain
    passages = tuple(BARRED if shuns_difficult and each.has("difficult") else terms.passage(each) for each in terrain)
    return once_per_table(layout, _terrain_hurdles, size_of(model), passages)


def _terrain_hurdles(layout: Layout, size: Volume, passages: tuple[Passage | None, ...]) -> list[Hurdle]:
    return [
        Hurdle(slab, passage, piece.at[2], piece.top, piece.id)
        for piece, passage in zip(layout.scene.terrain, passages, strict=True)
        if passage
        for slab in _slabs(piece, passage, size, layout.is_flat)
    ]


def _slabs(piece: Piece, passage: Passage, size: Volume, is_flat: bool) -> list[Slab]:
    if is_flat:
        return [Slab(grown(outline_of(piece), size, -SLACK), -SKY, SKY)]
    if passage.kind == GROUND:
        return placed_slabs(piece.placed, size, -SLACK)
    outline = piece.footprint if passage.kind == CHASM else grown(piece.footprint, size, -SLACK)
    return [Slab(outline, piece.at[2], piece.top + BUMP * piece.is_body)]


def model_hurdles(layout: Layout, model: Model, terms: TapeTerms, contacted: frozenset[str]) -> Iterator[Hurdle]:
    """The other models' bases, and the distance to keep from enemies. One that starts nearer may stay as near."""
    scene, size, is_flat = layout.scene, size_of(model), layout.is_flat
    for other in scene.models:
        is_enemy = scene.are_enemies(model, other)
        if other.id == model.id or terms.blocked_by == "nobody" or (terms.blocked_by == "enemies" and not is_enemy):
            continue
        bottom, top = (-SKY, SKY) if is_flat else (other.volume.bottom, other.volume.top)
        yield Hurdle(Slab(grown_base(other.volume, size, -SLACK), bottom, top), BARRED, bottom, top, other.id)
        if is_enemy and terms.keep_away and other.id not in contacted:
            rise = _heights_within(layout, model, other, terms.keep_away)
            is_level = abs(model.at[2] - other.at[2]) < rise
            margin = min(terms.keep_away, flat_gap(model.volume, other.volume)) if is_level else terms.keep_away
            bottom, top = other.at[2] - rise + model.height, other.at[2] + rise
            kept_clear = Slab(grown_base(other.volume, size, margin - HAIR), bottom, top)
            yield Hurdle(kept_clear, BARRED, bottom, top, other.id)


def _heights_within(layout: Layout, model: Model, other: Model, inches: float) -> float:
    """How far above the other's base this one's must be to be that far away, as the game measures."""
    far_above = layout.volume_of(other)._replace(bottom=other.at[2] + SKY, top=other.at[2] + SKY + model.height)
    return SKY - layout.sight.gap(layout.volume_of(other), far_above) + inches


def with_room_to_start(hurdles: list[Hurdle], model: Model, start: shapely.Point, kept: set[str]) -> list[Hurdle]:
    """The hurdles, cut back so that a base put down a little into one can leave it. Those in `kept` stay whole."""
    z, freed = start.z, list(hurdles)
    for index in shapely.intersects([each.slab.outline for each in hurdles], start).nonzero()[0] if hurdles else ():
        slab, passage, foot, _, id = hurdles[index]
        is_under_it = passage.kind == GROUND and (slab.top <= z + BUMP or (passage.is_slope and z > foot))
        if not is_under_it and id not in kept and slab.top > z and slab.bottom < z + model.height:
            room = start.buffer(slab.outline.boundary.distance(start) + 2 * TOUCHING)
            freed[index] = hurdles[index]._replace(slab=slab._replace(outline=slab.outline.difference(room)))
    return freed
