"""Adds pieces to the user's own kit, and takes them out again."""

import re
from contextlib import ExitStack
from dataclasses import replace

from ..scene import Piece, SceneError
from ..scene import parsers as read
from ..scene.names import comparable, pick
from ..scene.shape_scaling import centred
from ..scene.shapes import Mesh
from .attachments import copied, make_folder
from .format.shape_and_style import design_table, style_table
from .kit import OWN_GROUP, KitPiece, bundled_piece, kit_piece, own_files, own_kit_folder
from .paths import os_errors
from .safe_writing import write_whole
from .toml_editing import table_text


def add_to_kit(piece: Piece, title: str, replacing: str | None = None) -> KitPiece:
    """Keeps a copy of the piece, and of its mesh if it has one, under a name made from `title`.

    `replacing` names a stand-in, or one of the user's own pieces, that it takes the place of.
    """
    title, folder = read.name(title), own_kit_folder()
    name = _new_name(title) if replacing is None else _replaceable(replacing)
    stand_in, shape = bundled_piece(name), centred(piece.shape)[0]
    with ExitStack() as undo:
        if isinstance(shape, Mesh):
            shape = replace(shape, file=copied(shape.file, folder, undo))
        make_folder(folder, undo)
        heading = {"title": title, "group": stand_in.group if stand_in else OWN_GROUP}
        text = table_text(heading | design_table(shape, folder) | style_table(piece))
        write_whole(own_files().get(name, folder / f"{name}.toml"), text.encode())
        undo.pop_all()
    return kit_piece(name)


def remove_from_kit(name: str) -> None:
    """Deletes one of the user's pieces. A stand-in that it replaced comes back. Its mesh stays, for saved scenes."""
    files = own_files()
    file = files[pick(name, files, "piece of your own")]
    with os_errors(f"cannot remove {file}"):
        file.unlink()


def _new_name(title: str) -> str:
    name = comparable(re.sub(r"\W+", " ", title))[:60].strip("-")
    if not name:
        raise SceneError(f"{title!r} has no letters or digits to make a name from")
    if bundled_piece(name) or name in own_files():
        raise SceneError(f"the kit already has a piece called {name!r}. Choose another title")
    return name


def _replaceable(name: str) -> str:
    found = kit_piece(name)
    if not (found.is_stand_in or found.is_own):
        raise SceneError(f"{found.name!r} keeps its size for ever. Only stand-ins and your own pieces can be replaced")
    return comparable(found.name)
