"""Opening, saving and closing, without losing anything."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .. import bundled
from ..api import load, save
from ..explain.pictures import ruling_poster
from ..files.pictures import write_png
from ..scene import Scene, SceneError
from .current_view import view_of
from .dialogs.dialog import ask_to_save
from .dialogs.file_picker import FilePicker, stem_from
from .dialogs.map_picker import MapPicker
from .dialogs.progress import precomputed, wait_for
from .game.tool import resume_game
from .outside_changes import save_unless_changed
from .state import AppState

SCENE_SUFFIXES = (".toml", ".tabletop")
_PICTURE_SCALE = 1.5


def once_saved(app: AppState, then: Callable[[], None]) -> None:
    """Calls `then` at once if the table has no unsaved changes, and otherwise after asking."""
    if app.document.is_modified:
        ask_to_save(app, app.document.title, lambda: save_table(app, then), then)
    else:
        then()


def open_table(app: AppState, path: Path, then: Callable[[], None] = lambda: None) -> None:
    once_saved(app, lambda: _read_table(app, path, app.set_table, then))


def _read_table(app: AppState, path: Path, set_table: Callable[[Scene], None], then: Callable[[], None]) -> None:
    def finish(scene: Scene) -> None:
        set_table(scene)
        resume_game(app)
        then()

    wait_for(app, f"Opening {path.name}", lambda: precomputed(load(path)), finish)


def follow_file(app: AppState) -> None:
    """Shows what another program has written to the table's file, unless that would lose unsaved changes."""
    if path := app.document.path:
        if app.document.is_at_rest:
            _reload(app, path)
        else:
            app.say(f"Another program has changed {path.name}. Saving will ask what to keep.", is_problem=True)


def _reload(app: AppState, path: Path) -> None:
    _read_table(app, path, app.set_newer_table, lambda: app.say(f"Read {path.name} again, since it has changed."))


def choose_table(app: AppState) -> None:
    FilePicker(app, "Open a table", SCENE_SUFFIXES, lambda path: open_table(app, path)).open(app)


def choose_map(app: AppState) -> None:
    MapPicker(lambda path: open_table(app, path)).open(app)


def start_afresh(app: AppState, scene: Scene, then: Callable[[AppState], None]) -> None:
    """Opens a table that has no file yet. The dialog that made it stays until then, in case that is called off."""

    def set_table() -> None:
        app.dialog = None
        app.set_table(scene, is_saved=False)
        then(app)

    once_saved(app, set_table)


def save_table(app: AppState, then: Callable[[], None] = lambda: None) -> None:
    """Saves to the table's own file. If it has none, or that cannot be written, it asks for another."""

    def write(path: Path) -> None:
        try:
            _save_to(app, path)
        except SceneError as error:
            save_table_as(app, then, problem=str(error))
        else:
            then()

    if file := app.document.file:
        save_unless_changed(app, file, write, lambda: _reload(app, file.path))
    else:
        save_table_as(app, then)


def save_table_as(app: AppState, then: Callable[[], None] = lambda: None, problem: str = "") -> None:
    def write(path: Path) -> None:
        _save_to(app, path)
        then()

    name = app.document.path.name if app.document.path else f"{_file_stem(app)}.toml"
    picker = FilePicker(app, "Save the table", SCENE_SUFFIXES, write, name)
    picker.problem = problem or picker.problem
    picker.open(app)


def _save_to(app: AppState, path: Path) -> None:
    app.document.save(path)
    app.say(f"Saved {path}")


def export(
    app: AppState,
    title: str,
    ending: str,
    write: Callable[[Path], None],
    progress_title: str = "",
    suffixes: tuple[str, ...] = (),
) -> None:
    """Asks for a file, named after the table with that ending, and writes it, behind a progress bar if titled."""

    def finish(path: Path) -> None:
        if progress_title:
            wait_for(app, progress_title, lambda: write(path), lambda _: app.say(f"Saved {path}"))
        else:
            write(path)
            app.say(f"Saved {path}")

    name = _file_stem(app) + ending
    FilePicker(app, title, suffixes or (Path(name).suffix,), finish, name).open(app)


def share_table(app: AppState) -> None:
    def write(path: Path) -> None:
        save(app.document.kept, path)
        app.say(f"Saved {path}, with its meshes and picture inside.")

    FilePicker(app, "Share as one file", SCENE_SUFFIXES[1:], write, f"{_file_stem(app)}.tabletop").open(app)


def export_mesh(app: AppState) -> None:
    from ..explain.export import SUFFIXES, write_mesh  # trimesh's writers are slow to import

    scene = app.document.settled
    export(app, "Export as a mesh", ".glb", lambda path: write_mesh(scene, path), "Exporting the table", SUFFIXES)


def save_picture(app: AppState) -> None:
    """Saves a PNG of the ruling if there is one, and otherwise of the view."""

    def write(path: Path) -> None:
        rulings, picture = app.analysis.rulings, app.views.renderer.picture
        if rulings and rulings.on_target:
            write_png(ruling_poster(rulings.scene, rulings.on_target).image(picture), path)
        else:
            width, height = (round(side * _PICTURE_SCALE) for side in app.viewpoint.size)
            view = view_of(app)
            centred = replace(view, camera=replace(view.camera, shift=0.0))  # a picture has no panels to keep clear of
            write_png(picture(centred, (width, height), _PICTURE_SCALE), path)

    export(app, "Save a picture", ".png", write)


def _file_stem(app: AppState) -> str:
    return app.document.path.stem if app.document.path else stem_from(app.scene.name) or "table"


def close(app: AppState) -> None:
    def go_on() -> None:
        once_saved(app, lambda: setattr(app, "is_closing", True))

    if app.dialog:
        app.dialog.before_closing(app, go_on)
    else:
        go_on()


def rescue(app: AppState) -> str:
    """Saves a copy of the table, and of any work in a dialog, after something has gone wrong. Says where."""
    folder, stem = bundled.data_folder() / "rescued", f"{_file_stem(app)}-{time.strftime('%Y%m%d-%H%M%S')}"
    table, other = folder / f"{stem}.toml", folder / f"{stem}-dialog.toml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        save(app.document.kept, table)
        if draft := app.dialog and app.dialog.draft():
            draft.write_work(other)
    except Exception as error:  # the fault may be in saving itself, and the window must still stay open
        return f"A spare copy could not be saved: {error}"
    return f"A spare copy of the table is in {table}" + (f", and what you were editing is in {other}" if draft else "")
