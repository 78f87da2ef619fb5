"""Chooses a file to open or a name to save under, with no help from the desktop."""

import os
from collections.abc import Callable
from pathlib import Path

from imgui_bundle import imgui, imgui_ctx

from ...explain.palette import CAUTION, MUTED
from ...files.safe_writing import refuse_bundled
from ...render.colours import WHITE
from ...scene import SceneError
from ...scene.names import plain
from ..gui import forms, widgets
from ..state import AppState
from .dialog import Dialog, QuestionDialog

_FOLDER, _FILE, _UP, _HOME = "\uf07b", "\uf15b", "\uf062", "\uf015"
_MOST_LISTED, _LONGEST_STEM = 2000, 50


class FilePicker(Dialog):
    """Asks for a file to open or, given a `name` to suggest, to save. A name with no suffix gets the first."""

    width = 620
    _last_folder: Path | None = None

    def __init__(
        self,
        app: AppState,
        title: str,
        suffixes: tuple[str, ...],
        then: Callable[[Path], None],
        name: str | None = None,
    ) -> None:
        self.title, self._suffixes, self._then = title, suffixes, then
        self._is_saving, self._name = name is not None, name or ""
        self._enter(app.document.path.parent if app.document.path else self._last_folder or Path.cwd())

    def fill(self, app: AppState) -> None:
        self._places()
        was_chosen = self._listing()
        self._focus.give()
        self._name = widgets.field("name", self._name, "A name, or a whole path")
        widgets.note("  ".join(self._suffixes))
        if (self.answer(app, "Save" if self._is_saving else "Open") or was_chosen) and self._name.strip():
            self._accept(app, self._folder / os.path.expanduser(self._name.strip().strip('"')))  # noqa: PTH111

    def _enter(self, folder: Path) -> None:
        self._folder, self._focus, self.problem = folder.resolve(), forms.Focus(), ""
        try:
            found = [(not each.is_dir(), each.name) for each in os.scandir(folder) if not each.name.startswith(".")]
        except OSError as error:
            found, self.problem = [], f"{folder} cannot be read: {error.strerror}"
        wanted = (each for each in found if not each[0] or each[1].lower().endswith(self._suffixes))
        self._entries = sorted(wanted, key=lambda each: (each[0], each[1].casefold()))[:_MOST_LISTED]

    def _places(self) -> None:
        for icon, folder, tip in ((_UP, self._folder.parent, "The folder above"), (_HOME, Path.home(), "Home")):
            if widgets.button(icon, tip=tip):
                self._enter(folder)
            imgui.same_line()
        imgui.align_text_to_frame_padding()
        widgets.text(_printable(str(self._folder)), MUTED)

    def _listing(self) -> bool:
        """Lists the folder, and returns whether a file was double-clicked."""
        was_chosen = False
        with imgui_ctx.begin_child("files", imgui.ImVec2(0, 280), imgui.ChildFlags_.borders):
            for is_file, name in self._entries:
                icon = (2, _FILE, MUTED) if is_file else (2, _FOLDER, CAUTION)
                if widgets.row(_printable(name), name == self._name, icon, (26, _printable(name), WHITE)):
                    if is_file:
                        self._name = _printable(name)
                    else:
                        self._enter(self._folder / name)
                was_chosen |= name == self._name and imgui.is_item_hovered() and imgui.is_mouse_double_clicked(0)
        return was_chosen

    def _accept(self, app: AppState, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on long names
            self._name = ""
            self._enter(path)
            return
        if self._is_saving and not path.name.lower().endswith(self._suffixes):
            path = path.with_name(path.name + self._suffixes[0])
        exists = os.path.isfile(path)  # noqa: PTH113
        if not exists and not self._is_saving:
            raise SceneError(f"There is no file called {path.name} in {path.parent}")
        self.problem, self._focus = "", forms.Focus()
        if self._is_saving:
            refuse_bundled(path)
        if self._is_saving and exists:
            replace = {"Replace": lambda: self._finish(app, path)}
            QuestionDialog("Replace it?", f"{path.name} is already there.", replace).open(app)
        else:
            self._finish(app, path)

    def _finish(self, app: AppState, path: Path) -> None:
        with self.explaining(app):
            self.close(app)
            self._then(path)
            FilePicker._last_folder = path.parent


def stem_from(name: str) -> str:
    """A file's name, with no suffix, for a thing of that name. It may be empty."""
    return plain("".join(letter if letter.isalnum() else " " for letter in name[:_LONGEST_STEM]))


def _printable(name: str) -> str:
    """A file's name, with a question mark for whatever in it is not valid text."""
    return name.encode(errors="replace").decode()
