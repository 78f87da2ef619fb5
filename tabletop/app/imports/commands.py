"""The ways in for a file: the menu, and dropping it on the window."""

from functools import partial
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from PIL import ImageGrab

from ...files.builders.any_builder import is_from_a_builder
from ...files.importers.any_file import SUFFIXES, kind_of
from ...files.paths import scratch_folder
from ...files.pictures import write_png
from ...files.rosters.roster_file import is_roster
from ...scene import SceneError
from .. import files
from ..command import Command, has_selected
from ..dialogs.file_picker import FilePicker
from ..dialogs.progress import wait_for
from ..editor.tool import start_tracing
from ..forces.import_dialog import import_force
from ..forces.muster_dialog import ROSTER_SUFFIXES, bring_roster
from ..state import AppState
from .mesh_dialog import open_import
from .mesh_import import LOOK
from .photo_dialog import choose_photo, open_photo


def take_file(app: AppState, path: Path) -> None:
    """Opens or imports a file of any kind. The importer refuses one of no known kind, with a list of them."""
    if path.suffix.lower() in ROSTER_SUFFIXES and is_roster(path):
        bring_roster(app, path)
    elif is_from_a_builder(path):
        import_force(app, path)
    elif path.suffix.lower() in files.SCENE_SUFFIXES:
        files.open_table(app, path)
    elif kind_of(path) == "picture":
        open_photo(app, path, start_tracing)
    else:
        open_import(app, path)


def _paste(app: AppState) -> None:
    try:
        pasted = ImageGrab.grabclipboard()
    except (NotImplementedError, OSError) as error:  # on Linux it needs xclip or wl-paste, and says so
        raise SceneError(f"cannot read the clipboard: {error}") from error
    if not pasted:
        raise SceneError("There is no picture on the clipboard. Copy a photo first.")
    if isinstance(pasted, list):
        take_file(app, Path(pasted[0]))
    else:
        file = scratch_folder() / "pasted.png"
        wait_for(app, "Pasting", lambda: write_png(pasted, file), lambda _: open_photo(app, file, start_tracing))


def _choose_import(app: AppState) -> None:
    suffixes = *SUFFIXES["mesh"], *SUFFIXES["map"]
    FilePicker(app, "Import a mesh or a map", suffixes, partial(take_file, app)).open(app)


def _choose_look(app: AppState) -> None:
    FilePicker(app, "Choose a miniature", SUFFIXES["mesh"], partial(open_import, app, use=LOOK)).open(app)


FROM_PHOTO = Command(
    "Table from a photo…",
    partial(choose_photo, then=start_tracing),
    icon=icons.ICON_FA_CAMERA,
    tip="Click the mat's corners, then trace walls, windows and bases on it in 3D. Or drop the photo on the window.",
)
PASTE = Command("Paste a photo", _paste, ("Ctrl+V",))
IMPORT = Command("Import a mesh or map…", _choose_import, ("Ctrl+I",), tip="Or drop the file on the window.")
MODEL_LOOK = Command("Draw it as a mesh…", _choose_look, tip="Rulings do not change.", is_enabled=has_selected)
