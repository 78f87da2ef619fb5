"""The dialog of a quick dispute: the readings on the left, and the rulings on the right."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from imgui_bundle import imgui, imgui_ctx

from ...api.sight import rule_both_ways
from ...explain.dispute_drawings import plan_view, side_view
from ...explain.pictures import dispute_view
from ...explain.verdict import cautions_of, is_firm
from ...files.drafts import DISPUTE, Draft, Note
from ...files.importers.dispute import SHOOTER, TARGET, Dispute, dispute_scene, is_as_read
from ...games import schemas
from ...rules.sight import Ruling
from ...scene import Scene, SceneError
from .. import files
from ..analysis import ACCURACY
from ..background import LiveResult
from ..dialogs.dialog import Dialog
from ..gui import widgets
from ..gui.still import Still
from ..gui.turntable import Turntable
from ..panels.ruling import reasons, verdict_heading
from ..state import AppState
from ..tools.move import MoveTool
from .form import DisputeForm

_FORM_WIDTH, _HEIGHT, _PICTURE_HEIGHT = 540, 520, 250
_SIDE = "From the side"
_DRAWINGS = {_SIDE: side_view, "From above": plan_view}


class DisputeRulings(NamedTuple):
    scene: Scene
    both_ways: tuple[Ruling, ...]


class QuickDispute(Dialog):
    title, width = "Quick dispute", 1200

    def __init__(self, app: AppState, readings: Dispute | None = None, corrects_the_table: bool = False) -> None:
        rules = readings.rules if readings and readings.rules in schemas() else app.scene.rules
        self._form = DisputeForm(replace(readings, rules=rules) if readings else Dispute(rules, ""))
        self._turntable, self._drawing, self._view = Turntable(-28.0, 30.0), Still(app.views.renderer.context), _SIDE
        self._corrects_the_table = corrects_the_table
        self._rulings: LiveResult[DisputeRulings] = LiveResult(app.wake)

    def fill(self, app: AppState) -> None:
        height, before = min(_HEIGHT, app.viewpoint.size[1] - 140), self._form.dispute
        with imgui_ctx.begin_child("readings", imgui.ImVec2(min(_FORM_WIDTH, 0.6 * imgui.get_window_width()), height)):
            self._form.fill(self._rulings.result and self._rulings.result.scene)
        dispute = self._form.dispute
        if dispute != before:
            self.problem = ""
        imgui.same_line(spacing=20)
        with imgui_ctx.begin_child("rulings", imgui.ImVec2(0, height)):
            self._outcome(app, dispute)
        if self.answer(app, "Put it on the table"):
            self._finish(app, dispute)

    def draft(self) -> Draft | None:
        readings = self._form.readings
        return None if readings == Dispute(readings.rules, "") else Draft(readings, Note(DISPUTE))

    def _outcome(self, app: AppState, dispute: Dispute | None) -> None:
        if dispute is None:
            widgets.heading("Start with the distance")
            widgets.text("Tab goes on to each obstacle: how far along the tape, how far to the side, and how tall.")
            widgets.text("The ruling appears here, both ways, as you type.")
            return
        is_ready = app.kernels.is_ready
        self._rulings.follow((dispute, is_ready), lambda: _rule_both_ways(dispute, is_ready))
        if judged := self._rulings.result:
            self._picture(app, judged.scene, judged.both_ways[0])
        if self._rulings.problem:
            widgets.caution(self._rulings.problem)
        elif not (judged and self._rulings.is_current):
            widgets.note("Working it out…")
        elif imgui.begin_table("both ways", 2):
            for ruling in judged.both_ways:
                imgui.table_next_column()
                _verdict(judged.scene, ruling)
            imgui.end_table()

    def _picture(self, app: AppState, scene: Scene, ruling: Ruling) -> None:
        self._view = widgets.switch("view", {each: each for each in (*_DRAWINGS, "In 3D")}, self._view)
        size, turntable = (round(imgui.get_content_region_avail().x), _PICTURE_HEIGHT), self._turntable
        if draw := _DRAWINGS.get(self._view):
            self._drawing.show((scene, draw), lambda: draw(scene, ruling, size), size)
        else:
            turntable.show(app.views, dispute_view(scene, ruling, size, turntable.yaw, turntable.pitch), size)

    def _finish(self, app: AppState, dispute: Dispute | None) -> None:
        if dispute is None:
            self._form.focus.is_wanted = True
            raise SceneError("Give the distance between the two bases first.")
        scene, table = dispute_scene(dispute, schemas()), app.document.settled
        if self._corrects_the_table:
            app.commit(
                "correcting the readings", replace(scene, name=table.name, notes=table.notes, source=table.source)
            )
            self.close(app)
            _show_ruling(app)
        else:
            files.start_afresh(app, scene, _show_ruling)


def correct_readings(app: AppState) -> None:
    dialog = QuickDispute(app, app.scene.dispute, corrects_the_table=True)
    if not is_as_read(app.document.settled, schemas()):
        dialog.problem = "The table has been edited since these readings. Putting them on it drops those edits."
    dialog.open(app)


def _show_ruling(app: AppState) -> None:
    app.use_tool(MoveTool)
    app.select(SHOOTER, TARGET)


def _rule_both_ways(dispute: Dispute, checks_close_calls: bool) -> Iterator[DisputeRulings]:
    scene = dispute_scene(dispute, schemas())
    for accuracy in (None, ACCURACY)[: 1 + checks_close_calls]:
        yield DisputeRulings(scene, rule_both_ways(scene, accuracy))


def _verdict(scene: Scene, ruling: Ruling) -> None:
    verdict_heading(scene, ruling, 16, 26)
    for caution in cautions_of(ruling):
        widgets.caution(caution)
    if is_firm(ruling):
        widgets.note('Not a close call: a slip of 1/8" would change none of this.')
    elif ruling.close_call is None:
        widgets.note("Still to come: whether it is a close call.")
    reasons(ruling.cited, 15)
