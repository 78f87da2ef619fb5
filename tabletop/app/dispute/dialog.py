"""The dialog of a quick dispute: the readings on the left, and the rulings on the right."""

from collections.abc import Iterator
from typing import NamedTuple

from imgui_bundle import imgui, imgui_ctx

from ...api.sight import rule_both_ways
from ...explain.pictures import dispute_view
from ...explain.verdict import cautions_of, is_firm
from ...files.drafts import DISPUTE, Draft, Note, Typed
from ...files.importers.dispute import SHOOTER, TARGET, Dispute, dispute_scene
from ...games import schemas
from ...rules.sight import Ruling
from ...scene import Scene, SceneError
from .. import files
from ..analysis import ACCURACY
from ..background import LiveResult
from ..dialogs.dialog import Dialog
from ..gui import widgets
from ..gui.turntable import Turntable
from ..panels.ruling import reasons, verdict_heading
from ..state import AppState
from ..tools.move import MoveTool
from .form import DisputeForm

_FORM_WIDTH, _HEIGHT, _PICTURE_HEIGHT = 540, 520, 250


class DisputeRulings(NamedTuple):
    scene: Scene
    both_ways: tuple[Ruling, ...]


class QuickDispute(Dialog):
    title, width = "Quick dispute", 1200

    def __init__(self, app: AppState, typed: Typed | None = None) -> None:
        self._form, self._turntable = DisputeForm(app.scene.rules, typed or {}), Turntable(-28.0, 30.0)
        self._rulings: LiveResult[DisputeRulings] = LiveResult(app.wake)

    def fill(self, app: AppState) -> None:
        height, before = min(_HEIGHT, app.viewpoint.size[1] - 140), self._form.dispute
        with imgui_ctx.begin_child("readings", imgui.ImVec2(min(_FORM_WIDTH, 0.6 * imgui.get_window_width()), height)):
            self._form.fill()
        dispute = self._form.dispute
        if dispute != before:
            self.problem = ""
        imgui.same_line(spacing=20)
        with imgui_ctx.begin_child("rulings", imgui.ImVec2(0, height)):
            self._outcome(app, dispute)
        if self.answer(app, "Put it on the table"):
            self._finish(app, dispute)

    def draft(self) -> Draft | None:
        return None if self._form.is_blank else Draft(self._form.typed, Note(DISPUTE))

    def _outcome(self, app: AppState, dispute: Dispute | None) -> None:
        if dispute is None:
            widgets.heading("Start with the distance")
            widgets.text("Tab goes on to each obstacle: how far along the tape, how far to the side, and how tall.")
            widgets.text("The ruling appears here, both ways, as you type.")
            return
        is_ready = app.kernels.is_ready
        self._rulings.follow((dispute, is_ready), lambda: _rule_both_ways(dispute, is_ready))
        if judged := self._rulings.result:
            size, turntable = (round(imgui.get_content_region_avail().x), _PICTURE_HEIGHT), self._turntable
            view = dispute_view(judged.scene, judged.both_ways[0], size, turntable.yaw, turntable.pitch)
            turntable.show(app.views, view, size)
        if self._rulings.problem:
            widgets.caution(self._rulings.problem)
        elif not (judged and self._rulings.is_current):
            widgets.note("Working it out…")
        elif imgui.begin_table("both ways", 2):
            for ruling in judged.both_ways:
                imgui.table_next_column()
                _verdict(judged.scene, ruling)
            imgui.end_table()

    def _finish(self, app: AppState, dispute: Dispute | None) -> None:
        if dispute is None:
            self._form.focus.is_wanted = True
            raise SceneError("Give the distance between the two bases first.")
        files.start_afresh(app, dispute_scene(dispute, schemas()), _show_ruling)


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
