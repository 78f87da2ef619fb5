"""The knobs on a chosen thing that turn and resize it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...files.editing.keys import with_keys
from ...geometry import Vec
from ...render.camera import as_vec
from ...render.marks import Icon
from ...scene import Piece, Scene, Thing, Zone
from ...scene.editing.piece_sizes import resized
from ...scene.editing.piece_snapping import on_grid
from ...scene.editing.things import put
from ...scene.editing.transforms import about_its_middle, turned
from ...scene.parsers import SMALLEST
from ...scene.shapes import EVERY_HEIGHT, Box, Mesh, size_of
from ..gui.forms import TURN
from ..pointer import Pointer
from .state import EditorState

_CLEAR, _LEAST = 0.9, 0.1
_SIDES = "width", "depth", "height"


class Handle(NamedTuple):
    at: Vec
    icon: Icon
    action: str  # "turning"
    dragged: Callable[[EditorState, Pointer], Scene]


def handles_of(thing: Thing) -> Iterator[Handle]:
    if isinstance(thing, Zone):
        yield from (_corner(thing, index) for index in range(len(thing.outline)))
    elif isinstance(thing, Piece):
        piece = about_its_middle(thing)
        yield _turner(piece)
        width, depth, height = size_of(piece.shape)
        # A mesh is sized by its height, and in proportion, so one that is flat any way has only its figures.
        if min(width, depth, height) >= SMALLEST:
            yield from (_widener(piece, axis) for axis in (0, 1))
            if height < EVERY_HEIGHT:
                yield _raiser(piece)


def _resized_quickly(scene: Scene, piece: Piece, side: int, length: float) -> Scene:
    """The scene with one side of the piece resized. A box stands in for a mesh, which is slow to rebuild."""
    if not isinstance(piece.shape, Mesh):
        return resized(scene, piece.id, **{_SIDES[side]: length})
    size = size_of(piece.shape)
    return put(scene, replace(piece, shape=Box(*(each * length / size[side] for each in size))))


def _on_piece(piece: Piece, point: Vec) -> Vec:
    return as_vec(piece.placed.to_table(np.array(point)))


def _in_piece(piece: Piece, pointer: Pointer) -> Vec:
    """Where it points on the piece's own floor, in the piece's coordinates."""
    place = pointer.at_height(piece.at[2]) or piece.at
    x, y, z, _ = np.linalg.solve(piece.placed.matrix, (*place, 1.0)).tolist()
    return x, y, z


def _length(editor: EditorState, pointer: Pointer, length: float) -> float:
    snaps = editor.snaps(pointer) and editor.grid
    return max(on_grid((length, 0.0), editor.grid)[0] if snaps else round(length, 2), _LEAST)


def _turner(piece: Piece) -> Handle:
    width, depth, _ = size_of(piece.shape)
    x, y = -width / 2 - _CLEAR, -depth / 2 - _CLEAR

    def dragged(editor: EditorState, pointer: Pointer) -> Scene:
        to_x, to_y, _ = _in_piece(piece, pointer)
        turn = piece.turn + math.degrees(math.atan2(to_y, to_x) - math.atan2(y, x))
        step = TURN if editor.snaps(pointer) else 0.5
        return turned(editor.scene, piece.id, step * round(turn / step) - piece.turn)

    return Handle(_on_piece(piece, (x, y, 0.0)), Icon.TURN, "turning", dragged)


def _widener(piece: Piece, axis: int) -> Handle:
    """The handle for the width (axis 0, on the right) or the depth (in front). The piece grows both ways."""
    outwards = (1, -1)[axis]
    reach = outwards * (size_of(piece.shape)[axis] / 2 + _CLEAR)

    def dragged(editor: EditorState, pointer: Pointer) -> Scene:
        length = 2 * (outwards * _in_piece(piece, pointer)[axis] - _CLEAR)
        return _resized_quickly(editor.scene, piece, axis, _length(editor, pointer, length))

    at = _on_piece(piece, (0.0, reach, 0.0) if axis else (reach, 0.0, 0.0))
    return Handle(at, Icon.RESIZE, "resizing", dragged)


def _raiser(piece: Piece) -> Handle:
    def dragged(editor: EditorState, pointer: Pointer) -> Scene:
        (x, y, z), (dx, dy, dz) = pointer.view.camera.eye, pointer.direction
        # The height of the pointer's ray where it passes nearest the piece's upright axis.
        along = ((piece.at[0] - x) * dx + (piece.at[1] - y) * dy) / max(dx * dx + dy * dy, 1e-9)
        return _resized_quickly(editor.scene, piece, 2, _length(editor, pointer, z + along * dz - piece.at[2] - _CLEAR))

    return Handle((*piece.at[:2], piece.top + _CLEAR), Icon.RAISE, "raising", dragged)


def _corner(zone: Zone, index: int) -> Handle:
    def dragged(editor: EditorState, pointer: Pointer) -> Scene:
        x, y, *_ = pointer.at_height(0.0) or zone.outline[index]
        corner = editor.snapped_point((round(x, 3), round(y, 3)), pointer)
        outline = *zone.outline[:index], corner, *zone.outline[index + 1 :]
        return with_keys(editor.scene, zone.id, editor.schema, outline=outline)

    return Handle((*zone.outline[index], 0.0), Icon.MOVE, "reshaping", dragged)
