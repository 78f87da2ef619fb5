"""The tables that there would be if one measurement were a little out."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from ...geometry import TOUCHING, Floats, Volume
from ...geometry.floors import floors
from ...geometry.sight.proof import pieces_between
from ...geometry.sight.search import HIDDEN, VISIBLE
from ...geometry.vectors import Vec, step
from ...geometry.volume import point_volume
from ...scene import Piece, Scene
from ...scene.model import SMALLEST_MODEL, Model
from ..base_contact import bodies_under
from ..places import Place
from .layout import Layout
from .ruling import Measurement
from .sighting import AnySighting, prove_one

HEIGHT, POSITION, FLOOR = "the height of", "the position of", "the height of the floor under"
_UP = 0.0, 0.0, 1.0
# Two floors of one piece that are this many inches apart were measured separately.
_STOREY = 1.0


class Slip(NamedTuple):
    measurement: Measurement
    scene: Scene
    is_upwards: bool = False  # a position that is out in height

    @property
    def as_exact_as(self) -> Measurement:
        """The measurement whose accuracy it shares."""
        return self.measurement._replace(kind=HEIGHT) if self.is_upwards else self.measurement


def things_between(layout: Layout, one: Volume, other: Volume, margin: float) -> tuple[str, ...]:
    """The ids of all pieces and models that may come within `margin` inches of the volumes, or of a line between."""
    everything = np.ones(len(layout.ids), bool)
    return layout.named(pieces_between(layout.obstacles, everything, one, other, margin + 2 * TOUCHING))


def things_deciding_sight(layout: Layout, viewer: Model, target: Model, accuracy: float) -> set[str]:
    """The ids of the two, and of all that could decide whether one sees the other by being `accuracy` inches out."""
    ends = layout.volume_of(viewer), layout.volume_of(target)
    ids = {viewer.id, target.id, *(id for end in ends for id in things_between(layout, end, end, accuracy))}
    proofs = prove_one(layout, viewer, target)[0]
    if proofs.verdicts[0] == HIDDEN:
        return ids.union(layout.named(proofs.blamed[0].nonzero()[0]))
    if proofs.verdicts[0] == VISIBLE:
        start, end = proofs.lines[0].tolist()
        ends = point_volume(start), point_volume(end)
    return ids.union(things_between(layout, *ends, accuracy))


def slips_of(sighting: AnySighting, ids: Collection[str], accuracy: float) -> list[Slip]:
    """Each measurement of these things, and of what they stand on, out by plus and minus `accuracy` inches."""
    layout, scene = sighting.layout, sighting.scene
    models = [*sighting.models, *(each for each in scene.models if each.id in ids and each not in sighting.models)]
    stood_on = layout.named(layout.about_all(bodies_under)[[layout.row(model) for model in models]].nonzero()[1])
    pieces = [piece for piece in scene.terrain if piece.id in ids or piece.id in stood_on]
    directions, errors = _directions(sighting.viewer, sighting.target), (accuracy, -accuracy)
    slips = [slip for model in models for error in errors for slip in _of_model(sighting, model, directions, error)]
    slips += [slip for piece in pieces for error in errors for slip in _of_piece(layout, piece, directions, error)]
    return slips


def with_landings(slip: Slip, before: Scene, ids: Collection[str]) -> Iterator[Scene]:
    """The slip's table and, if it leaves any of these models off its floor, that table with each on the nearest."""
    yield slip.scene
    models = [model for model in slip.scene.models if model.id in ids]
    landed = [
        replace(model, at=(*model.at[:2], z))
        for model, z in zip(models, _nearest_floors(slip.scene, models).tolist(), strict=True)
        if abs(z - model.at[2]) > TOUCHING / 10 and _rests_on_a_floor(before, model.id)
    ]
    if landed:
        yield slip.scene.with_models(*landed)


def _nearest_floors(scene: Scene, models: list[Model]) -> Floats:
    heights = floors(scene.terrain.obstacles, scene.terrain.bodies, np.array([model.volume for model in models]))
    away = np.abs(heights - [[model.at[2]] for model in models])
    return heights[np.arange(len(models)), np.nan_to_num(away, nan=math.inf).argmin(axis=1)]


