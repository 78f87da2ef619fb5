"""Asks what the sheet to print should show, and saves it."""

from functools import partial
from pathlib import Path

from ...scene import Scene
from ...scene.editing.plans import laid_out
from ..dialogs.dialog import Dialog
from ..files import export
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
            export(app, "Save the sheet", ".pdf", partial(self._write, app.document.settled), self.title)

    def _write(self, scene: Scene, path: Path) -> None:
        from ...explain.sheet import write_sheet  # its library is slow to load

        write_sheet(laid_out(scene, self._plan) if self._plan else scene, path, self._paper)
