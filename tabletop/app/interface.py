"""One frame of the window: read the input, lay out the panels, and bring the picture up to date."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from imgui_bundle import imgui

from ..files.versions import FileVersion
from ..render.renderer import Canvas
from ..scene import SceneError
from . import files
from .background import stop_unwanted_work
from .commands import ALL
from .current_view import view_of
from .dialogs.dialog import Message
from .forces.editor import RosterEditor
from .gui import widgets
from .gui.keys import was_pressed
from .outside_changes import FileWatcher
from .panels.bars import menu_bar, side_panel, status_line, tool_bar
from .state import AppState
from .table_input import TableInput
from .tools.move import MoveTool

_log = logging.getLogger(__name__)


class Interface:
    def __init__(self, app: AppState) -> None:
        self._app, self._input = app, TableInput()
        self.watcher = FileWatcher(self._watched_file, app.wake)
        self._view = view_of(app)
        self._canvas: Canvas | None = None
        self._faults: set[str] = set()  # of this frame
        self._faults_before: set[str] = set()

    def frame(self) -> Canvas | None:
        """Runs one frame, and returns the picture of the table, which goes under the panels."""
        app = self._app
        had_dialog = app.dialog is not None
        self._faults_before, self._faults = self._faults, set()
        app.covered = []
        with self.guarded():
            self._read_keys()
            self._input.read(app, self._view)
        for part in (AppState.update, menu_bar, tool_bar, side_panel, AppState.update):
            with self.guarded():
                part(app)
        with self.guarded():
            status_line(app, self._input.pointer)
            self._view = replace(view_of(app), covered=tuple(app.covered))
            self._canvas = app.views.show("table", self._view, app.viewpoint.size, not app.is_dragging)
        # A new dialog waits a frame, or the key that opened it would also answer it.
        if had_dialog and app.dialog:
            with self.guarded():
                app.dialog.show(app)
        with self.guarded():
            self._follow_file()
            app.dialog_autosaver.keep(app.dialog.draft() if app.dialog else None)
        stop_unwanted_work()
        return self._canvas

    def _watched_file(self) -> FileVersion | None:
        """The file of what is in front. Behind any other dialog, a change waits to be noticed."""
        dialog = self._app.dialog
        return dialog.file if isinstance(dialog, RosterEditor) else None if dialog else self._app.document.file

    def _follow_file(self) -> None:
        app = self._app
        if self._input.is_holding or not self.watcher.take_change():
            return
        if isinstance(app.dialog, RosterEditor):
            app.dialog.follow_file(app)
        else:
            files.follow_file(app)
        app.wake()

    def _read_keys(self) -> None:
        app = self._app
        is_menu_open = imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
        if is_menu_open and not app.dialog and was_pressed("Esc"):
            imgui.internal.close_popups_except_modals()
        if is_menu_open or app.dialog or self._input.is_holding:
            return
        is_typing = imgui.get_io().want_text_input
        taken: set[str] = set()  # a key runs only the first command that is ready for it
        for command in ALL:
            keys = {each for each in command.keys if (not is_typing or each == "Ctrl+S") and was_pressed(each)}
            if keys - taken and command.is_enabled(app):
                taken |= keys
                command.run(app)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Shows a SceneError from the block as a notice. Any other error is reported, and the table is rescued."""
        app = self._app
        try:
            with widgets.recovering():
                yield
        except SceneError as error:
            self._input.let_go(app)
            app.say(str(error), is_problem=True)
        except Exception as fault:
            self._input.let_go(app)
            app.select()
            app.use_tool(MoveTool)
            self._report_fault(fault)

    def _report_fault(self, fault: Exception) -> None:
        # One that comes back on every frame is reported once, so that the table can still be saved.
        is_new = repr(fault) not in self._faults | self._faults_before
        self._faults.add(repr(fault))
        if is_new:
            _log.exception("tabletop met a fault of its own")
            text = f"{type(fault).__name__}: {fault}\n\nYou can carry on. {files.rescue(self._app)}"
            self._app.dialog = Message("Something went wrong", text)
