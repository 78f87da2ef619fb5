"""The meshes and picture that a scene uses, and copying them to where a saved scene can find them."""

import filecmp
import itertools
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ..scene import Piece, Scene, Terrain
from ..scene.board import Picture
from ..scene.game import Change
from ..scene.model import Miniature
from ..scene.shapes import Mesh, MeshRecipe
from .meshes.side_files import side_files
from .meshes.soup import LARGEST_FILE
from .paths import os_errors, read_bytes
from .safe_writing import write_whole

Attached = TypeVar("Attached", Mesh, Miniature, Picture)


def files_of(scene: Scene) -> list[Path]:
    """The meshes and picture that the scene names, without side files. It counts pieces that undo can bring back."""
    removed = (change.removed for action in scene.log for change in action.changes)
    pieces = (*scene.terrain, *(each for each in removed if isinstance(each, Piece)))
    users = (*(piece.shape for piece in pieces), *(each.miniature for each in scene.everyone), scene.picture)
    return list(dict.fromkeys(user.file for user in users if isinstance(user, Mesh | Miniature | Picture)))


def lost_files_of(scene: Scene) -> list[Path]:
    """The meshes of pieces that were removed in the game, and that were not there when it was opened."""
    return [change.lost_file for action in scene.log for change in action.changes if change.lost_file]


def relocated(scene: Scene, places: Mapping[Path, Path]) -> Scene:
    def moved(user: Attached) -> Attached:
        return replace(user, file=places.get(user.file, user.file))

    def moved_piece(piece: Piece) -> Piece:
        return replace(piece, shape=moved(piece.shape)) if isinstance(piece.shape, MeshRecipe) else piece

    def moved_change(change: Change) -> Change:
        return replace(change, removed=moved_piece(change.removed)) if isinstance(change.removed, Piece) else change

    everyone = (replace(model, miniature=model.miniature and moved(model.miniature)) for model in scene.everyone)
    return replace(
        scene.with_everyone(everyone),
        terrain=Terrain(tuple(map(moved_piece, scene.terrain))),
        log=tuple(replace(action, changes=tuple(map(moved_change, action.changes))) for action in scene.log),
        board=replace(scene.board, picture=scene.board.picture and moved(scene.board.picture)),
    )


def possible_places(file: Path, folder: Path) -> Iterator[dict[Path, Path]]:
    """Endless ways to put a file and its side files in a folder. Side files keep their names, in a subfolder."""
    sides = side_files(file)
    for stem in itertools.chain([file.stem], (f"{file.stem}-{number}" for number in itertools.count(2))):
        if sides:
            yield {each: folder / stem / each.relative_to(file.parent) for each in (file, *sides)}
        else:
            yield {file: folder / (stem + file.suffix)}


def copied(file: Path, folder: Path, undo: ExitStack) -> Path:
    """Copies a file and its side files into the folder, never over a different file, and returns where the copy is.

    Closing `undo` removes all that this made.
    """
    with os_errors(f"cannot copy {file.name} to {folder}"):
        places = next(each for each in possible_places(file, folder) if all(map(_fits, each, each.values())))
    for source, target in places.items():
        if not target.exists():
            make_folder(target.parent, undo)
            write_whole(target, read_bytes(source, LARGEST_FILE))
            undo.callback(_remove, target)
    return places[file]


def make_folder(folder: Path, undo: ExitStack) -> None:
    with os_errors(f"cannot make {folder}"):
        for missing in [each for each in (*reversed(folder.parents), folder) if not each.is_dir()]:
            missing.mkdir()
            undo.callback(_remove, missing)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()


def _fits(source: Path, target: Path) -> bool:
    if os.path.lexists(target):
        return target.is_file() and filecmp.cmp(source, target, shallow=False)
    return not any(folder.is_file() for folder in target.parents)
