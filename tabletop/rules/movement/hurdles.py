"""What is in a model's way, under the terms of one move."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from ...geometry import Flags, Floats, Volume
from ...geometry.footprint import flat_gap
from ...geometry.growing import grown_base
from ...geometry.paths.course import CHASM, GROUND, Hurdle, Passage
from ...geometry.paths.slabs import Slabs, placed_slabs, post_at, upright_slab
from ...geometry.tiles import seamless
from ...geometry.tolerances import BUMP, SLACK, SMOOTH
from ...geometry.volume import inset, is_round, outer_radius
from ...scene import Model, Piece
from ..sight import Layout
from ..sight.columns import SKY, outline_of
from ..spots import size_of
from .tape_terms import BARRED, TapeTerms

_POINT = Volume(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


def moving_base(model: Model) -> Volume:
    """The model's base at the origin, made a little smaller so that it fits a gap of exactly its own width."""
    return inset(size_of(model), min(SLACK, min(model.base) / 4))._replace(bottom=0.0, top=0.0)


@dataclass(frozen=True)
class Hurdles:
    """Finds what is in one model's way. It need not keep away from the `contacted` enemies."""

    layout: Layout
    model: Model
    terms: TapeTerms
    contacted: frozenset[str]
    shuns_difficult: bool

    def near(self, point: Floats, inches: float) -> list[Hurdle]:
        """All that the base may meet while its centre is within so many inches of the point, seen from above."""
        scene, inches = self.layout.scene, inches + outer_radius(self.model.volume)
        boxes = scene.terrain.obstacles.pieces
        pieces = scene.terrain.where(_are_within(boxes["low"][:, :2], boxes["high"][:, :2], point, inches))
        others = [
            other
            for other in scene.models
            if math.dist(other.at[:2], point[:2]) <= inches + self.terms.keep_away + max(other.base)
        ]
        return [*self._of_pieces(pieces), *(hurdle for other in others for hurdle in self._of_model(other))]

    def _of_pieces(self, pieces: list[Piece]) -> Iterator[Hurdle]:
        chasms: dict[tuple[Passage, float], list[Piece]] = {}
        for piece in pieces:
            passage = BARRED if self.shuns_difficult and piece.has("difficult") else self.terms.passage(piece)
            if passage and passage.kind == CHASM:
                chasms.setdefault((passage, round(piece.at[2], 1)), []).append(piece)
            elif passage:
                yield Hurdle(_slabs(piece, passage, self.layout.is_flat), passage, piece.at[2], piece.top, piece.id)
        for (passage, _), level in chasms.items():
            yield from _joined_chasms(level, passage)

    def _of_model(self, other: Model) -> Iterator[Hurdle]:
        """The other's base, and the distance to keep from an enemy. A model that starts nearer may stay as near."""
        layout, model, terms = self.layout, self.model, self.terms
        is_enemy = layout.scene.are_enemies(model, other)
        if other.id == model.id or terms.blocked_by == "nobody" or (terms.blocked_by == "enemies" and not is_enemy):
            return
        yield self._barrier(other, 0.0, *((-SKY, SKY) if layout.is_flat else (other.volume.bottom, other.volume.top)))
        if is_enemy and terms.keep_away and other.id not in self.contacted:
            rise = _heights_within(layout, model, other, terms.keep_away)
            is_level = abs(model.at[2] - other.at[2]) < rise
            margin = min(terms.keep_away, flat_gap(model.volume, other.volume)) if is_level else terms.keep_away
            yield self._barrier(other, margin + SLACK / 2, other.at[2] - rise + model.height, other.at[2] + rise)

    def _barrier(self, other: Model, margin: float, bottom: float, top: float) -> Hurdle:
        """All within the margin of the other's base, between two heights."""
        base, volume = moving_base(self.model), other.volume
        if is_round(base) and is_round(volume):
            spread = 1.0 + (volume.half_width + margin) / base.half_width
            return Hurdle(post_at(volume.x, volume.y, bottom, top), BARRED, bottom, top, other.id, spread)
        return Hurdle(_slab_round(volume, margin, bottom, top), BARRED, bottom, top, other.id)


def _are_within(lows: Floats, highs: Floats, point: Floats, inches: float) -> Flags:
    return np.hypot(*(point[:2].clip(lows, highs) - point[:2]).T) <= inches


def _slabs(piece: Piece, passage: Passage, is_flat: bool) -> Slabs:
    if is_flat:
        return _upright(outline_of(piece), -SKY, SKY)
    if passage.kind == GROUND:
        return placed_slabs(piece.placed)
    top = piece.top if piece.has("impassable") else piece.ground_top
    return _upright(piece.footprint, piece.at[2], top + BUMP * piece.is_body)


@lru_cache(maxsize=8192)
def _upright(outline: shapely.Geometry, bottom: float, top: float) -> Slabs:
    return upright_slab(outline.simplify(SMOOTH), bottom, top)


@lru_cache(maxsize=1024)
def _slab_round(volume: Volume, margin: float, bottom: float, top: float) -> Slabs:
    return upright_slab(grown_base(volume, _POINT, margin), bottom, top)


def _joined_chasms(pieces: list[Piece], passage: Passage) -> Iterator[Hurdle]:
    """The chasms of one level, in layers by how high they reach. There is no landing between two that touch."""
    bottom = pieces[0].at[2] - BUMP
    for top in sorted({piece.ground_top for piece in pieces}):
        whole = seamless([piece.footprint for piece in pieces if piece.ground_top >= top])
        for part in shapely.get_parts(whole):
            id = min(pieces, key=lambda piece: part.distance(piece.footprint)).id
            yield Hurdle(_upright(part, bottom, top), passage, bottom, top, id, spread=0.0)
        bottom = top


def _heights_within(layout: Layout, model: Model, other: Model, inches: float) -> float:
    """How far above the other's base this one's must be to be that far away, as the game measures."""
    far_above = layout.volume_of(other)._replace(bottom=other.at[2] + SKY, top=other.at[2] + SKY + model.height)
    return SKY - layout.sight.gap(layout.volume_of(other), far_above) + inches
