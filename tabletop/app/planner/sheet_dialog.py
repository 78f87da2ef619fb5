"""Asks what the sheet to print should show, and saves it."""

from functools import partial
from pathlib import Path

from ...scene.editing.plans import laid_out
from .. import files
from ..dialogs.dialog import Dialog
from ..dialogs.file_picker import FilePicker
from ..dialogs.progress import wait_for
from ..gui import forms, widgets
from ..state import AppState

_PAPERS = {"a4": "A4", "letter": "Letter"}


class SheetDialog(Dialog):
    title = "A sheet to print"
    _paper, _plan = "a4", ""

    def fill(self, app: AppState) -> None:
        widgets.text("The table from above, with each model's and piece's distances from its two nearest edges.")
        plans = {"": "As they stand", **{plan.name: plan.name for plan in app.scene.plans}}
        self._plan = forms.choice_row("Models", plans, self._plan)
        self._paper = forms.choice_row("Paper", _PAPERS, self._paper)
        if self.answer(app, "Save as PDF…"):
            name = f"{files.file_stem(app)}.pdf"
            FilePicker(app, "Save the sheet", (".pdf",), partial(self._save, app), name).open(app)

    def _save(self, app: AppState, path: Path) -> None:
        scene = app.document.settled

        def write() -> None:
            from ...explain.sheet import write_sheet  # its library is slow to load

            write_sheet(laid_out(scene, self._plan) if self._plan else scene, path, self._paper)

        wait_for(app, self.title, write, lambda _: app.say(f"Saved {path}"))
