"""Warnings that hold in any game: things about the table that make a ruling doubtful."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

import numpy as np

from ...geometry import TOUCHING, Flags
from ...geometry.bases import BOTTOM, HALF_DEPTH, HALF_WIDTH, TOP, X, Y
from ...geometry.box_tree import meets_box, sweep_along
from ...geometry.footprint import flat_gap
from ...geometry.vectors import ZERO
from ...geometry.volume import inset, outer_radius, support
from ...scene import Model, Piece, Scene
from ...scene.shapes import Mesh
from ..base_contact import bodies_under
from ..spots import bodies_overlapped
from ..wording import counted
from .layout import Layout
from .sighting import AnySighting

_ALIKE = 0.75


def warnings_about(sighting: AnySighting, statuses: tuple[str, ...]) -> list[str]:
    warnings = [warning for model in sighting.models for warning in placement_warnings(sighting.layout, model)]
    for model in sighting.models:
        warnings += _misspellings(model.id, "keyword", model.keywords, sighting.layout.sight.schema.keywords)
        warnings += _misspellings(model.id, "status", model.status, statuses)
    if not sighting.proved:
        warnings.insert(0, "Not proved: the search ran out of budget without finding a line, so this counts as hidden.")
    return list(dict.fromkeys([*warnings, *_mesh_warnings(sighting)]))


@lru_cache(maxsize=1024)
def _misspellings(id: str, kind: str, words: tuple[str, ...], known: tuple[str, ...]) -> tuple[str, ...]:
    """A warning for each word that is nearly one of the known. Any word is allowed, so it would pass in silence."""
    return tuple(
        f"{id} has the {kind} {word!r}, which sight does not use. Did you mean {likely[0]!r}?"
        for word in words
        if word not in known and (likely := get_close_matches(word, known, n=1, cutoff=_ALIKE))
    )


def placement_warnings(layout: Layout, model: Model) -> tuple[str, ...]:
    """The reasons that no real miniature could stand where the model is. In a flat game, heights are none."""
    return layout.once(_placement_warnings, layout.row(model))


def _placement_warnings(layout: Layout, row: int) -> tuple[str, ...]:
    scene, model = layout.scene, layout.scene.models[row]
    overlapped = layout.named(layout.about_all(bodies_overlapped)[row].nonzero()[0])
    warnings = [f"{model.id} overlaps {id}." for id in overlapped]
    for other in layout.once(_neighbours)[row].nonzero()[0]:
        if flat_gap(inset(model.volume, TOUCHING / 2), inset(scene.models[other].volume, TOUCHING / 2)) == 0:
            warnings.append("The bases of {} and {} overlap.".format(*sorted((model.id, scene.models[other].id))))
    if not layout.is_flat:
        if model.at[2] > TOUCHING and not layout.about_all(bodies_under)[row].any():
            warnings.append(f'{model.id} is {model.at[2]:.2f}" up, with nothing under its base.')
        if model.at[2] < -TOUCHING:
            warnings.append(f"{model.id} is below the table.")
    if _is_over_the_edge(scene, model):
        warnings.append(f"{model.id} is not wholly on the board.")
    return tuple(warnings)


def _neighbours(layout: Layout) -> Flags:
    """For every two models, whether they are near enough that their volumes might overlap."""
    volumes = layout.true_volumes
    x, y, reach = volumes[:, X], volumes[:, Y], np.hypot(volumes[:, HALF_WIDTH], volumes[:, HALF_DEPTH])
    near = np.hypot(x[:, None] - x, y[:, None] - y) < reach[:, None] + reach
    np.fill_diagonal(near, False)
    reaches_above = volumes[:, TOP, None] > volumes[:, BOTTOM] + TOUCHING
    return near if layout.is_flat else near & reaches_above & reaches_above.T


def _is_over_the_edge(scene: Scene, model: Model) -> bool:
    volume, width, depth = model.volume, scene.board.width, scene.board.depth
    if min(volume.x, volume.y, width - volume.x, depth - volume.y) >= outer_radius(volume):
        return False
    edges = ((1, 0, width), (0, 1, depth), (-1, 0, 0), (0, -1, 0))
    return any(support(volume, (x, y, 0.0)) > edge + TOUCHING for x, y, edge in edges)


def _meshes(layout: Layout) -> list[tuple[int, Piece]]:
    return [(index, piece) for index, piece in enumerate(layout.scene.terrain) if isinstance(piece.shape, Mesh)]


def _mesh_warnings(sighting: AnySighting) -> Iterator[str]:
    """Warnings of a repair that may hide what the mesh's file would not, or a hole that may let the line through."""
    terrain = sighting.scene.terrain
    for index, piece in sighting.layout.once(_meshes):
        if piece.id in sighting.blocked_by and (closed := _repairs_text(piece)):
            yield f"{piece.id} was repaired on loading: {closed}."
        holes = piece.placed.solid.repairs.open_holes
        if holes and sighting.line and meets_box(sweep_along(*sighting.line, ZERO), terrain.obstacles.pieces[index]):
            yield f"The line passes close to {piece.id}, whose mesh has {counted(holes, 'hole')} too big to fill."


def _repairs_text(piece: Piece) -> str:
    """The repairs made to a piece's mesh, in words. Empty if there were none."""
    repairs = piece.placed.solid.repairs
    done = (
        (repairs.welded_vertices, f"welded {counted(repairs.welded_vertices, 'loose corner')}"),
        (repairs.filled_holes, f"filled {counted(repairs.filled_holes, 'pinhole')}"),
        (repairs.foot_gap, f'closed a gap of {repairs.foot_gap:.3f}" under its foot'),
    )
    return ", ".join(words for amount, words in done if amount)
