"""What can change a ruling from beside the line: all that is about the two models' cubes, and shrouds."""

from collections.abc import Iterator

from ...rules.places import cube_volume
from ...rules.sight import AnySighting
from ...rules.sight.slips import things_between
from .cubes import cube_of
from .shrouds import is_shroud


def near_the_cubes(sighting: AnySighting, accuracy: float) -> Iterator[str]:
    """The ids of all that a slip could put in the cube of either model, and of shrouds that it could put in the way."""
    layout, board = sighting.layout, sighting.scene.board
    for model in sighting.models:
        cube = cube_volume(board, cube_of(layout, model))
        yield from things_between(layout, cube, cube, accuracy)
    # A shroud fills whole cubes, so the least slip can move it by one.
    near = things_between(layout, layout.volume_of(sighting.viewer), sighting.looks_at, board.cube_side + accuracy)
    yield from (piece.id for piece in sighting.scene.terrain if piece.id in near and is_shroud(piece))
