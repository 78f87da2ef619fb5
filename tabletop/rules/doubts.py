"""Warnings that hold in any game: things about the table that make a ruling doubtful."""

from collections.abc import Iterator

from ..geometry.box_tree import meets_box, sweep_along
from ..geometry.footprint import flat_gap
from ..geometry.tolerances import TOUCHING
from ..geometry.vectors import ZERO
from ..geometry.volume import Volume, inset, outer_radius, support
from ..scene.model import Model
from ..scene.scene import Scene, once_per_scene
from ..scene.shapes import Mesh
from ..scene.terrain import Piece
from .footing import pieces_around, supports
from .ruleset import Sighting
from .wording import counted


def doubts_about(sighting: Sighting) -> list[str]:
    scene = sighting.scene
    doubts = [*placement_doubts(scene, sighting.viewer), *placement_doubts(scene, sighting.target)]
    if not sighting.proved:
        doubts.insert(0, "Not proved: the search ran out of budget without finding a line, so this counts as hidden.")
    return list(dict.fromkeys([*doubts, *_mesh_doubts(sighting)]))


@once_per_scene
def _known_doubts(scene: Scene) -> dict[str, tuple[str, ...]]:
    return {}


def placement_doubts(scene: Scene, model: Model) -> tuple[str, ...]:
    """Why no real miniature could stand there."""
    known = _known_doubts(scene)
    if model.id not in known:
        known[model.id] = tuple(_placement_doubts(scene, model))
    return known[model.id]


def _placement_doubts(scene: Scene, model: Model) -> Iterator[str]:
    terrain, volume = scene.terrain, model.volume
    for piece in terrain.where(pieces_around(terrain, terrain.bodies, model)):
        yield f"{model.id} overlaps {piece.id}."
    for other in scene.models:
        if other.id != model.id and _overlap(volume, other.volume):
            yield "The bases of {} and {} overlap.".format(*sorted((model.id, other.id)))
    if volume.bottom > TOUCHING and not supports(terrain, volume).any():
        yield f'{model.id} is {volume.bottom:.2f}" up, with nothing under its base.'
    if volume.bottom < -TOUCHING:
        yield f"{model.id} is below the table."
    edges = ((1, 0, scene.board.width), (0, 1, scene.board.depth), (-1, 0, 0), (0, -1, 0))
    if any(support(volume, (x, y, 0.0)) > edge + TOUCHING for x, y, edge in edges):
        yield f"{model.id} is not wholly on the board."


def _overlap(one: Volume, other: Volume) -> bool:
    reach = outer_radius(one) + outer_radius(other)
    if abs(one.x - other.x) > reach or abs(one.y - other.y) > reach:
        return False
    one, other = inset(one, TOUCHING / 2), inset(other, TOUCHING / 2)
    return one.bottom < other.top and other.bottom < one.top and flat_gap(one, other) == 0


def _mesh_doubts(sighting: Sighting) -> Iterator[str]:
    """A repaired mesh may hide what the file's would not, and an unrepaired hole may let a line through."""
    terrain = sighting.scene.terrain
    for index, piece in enumerate(terrain):
        if not isinstance(piece.shape, Mesh):
            continue
        if piece.id in sighting.blocked_by and (closed := what_was_closed(piece)):
            yield f"{piece.id} was repaired on loading: {closed}."
        holes = piece.shape.solid.repairs.open_holes
        if holes and sighting.line and meets_box(sweep_along(*sighting.line, ZERO), terrain.obstacles.pieces[index]):
            yield f"The line passes close to {piece.id}, whose mesh has {counted(holes, 'hole')} too big to fill."


def what_was_closed(piece: Piece) -> str:
    """The repairs made to a piece's mesh, in words. Empty if there were none."""
    repairs = piece.placed.solid.repairs
    done = (
        (repairs.welded_vertices, f"welded {counted(repairs.welded_vertices, 'loose corner')}"),
        (repairs.filled_holes, f"filled {counted(repairs.filled_holes, 'pinhole')}"),
        (repairs.foot_gap, f'closed a gap of {repairs.foot_gap:.3f}" under its foot'),
    )
    return ", ".join(words for amount, words in done if amount)
