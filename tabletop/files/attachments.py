"""The meshes and picture that a scene uses, and copying them to where a saved scene can find them."""

import filecmp
import itertools
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Self, TypeVar

from ..scene.board import Picture
from ..scene.game import Change
from ..scene.model import Miniature
from ..scene.scene import Scene
from ..scene.shapes import Mesh
from ..scene.terrain import Piece, Terrain
from .meshes.side_files import side_files
from .meshes.soup import LARGEST_FILE
from .paths import is_scratch, os_errors, read_bytes
from .safe_writing import write_whole

Attached = TypeVar("Attached", Mesh, Miniature, Picture)


def files_of(scene: Scene) -> list[Path]:
    """The meshes and picture that the scene names, without side files. It counts pieces that undo can bring back."""
    removed = (change.removed for action in scene.log for change in action.changes)
    pieces = (*scene.terrain, *(each for each in removed if isinstance(each, Piece)))
    users: list[object] = [*(piece.shape for piece in pieces), *(each.miniature for each in scene.everyone)]
    users.append(scene.board.picture)
    return list(dict.fromkeys(user.file for user in users if isinstance(user, Mesh | Miniature | Picture)))


def relocated(scene: Scene, places: Mapping[Path, Path]) -> Scene:
    def moved(user: Attached) -> Attached:
        return replace(user, file=places.get(user.file, user.file))

    def moved_piece(piece: Piece) -> Piece:
        return replace(piece, shape=moved(piece.shape)) if isinstance(piece.shape, Mesh) else piece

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


class Copier:
    """Copies files into a folder, never over a different file. If its block fails, it removes what it made."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._made: list[Path] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        for path in reversed(self._made if failure else []):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()

    def copy(self, file: Path) -> Path:
        """Copies the file and its side files, and returns where the copy is."""
        with os_errors(f"cannot copy {file.name} to {self._folder}"):
            places = next(each for each in possible_places(file, self._folder) if all(map(_fits, each, each.values())))
        for source, target in places.items():
            if not target.exists():
                self.make(target.parent)
                write_whole(target, read_bytes(source, LARGEST_FILE))
                self._made.append(target)
        return places[file]

    def make(self, folder: Path) -> None:
        with os_errors(f"cannot make {folder}"):
            for missing in [each for each in (*reversed(folder.parents), folder) if not each.is_dir()]:
                missing.mkdir()
                self._made.append(missing)


def _fits(source: Path, target: Path) -> bool:
    if os.path.lexists(target):
        return target.is_file() and filecmp.cmp(source, target, shallow=False)
    return not any(folder.is_file() for folder in target.parents)


@contextmanager
def kept_in(folder: Path, scene: Scene) -> Iterator[Scene]:
    """The scene, with the files that came out of a bundle or a map copied to the folder so that they last."""
    passing = [file for file in files_of(scene) if is_scratch(file)] if folder.is_dir() else []
    with Copier(folder) as copier:
        yield relocated(scene, {file: copier.copy(file) for file in passing}) if passing else scene
