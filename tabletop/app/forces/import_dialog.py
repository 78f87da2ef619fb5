"""Imports a list builder's roster, and shows what was matched and what was not."""

from functools import partial
from pathlib import Path

from imgui_bundle import imgui, imgui_ctx

from ...files.builders.any_builder import SUFFIXES, import_roster
from ...files.builders.matching import ImportedRoster
from ...games import schemas
from ..dialogs.dialog import Dialog
from ..dialogs.file_picker import FilePicker
from ..dialogs.progress import wait_for
from ..gui import widgets
from ..state import AppState
from .editor import RosterEditor
from .muster_dialog import total_text
from .open_roster import OpenRoster

_TALLEST, _AROUND_REPORT = 380, 220


def choose_builders_roster(app: AppState) -> None:
    FilePicker(app, "Import a force", SUFFIXES, partial(import_force, app)).open(app)


def import_force(app: AppState, path: Path) -> None:
    wait_for(app, f"Reading {path.name}", partial(import_roster, path, schemas()), lambda it: _Report(it).open(app))


class _Report(Dialog):
    width = 680

    def __init__(self, imported: ImportedRoster) -> None:
        self.title, self._imported = f"Import {imported.roster.name}", imported

    def fill(self, app: AppState) -> None:
        roster, height = self._imported.roster, min(_TALLEST, max(app.viewpoint.size[1] - _AROUND_REPORT, 120))
        widgets.text(f"{roster.schema.title} · {total_text(roster)}")
        with imgui_ctx.begin_child("report", imgui.ImVec2(0, height)):
            if self._imported.unmatched:
                widgets.section("Not matched")
            for sentence in self._imported.unmatched:
                widgets.caution(sentence)
            widgets.section("Read")
            for sentence in self._imported.matched:
                widgets.text(sentence, size=15)
        if self.answer(app, "Open it in the builder"):
            self.close(app)
            RosterEditor(OpenRoster(roster)).open(app)
