"""Asks what the sheet to print should show, and saves it."""

from functools import partial
from pathlib import Path

from ...scene.editing.plans import laid_out
from .. import files
from ..dialogs.dialog import Dialog
from ..dialogs.file_picker import FilePicker
from ..dialogs.progress import wait_for
from ..gui import forms, widgets
from ..state import Desk

_PAPERS = {"a4": "A4", "letter": "Letter"}


class SheetToPrint(Dialog):
    title = "A sheet to print"
    _paper, _plan = "a4", ""

    def fill(self, desk: Desk) -> None:
        widgets.text("The table from above, with each model's and piece's distances from its two nearest edges.")
        plans = {"": "As they stand", **{plan.name: plan.name for plan in desk.scene.plans}}
        self._plan = forms.choice_row("Models", plans, self._plan)
        self._paper = forms.choice_row("Paper", _PAPERS, self._paper)
        if self.answer(desk, "Save as PDF…"):
            name = f"{files.file_stem(desk)}.pdf"
            FilePicker(desk, "Save the sheet", (".pdf",), partial(self._save, desk), name).open(desk)

    def _save(self, desk: Desk, path: Path) -> None:
        scene = desk.document.settled

        def write() -> None:
            from ...explain.sheet import write_sheet  # its library is slow to load

            write_sheet(laid_out(scene, self._plan) if self._plan else scene, path, self._paper)

        wait_for(desk, self.title, write, lambda _: desk.say(f"Saved {path}"))
