"""Asks what the sheet to print should show, and saves it."""

from functools import partial
from pathlib import Path

from ...explain.battle_plan import Order, battle_plan_view, orders_for
from ...files.pictures import write_png
from ...scene import Scene
from ...scene.editing.plans import laid_out
from ..dialogs.dialog import Dialog
from ..dialogs.progress import wait_for
from ..files import export
from ..gui import forms, widgets
from ..state import AppState

_PAPERS = {"a4": "A4", "letter": "Letter"}
_PDF, _PNG, _PICTURE = "Save as PDF…", "Save as PNG…", (1600, 1000)


class SheetDialog(Dialog):
    title = "A sheet to print"
    _paper, _plan, _team = "a4", "", ""

    def fill(self, app: AppState) -> None:
        widgets.text("The table from above, with each model's and piece's distances from its two nearest edges.")
        plans = {"": "As they stand", **{plan.name: plan.name for plan in app.scene.plans}}
        self._plan = forms.choice_row("Models", plans, self._plan)
        self._paper = forms.choice_row("Paper", _PAPERS, self._paper)
        sheets = {"": "The set-up sheet", **{team: f"A battle plan for {team}" for team in app.scene.teams}}
        self._team = forms.choice_row("Sheet", sheets, self._team)
        scene = laid_out(app.document.settled, self._plan) if self._plan else app.document.settled
        chosen = self.answer(app, _PDF, *[_PNG] * bool(self._team))
        if chosen == _PDF:
            export(app, "Save the sheet", ".pdf", partial(self._write, scene), self.title)
        elif chosen:
            wait_for(app, "Planning", partial(orders_for, scene, self._team), partial(_save_picture, app, scene))

    def _write(self, scene: Scene, path: Path) -> None:
        from ...explain.sheet import write_sheet  # its library is slow to load

        write_sheet(scene, path, self._paper, self._team or None)


def _save_picture(app: AppState, scene: Scene, orders: list[Order]) -> None:
    view = battle_plan_view(scene, orders, _PICTURE)
    export(
        app, "Save the plan", "-plan.png", lambda path: write_png(app.views.renderer.picture(view, _PICTURE, 1.2), path)
    )
