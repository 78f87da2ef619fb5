"""Opening, saving and closing, without losing anything."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..api import load, save
from ..explain.pictures import ruling_poster
from ..files.kit import own_kit_folder
from ..files.png import write_png
from ..scene.errors import SceneError
from ..scene.scene import Scene
from .current_view import view_of
from .dialogs.dialog import ask_to_save
from .dialogs.file_picker import FilePicker, stem_from
from .dialogs.map_picker import MapPicker
from .dialogs.progress import wait_for
from .game.tool import carry_on
from .precompute import prepared
from .state import Desk

SCENE_SUFFIXES = (".toml", ".tabletop")
_PICTURE_SCALE = 1.5


def once_saved(desk: Desk, then: Callable[[], None]) -> None:
    """Goes on at once if nothing would be lost, and otherwise asks first."""
    if desk.document.is_modified:
        ask_to_save(desk, desk.document.title, lambda: save_table(desk, then), then)
    else:
        then()


def open_table(desk: Desk, path: Path) -> None:
    def lay_out(scene: Scene) -> None:
        desk.lay_out(scene)
        carry_on(desk)

    once_saved(desk, lambda: wait_for(desk, f"Opening {path.name}", lambda: prepared(load(path)), lay_out))


def choose_table(desk: Desk) -> None:
    FilePicker(desk, "Open a table", SCENE_SUFFIXES, lambda path: open_table(desk, path)).open(desk)


def choose_map(desk: Desk) -> None:
    MapPicker(lambda path: open_table(desk, path)).open(desk)


def start_afresh(desk: Desk, scene: Scene, then: Callable[[Desk], None]) -> None:
    """Lays out a table that has no file yet. The dialog that made it stays until then, in case that is called off."""

    def lay_out() -> None:
        desk.dialog = None
        desk.lay_out(scene, is_saved=False)
        then(desk)

    once_saved(desk, lay_out)


def save_table(desk: Desk, then: Callable[[], None] = lambda: None) -> None:
    """If its own file cannot be written, it says why and asks for another."""
    if desk.document.path is None:
        save_table_as(desk, then)
        return
    try:
        _save_to(desk, desk.document.path)
    except SceneError as error:
        save_table_as(desk, then, problem=str(error))
    else:
        then()


def save_table_as(desk: Desk, then: Callable[[], None] = lambda: None, problem: str = "") -> None:
    def write(path: Path) -> None:
        _save_to(desk, path)
        then()

    name = desk.document.path.name if desk.document.path else f"{file_stem(desk)}.toml"
    picker = FilePicker(desk, "Save the table", SCENE_SUFFIXES, write, name)
    picker.problem = problem or picker.problem
    picker.open(desk)


def _save_to(desk: Desk, path: Path) -> None:
    desk.document.save(path)
    desk.say(f"Saved {path}")


def share_table(desk: Desk) -> None:
    def write(path: Path) -> None:
        save(desk.document.kept, path)
        desk.say(f"Saved {path}, with its meshes and picture inside.")

    FilePicker(desk, "Share as one file", SCENE_SUFFIXES[1:], write, f"{file_stem(desk)}.tabletop").open(desk)


def save_picture(desk: Desk) -> None:
    """Of the ruling if there is one, and otherwise of the view."""

    def write(path: Path) -> None:
        rulings, picture = desk.answers.rulings, desk.stage.renderer.picture
        if rulings and rulings.on_target:
            write_png(ruling_poster(rulings.scene, rulings.on_target).image(picture), path)
        else:
            width, height = (round(side * _PICTURE_SCALE) for side in desk.viewpoint.size)
            view = view_of(desk)
            centred = replace(view, camera=replace(view.camera, shift=0.0))  # a picture has no panels to keep clear of
            write_png(picture(centred, (width, height), _PICTURE_SCALE), path)
        desk.say(f"Saved {path}")

    FilePicker(desk, "Save a picture", (".png",), write, f"{file_stem(desk)}.png").open(desk)


def file_stem(desk: Desk) -> str:
    return desk.document.path.stem if desk.document.path else stem_from(desk.scene.name) or "table"


def close(desk: Desk) -> None:
    def go_on() -> None:
        once_saved(desk, lambda: setattr(desk, "is_closing", True))

    if desk.dialog:
        desk.dialog.before_closing(desk, go_on)
    else:
        go_on()


def rescue(desk: Desk) -> str:
    """Saves a copy of the table, and of any work in a dialog, after something has gone wrong. Says where."""
    folder, stem = own_kit_folder().with_name("rescued"), f"{file_stem(desk)}-{time.strftime('%Y%m%d-%H%M%S')}"
    table, other = folder / f"{stem}.toml", folder / f"{stem}-dialog.toml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        save(desk.document.kept, table)
        besides = f", and what you were editing is in {other}" if desk.dialog and desk.dialog.rescue(other) else ""
    except Exception as error:  # the fault may be in saving itself, and the window must still stay open
        return f"A spare copy could not be saved: {error}"
    return f"A spare copy of the table is in {table}{besides}"
