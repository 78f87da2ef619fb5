"""Any mesh, map or picture, as a scene of its own or added to one."""

import itertools
import math
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from ...geometry import Point
from ...progress import report
from ...scene import Piece, Scene, SceneError, Schema, reading
from ...scene import parsers as read
from ...scene.board import Board, Picture
from ...scene.editing.things import added_ids, fresh_id, put
from ...scene.editing.transforms import about_its_middle
from ...scene.names import plain
from ...scene.parsers import as_read
from ...scene.picture import over_picture
from ...scene.positions import GivenPlace, position
from ...scene.shapes import Mesh, Wall, size_of
from .. import pictures as pictures
from ..editing.keys import new_table, with_board, with_keys
from ..format.board import WIDEST_BOARD
from ..format.terrain import UnbuiltPiece, build_all, read_draft, read_piece
from ..meshes import formats
from ..meshes.loader import survey
from ..paths import absolute
from . import vtt
from .mesh_guess import MeshChoices, guess_mesh, mesh_keys, mesh_report

FileKind = Literal["mesh", "map", "picture"]
File = str | os.PathLike[str]

SUFFIXES: dict[FileKind, tuple[str, ...]] = {
    "mesh": formats.SUFFIXES,
    "map": vtt.SUFFIXES,
    "picture": pictures.SUFFIXES,
}
MAP_WALL_HEIGHT, MAP_WALL_THICKNESS = 3.0, 0.1
_MARGIN = 2.0


@dataclass(frozen=True)
class Imported:
    scene: Scene
    ids: tuple[str, ...]  # what was added
    notes: tuple[str, ...]  # sentences for the user: sizes, guesses, repairs and holes


def kind_of(file: File) -> FileKind | None:
    return next((kind for kind, suffixes in SUFFIXES.items() if Path(file).suffix.lower() in suffixes), None)


def import_scene(file: File, schema: Schema, choices: MeshChoices | None = None) -> Imported:
    """A new scene from the file. A mesh goes in the middle of the game's usual board, and a map brings its own."""
    return import_into(new_table(schema, _title(absolute(file))), file, schema, None, choices, fits_board=True)


def import_into(
    scene: Scene,
    file: File,
    schema: Schema,
    at: GivenPlace | None = None,
    choices: MeshChoices | None = None,
    fits_board: bool = False,
) -> Imported:
    """Adds a mesh at `at` or in the middle, a map from the near left corner, or a picture under the table.

    A map enlarges the board if it must, and of `choices` takes only `height`. `fits_board` sizes the board to the file.
    """
    file, kind, choices = absolute(file), kind_of(file), choices or MeshChoices()
    if kind is None:
        known = ", ".join(suffix for suffixes in SUFFIXES.values() for suffix in suffixes)
        raise SceneError(f"{file.name} is not a kind of file that tabletop imports. Choose from: {known}")
    report(0.0, f"Reading {file.name}")
    if kind == "mesh":
        after, notes = _with_mesh(scene, file, schema, at, choices, fits_board)
    elif kind == "map":
        after, notes = _with_map(scene, file, schema, choices.height, fits_board)
    else:
        after, notes = pictures.with_picture(scene, file), [f"{file.name} covers the whole board."]
    report(1.0, f"Read {file.name}")
    return Imported(after, tuple(added_ids(scene, after)), tuple(notes))


def _title(file: Path) -> str:
    return read.name_from(file.name.partition(".")[0])


def _with_mesh(
    scene: Scene, file: Path, schema: Schema, at: GivenPlace | None, choices: MeshChoices, fits_board: bool
) -> tuple[Scene, list[str]]:
    (keys, guesses), is_a_table = mesh_keys(file, choices), survey(file).is_a_table
    piece = read_piece(as_read(keys), fresh_id(scene, plain(_title(file)) or "mesh"), file.parent)
    assert isinstance(piece.shape, Mesh)
    if fits_board and is_a_table:
        scene = with_board(scene, schema, size=[min(round(side, 3), WIDEST_BOARD) for side in size_of(piece.shape)[:2]])
    elif fits_board:
        needed = (min(math.ceil(side + 2 * _MARGIN), WIDEST_BOARD) for side in size_of(piece.shape))
        scene = with_board(scene, schema, size=list(map(max, schema.board, needed)))
    at = (scene.board.width / 2, scene.board.depth / 2) if at is None else at
    size, *repairs = mesh_report(piece.shape)
    return put(scene, replace(piece, at=position(at))), [size, *guesses, *repairs]


def _with_map(
    scene: Scene, file: Path, schema: Schema, height: float | str | None, fits_board: bool
) -> tuple[Scene, list[str]]:
    found = vtt.read_vtt(file)
    report(0.5, "Building walls")
    with reading(file.name):
        with reading("height"):
            height = MAP_WALL_HEIGHT if height is None else read.size(height)
        size = found.size if fits_board else tuple(map(max, found.size, (scene.board.width, scene.board.depth)))
        scene = put(with_board(scene, schema, size=size), *_map_pieces(scene, found, height))
    if found.picture:
        scene = over_picture(scene, _map_picture(found.picture, found.size, scene.board))
    picture = "a picture" if found.picture else "no picture"
    open_doors = sum(is_open for _, is_open in found.doors)
    return scene, [
        f'{file.name} is {found.size[0]:g}" x {found.size[1]:g}", at an inch a square, with {picture}.',
        f"Walls: {len(found.walls)}. Objects: {len(found.objects)}. Shut doors: {len(found.doors) - open_doors}. "
        f"Open doors and windows: {open_doors}.",
        f'The format has no heights, so all are {height:g}" tall.',
    ]


def _map_pieces(scene: Scene, found: vtt.VttMap, height: float) -> tuple[Piece, ...]:
    tables: dict[str, list[dict[str, Any]]] = {
        "wall": [{"wall": line, "look": "brick"} for line in found.walls],
        "object": [{"wall": line, "look": "rock"} for line in found.objects],
        "door": [{"wall": line, "look": "crate", "traits": ["door"], "open": is_open} for line, is_open in found.doors],
    }
    taken, drafts = {thing.id for thing in (*scene.things, *scene.tray)}, []
    for kind, of_kind in tables.items():
        ids = (id for number in itertools.count(1) if (id := f"{kind}-{number}") not in taken)
        for table, id in zip(of_kind, ids, strict=False):
            sized = as_read(table | {"height": height, "thickness": MAP_WALL_THICKNESS})
            piece, wall = read_draft(sized, id, Path())
            assert isinstance(wall, Wall)
            piece = about_its_middle(replace(piece, shape=wall))  # first, since a jagged wall is slow to build twice
            drafts.append(UnbuiltPiece(piece, piece.shape))
    return build_all(drafts)


def _map_picture(picture: Picture, size: Point, board: Board) -> Picture:
    """The picture with corners that keep it to the map's `size`. On a larger board they lie outside it."""
    if size == (board.width, board.depth):
        return picture
    width, height = picture.size
    right, top = round(width * board.width / size[0], 2), round(height * (1 - board.depth / size[1]), 2)
    return replace(picture, corners=((0, height), (right, height), (right, top), (0, top)))


def with_miniature(scene: Scene, id: str, file: File, schema: Schema, up: str | None = None) -> Scene:
    """Has the model drawn as this mesh, scaled to its own height. Rulings do not change."""
    path, model = absolute(file), scene.model(id)
    return with_keys(scene, model.id, schema, mesh=str(path), up=up or guess_mesh(path).up)
