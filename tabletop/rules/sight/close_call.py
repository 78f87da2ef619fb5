"""Whether a slip of the tape measure could flip a verdict, and which measurement to take again."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

from ...geometry import TOUCHING
from ...geometry.sight.proof import pieces_between
from ...geometry.sight.search import VISIBLE
from ...geometry.vectors import Vec, step
from ...scene import Piece, Scene
from ...scene.model import SMALLEST_MODEL, Model
from ..base_contact import bodies_under
from ..places import Place
from .layout import Layout
from .sighting import AnySighting, prove_one


def decisive_measurements(sighting: AnySighting, accuracy: float) -> tuple[str, ...]:
    """Each position or height that changes `visible` when it alone is out by `accuracy` inches, either way."""
    decisive: list[str] = []
    for measurement, nudged in _nudged_scenes(sighting, accuracy):
        if measurement not in decisive:
            proofs, _, _ = prove_one(Layout.of(nudged, sighting.layout.sight), sighting.viewer, sighting.target)
            if (proofs.verdicts[0] == VISIBLE) != (sighting.line is not None):
                decisive.append(measurement)
    return tuple(decisive)


def _nudged_scenes(sighting: AnySighting, accuracy: float) -> Iterator[tuple[str, Scene]]:
    scene, layout = sighting.scene, sighting.layout
    # Areas and hills that do not block now may do so once a model steps out of them.
    may_matter = sighting.counted | layout.counting(~scene.terrain.bodies, False, *sighting.ends, screens=True)[0]
    between = pieces_between(layout.obstacles, may_matter, sighting.looks_from, sighting.looks_at, accuracy)
    near = set(layout.named(between))
    models = [*sighting.models, *(model for model in scene.models if model.id in near)]
    pieces = [piece for piece in scene.terrain if piece.id in near]
    directions = _directions(sighting.viewer, sighting.target)
    for error in (accuracy, -accuracy):
        for model in models:
            height = max(model.height + error, SMALLEST_MODEL)
            eye = model.eye and model.eye * height / model.height
            yield f"the height of {model.id}", scene.with_models(replace(model, height=height, eye=eye))
            for direction in directions:
                moved = replace(model, at=step(model.at, direction, error))
                yield f"the position of {model.id}", scene.with_models(moved)
        for piece in pieces:
            yield f"the height of {piece.id}", _with_taller(layout, piece, error)
            for direction in directions:
                shifted = replace(piece, at=step(piece.at, direction, error))
                yield f"the position of {piece.id}", replace(scene, terrain=scene.terrain.replacing(shifted))


def _directions(viewer: Model, target: Model | Place) -> list[Vec]:
    """The ways to nudge: along each edge, as a tape is laid, and across the line, where an error matters most."""
    bearing = math.atan2(target.at[1] - viewer.at[1], target.at[0] - viewer.at[0])
    return [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (-math.sin(bearing), math.cos(bearing), 0.0)]


def _with_taller(layout: Layout, piece: Piece, error: float) -> Scene:
    """The scene with the piece `error` inches taller. Models that stand on it go up or down with it."""
    scene, height = layout.scene, piece.top - piece.at[2]
    if height <= 0:
        return scene
    factor = max(height + error, TOUCHING) / height
    are_on_it = layout.about_all(bodies_under)[:, layout.ids.index(piece.id)]
    riders = [
        replace(model, at=(*model.at[:2], piece.at[2] + (model.at[2] - piece.at[2]) * factor))
        for model in compress(scene.models, are_on_it)
        if model.at[2] > piece.at[2] + TOUCHING
    ]
    taller = scene.terrain.replacing(replace(piece, stretch=piece.stretch * factor))
    return replace(scene.with_models(*riders), terrain=taller)
