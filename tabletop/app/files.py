"""Opening, saving and closing, without losing anything."""

import time
from collections.abc import Callable
from pathlib import Path

from ..api import load, save
from ..explain.pictures import ruling_poster
from ..render.png import write_png
from ..scene.errors import SceneError
from ..scene.kit import own_kit_folder
from ..scene.names import plain
from ..scene.scene import Scene
from .composing import view_of
from .desk import Desk
from .dialogs.dialog import Question
from .dialogs.file_picker import FilePicker
from .dialogs.maps import MapPicker
from .dialogs.waiting import Waiting
from .playing.tool import carry_on
from .preparing import prepared

SCENE_SUFFIXES = (".toml", ".tabletop")
_PICTURE_SCALE = 1.5


def once_saved(desk: Desk, then: Callable[[], None]) -> None:
    """Goes on at once if nothing would be lost, and otherwise asks first."""
    if desk.document.is_modified:
        answers = {"Save": lambda: save_table(desk, then), "Don't save": then}
        desk.dialog = Question("Save first?", f"{desk.document.title} has changes that are not saved.", answers)
    else:
        then()


def open_table(desk: Desk, path: Path) -> None:
    def lay_out(scene: Scene) -> None:
        desk.lay_out(scene)
        carry_on(desk)

    def wait_for_it() -> None:
        desk.dialog = Waiting(desk, f"Opening {path.name}", lambda: prepared(load(path)), lay_out)

    once_saved(desk, wait_for_it)


def choose_table(desk: Desk) -> None:
    desk.dialog = FilePicker(desk, "Open a table", SCENE_SUFFIXES, lambda path: open_table(desk, path))


def choose_map(desk: Desk) -> None:
    desk.dialog = MapPicker(lambda path: open_table(desk, path))


def start_afresh(desk: Desk, scene: Scene, then: Callable[[Desk], None]) -> None:
    """Lays out a table that has no file yet."""

    def lay_out() -> None:
        desk.lay_out(scene, is_saved=False)
        then(desk)

    once_saved(desk, lay_out)


def save_table(desk: Desk, then: Callable[[], None] = lambda: None) -> None:
    if desk.document.path:
        _save_to(desk, desk.document.path, then)
    else:
        save_table_as(desk, then)


def save_table_as(desk: Desk, then: Callable[[], None] = lambda: None) -> None:
    name = desk.document.path.name if desk.document.path else f"{file_stem(desk)}.toml"
    desk.dialog = FilePicker(desk, "Save the table", SCENE_SUFFIXES, lambda path: _save_to(desk, path, then), name)


def _save_to(desk: Desk, path: Path, then: Callable[[], None]) -> None:
    desk.document.save(path)
    desk.say(f"Saved {path}")
    then()


def share_table(desk: Desk) -> None:
    def write(path: Path) -> None:
        save(desk.document.settled, path)
        desk.say(f"Saved {path}, with its meshes and picture inside.")

    desk.dialog = FilePicker(desk, "Share as one file", SCENE_SUFFIXES[1:], write, f"{file_stem(desk)}.tabletop")


def save_picture(desk: Desk) -> None:
    """Of the ruling if there is one, and otherwise of the view."""

    def write(path: Path) -> None:
        rulings, picture = desk.answers.rulings, desk.stage.renderer.picture
        if rulings and rulings.on_target:
            write_png(ruling_poster(rulings.scene, rulings.on_target).image(picture), path)
        else:
            width, height = (round(side * _PICTURE_SCALE) for side in desk.viewpoint.size)
            write_png(picture(view_of(desk), (width, height), _PICTURE_SCALE), path)
        desk.say(f"Saved {path}")

    desk.dialog = FilePicker(desk, "Save a picture", (".png",), write, f"{file_stem(desk)}.png")


def file_stem(desk: Desk) -> str:
    own_name = "".join(letter if letter.isalnum() else " " for letter in desk.scene.name)
    return desk.document.path.stem if desk.document.path else plain(own_name) or "table"


def close(desk: Desk) -> None:
    def go_on() -> None:
        once_saved(desk, lambda: setattr(desk, "is_closing", True))

    if desk.dialog:
        desk.dialog.before_closing(desk, go_on)
    else:
        go_on()


def rescue(desk: Desk) -> str:
    """Saves a copy of the table after something has gone wrong, and says where."""
    path = own_kit_folder().with_name("rescued") / f"{file_stem(desk)}-{time.strftime('%Y%m%d-%H%M%S')}.toml"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save(desk.document.settled, path)
    except (OSError, SceneError) as error:
        return f"A spare copy of the table could not be saved: {error}"
    return f"A spare copy of the table is in {path}"