def _rests_on_a_floor(scene: Scene, id: str) -> bool:
    model = scene.model(id)
    return bool(abs(_nearest_floors(scene, [model])[0] - model.at[2]) <= TOUCHING)


def _directions(viewer: Model, target: Model | Place) -> list[Vec]:
    """The ways to nudge: along each edge, as a tape is laid, and along and across the line, where it matters most."""
    bearing = math.atan2(target.at[1] - viewer.at[1], target.at[0] - viewer.at[0])
    cos, sin = math.cos(bearing), math.sin(bearing)
    edges = [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0)]
    return edges if abs(cos * sin) < 1e-9 else [*edges, (cos, sin, 0.0), (-sin, cos, 0.0)]


def _of_model(sighting: AnySighting, model: Model, directions: list[Vec], error: float) -> Iterator[Slip]:
    scene = sighting.scene
    for direction in directions:
        yield Slip(Measurement(POSITION, model.id), scene.with_models(_shifted(model, direction, error)))
    if not sighting.layout.is_flat:
        height = max(model.height + error, SMALLEST_MODEL)
        eye = model.eye and model.eye * height / model.height
        yield Slip(Measurement(HEIGHT, model.id), scene.with_models(replace(model, height=height, eye=eye)))
        yield from (Slip(Measurement(FLOOR, model.id), each) for each in _with_floor_moved(sighting, model, error))


def _of_piece(layout: Layout, piece: Piece, directions: list[Vec], error: float) -> Iterator[Slip]:
    scene, height = layout.scene, piece.top - piece.at[2]
    for direction in directions:
        shifted = replace(piece, at=step(piece.at, direction, error))
        yield Slip(Measurement(POSITION, piece.id), replace(scene, terrain=scene.terrain.replacing(shifted)))
    if not layout.is_flat and piece.at[2] > TOUCHING:
        yield Slip(Measurement(POSITION, piece.id), _with_piece_raised(layout, piece, error), is_upwards=True)
    if not layout.is_flat and height > 0:
        taller = _with_piece_stretched(layout, piece, max(height + error, TOUCHING) / height)
        yield Slip(Measurement(HEIGHT, piece.id), taller)


def _with_floor_moved(sighting: AnySighting, model: Model, error: float) -> Iterator[Scene]:
    """The tables on which the model stands `error` inches higher, where no piece's own height settles that."""
    layout, z = sighting.layout, model.at[2]
    under = layout.scene.terrain.where(layout.about_all(bodies_under)[layout.row(model)])
    if z > TOUCHING and not under:
        yield layout.scene.with_models(_shifted(model, _UP, max(error, -z)))
    for piece in under:
        if piece.at[2] + TOUCHING < z < piece.top - TOUCHING:
            yield _with_piece_raised(layout, piece, max(error, -z))
        for other in _riders(layout, piece):
            if other in sighting.models and (rise := z - other.at[2]) >= _STOREY:
                yield _with_piece_stretched(layout, piece, max(rise + error, TOUCHING) / rise)


def _riders(layout: Layout, piece: Piece) -> list[Model]:
    """The models that stand on the piece."""
    are_over_it = layout.about_all(bodies_under)[:, layout.ids.index(piece.id)]
    return [model for model in compress(layout.scene.models, are_over_it) if model.at[2] > piece.at[2] + TOUCHING]


def _shifted(model: Model, direction: Vec, inches: float) -> Model:
    return replace(model, at=step(model.at, direction, inches))


def _with_piece_raised(layout: Layout, piece: Piece, inches: float) -> Scene:
    riders = [_shifted(model, _UP, max(inches, -model.at[2])) for model in _riders(layout, piece)]
    raised = layout.scene.terrain.replacing(replace(piece, at=step(piece.at, _UP, inches)))
    return replace(layout.scene.with_models(*riders), terrain=raised)


def _with_piece_stretched(layout: Layout, piece: Piece, factor: float) -> Scene:
    riders = [_shifted(model, _UP, (model.at[2] - piece.at[2]) * (factor - 1)) for model in _riders(layout, piece)]
    stretched = layout.scene.terrain.replacing(replace(piece, stretch=piece.stretch * factor))
    return replace(layout.scene.with_models(*riders), terrain=stretched)
