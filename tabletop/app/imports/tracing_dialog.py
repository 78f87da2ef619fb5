"""Traces a dispute on the photo itself, and rules on it."""

from dataclasses import replace
from pathlib import Path

from imgui_bundle import imgui, imgui_ctx

from ...explain.palette import CAUTION, GOOD
from ...explain.photo_overlay import Strokes, drawn_over, overlay
from ...explain.pictures import ruling_poster
from ...explain.verdict import cautions_of
from ...files.importers.any_file import SUFFIXES, import_scene
from ...files.kit import whole_kit
from ...files.pictures import write_png
from ...games import RULESETS
from ...render.colours import WHITE
from ...render.gpu import LastValue
from ...render.poster import Poster
from ...scene import Piece, SceneError
from ...scene import parsers as read
from ...scene.board import Picture
from ...scene.dispute import SHOOTER, TARGET
from ...tracing.clicks import Kind
from ...tracing.judging import Judged, judged, with_reading
from ...tracing.tracing import Reading
from .. import files
from ..background import LiveResult
from ..dialogs.dialog import Dialog
from ..dialogs.file_picker import FilePicker
from ..dialogs.progress import wait_for
from ..form_choices import PRESETS
from ..gui import forms, widgets
from ..gui.keys import was_pressed
from ..panels.ruling import reasons, verdict_heading
from ..state import AppState
from ..tools.move import MoveTool
from .tracing_canvas import TracingCanvas

_SIDE, _MAGNIFIER_HEIGHT = 330, 120
_PUT, _SAVE = "Put it on the table", "Save the picture…"
# What to click next, for each kind of thing.
_STEPS: dict[Kind | None, tuple[str, ...]] = {
    "wall": (
        "Click the foot of one end.",
        "Press on the foot of the other end, and drag up to its top.",
        "Click its top.",
    ),
    "block": (
        *("Click the foot of one corner.", "Click the foot of the next corner."),
        *("Press on the foot of the third corner, and drag up to its top.", "Click its top."),
    ),
    "window": (
        "Click one corner of a window or doorway, in a wall that you have traced.",
        "Click the opposite corner.",
    ),
    "floor": (
        "Click a corner of an upper floor, where its top meets a wall that you have traced.",
        *("Click its next corner.", "Click a point on its far edge."),
    ),
    "piece": ("Click the foot of one end of its front.", "Click the foot of the other end."),
    "model": ("Click the middle of a base, where it meets the floor: the shooter's first, then the target's.",),
    None: ("Drag any point to move it.",),
}


class TracingDialog(Dialog):
    width = 1600

    def __init__(self, app: AppState, picture: Picture, canvas: TracingCanvas) -> None:
        self.title, self._picture, self.canvas = f"Trace on {picture.file.name}", picture, canvas
        self._judged: LiveResult[Judged] = LiveResult(app.wake)
        self._strokes: LastValue[list[Strokes]] = LastValue()
        self._kit = {each.title: each.piece for each in whole_kit().pieces}
        self._piece_name = self._typed = ""

    @property
    def outcome(self) -> Judged | None:
        """The ruling on what is traced now, once there is one."""
        return self._judged.result if self._has_a_pair and self._judged.is_current else None

    @property
    def _has_a_pair(self) -> bool:
        return len(self.canvas.tracing.scene.models) >= 2

    def fill(self, app: AppState) -> None:
        canvas, tracing = self.canvas, self.canvas.tracing
        if self._has_a_pair:
            self._judged.follow(tracing, lambda: [judged(tracing)])
        ruling = self.outcome and self.outcome.ruling
        strokes = self._strokes.get((tracing, ruling is None), lambda: overlay(tracing.scene, tracing.camera, ruling))
        box = round(imgui.get_content_region_avail().x) - _SIDE - 14, app.viewpoint.size[1] - 150
        canvas.show(box, strokes, self.outcome.to_tape.words if self.outcome and self.outcome.to_tape else "")
        if imgui.is_item_clicked(0):
            self.problem = ""
        with self.explaining(app):
            canvas.read_mouse()
        imgui.same_line(spacing=14)
        was_typing = imgui.get_io().want_text_input
        with imgui_ctx.begin_child("side", imgui.ImVec2(0, box[1])):
            self._tools(app)
            canvas.show_magnifier((round(imgui.get_content_region_avail().x), _MAGNIFIER_HEIGHT), strokes)
            self._ruling()
        chosen = self.answer(app, _PUT, _SAVE)
        if chosen == _SAVE:
            self._save_picture(app, strokes)
        elif chosen and not (was_typing and imgui.is_key_down(imgui.Key.enter)):
            self._finish(app)

    def cancel(self, app: AppState) -> None:
        """Drops a thing that is half traced. Otherwise it goes back to the corners, which keep the tracing."""
        if not self.canvas.points:
            self.close(app)
        self.canvas.points, self.problem = [], ""

    def _tools(self, app: AppState) -> None:
        canvas = self.canvas
        labels = {kind or "adjust": (kind or "adjust").capitalize() for kind in _STEPS} | {"undo": "Undo"}
        clicked = widgets.chips("trace", labels, canvas.kind or "adjust")
        if clicked == "undo" or (was_pressed("Ctrl+Z") and not imgui.get_io().want_text_input):
            canvas.undo()
        elif clicked:
            canvas.kind, canvas.points = next((kind for kind in _STEPS if kind == clicked), None), []
        widgets.text(_STEPS[canvas.kind][len(canvas.points)])
        if canvas.kind == "model":
            canvas.preset = forms.choice_row("Size", PRESETS, canvas.preset or "") or None
            canvas.by_its_head = imgui.checkbox("Its base is hidden: click the top of its head", canvas.by_its_head)[1]
        elif canvas.kind == "piece":
            names = {name: name for name in (self._piece_name, *self._kit)}
            if (name := forms.choice_row("Piece", names, self._piece_name)) in self._kit:
                self._piece_name, canvas.piece = name, self._kit[name]
            if widgets.button("A mesh of my own…"):
                FilePicker(app, "Choose a mesh", SUFFIXES["mesh"], lambda path: self._read_mesh(app, path)).open(app)
        widgets.note("The wheel zooms, which makes clicks more exact. The right button pans.")

    def _read_mesh(self, app: AppState, path: Path) -> None:
        def take(piece: Piece) -> None:
            self._piece_name, self.canvas.piece = path.name, piece

        schema = RULESETS[self.canvas.tracing.empty.own_rules].schema
        wait_for(
            app,
            f"Reading {path.name}",
            lambda: import_scene(path, schema).scene.terrain.pieces[0],
            take,
            goes_back=True,
        )

    def _ruling(self) -> None:
        if self._has_a_pair and self._judged.problem:
            widgets.caution(self._judged.problem)
        elif outcome := self.outcome:
            scene, ruling, to_tape = outcome
            verdict_heading(scene, ruling, 16, 26)
            widgets.text(_accuracy_text(outcome), CAUTION if ruling.doubts else GOOD, 15)
            if to_tape:
                self._ask_for(to_tape)
            for caution in cautions_of(ruling):
                widgets.caution(caution)
            reasons(ruling.cited, 15)
        else:
            widgets.note("Working it out…" if self._has_a_pair else "The ruling appears once there are two models.")

    def _ask_for(self, reading: Reading) -> None:
        tracing = self.canvas.tracing
        widgets.caution(f"Take one tape reading: {reading.words}.")
        self._typed = forms.text_row("It is", self._typed, f'about {reading.of(tracing.places):.1f}"')
        if imgui.is_item_deactivated_after_edit() and self._typed.strip():
            self.canvas.change(with_reading(tracing, reading, read.not_negative(self._typed)))
            self._typed = self.problem = ""

    def _save_picture(self, app: AppState, strokes: list[Strokes]) -> None:
        if (outcome := self.outcome) is None:
            raise SceneError("The picture is of a ruling. Click the shooter's base and the target's first.")

        def write(path: Path) -> None:
            poster = ruling_poster(outcome.scene, outcome.ruling)
            words = (*poster.paragraphs, (_accuracy_text(outcome), WHITE))
            poster = replace(poster, table=drawn_over(self._picture, strokes, Poster.TABLE), paragraphs=words)
            write_png(poster.image(app.views.renderer.picture), path)

        FilePicker(app, "Save the picture", (".png",), write, f"{self._picture.file.stem}-ruling.png").open(app)

    def _finish(self, app: AppState) -> None:
        def show_ruling(app: AppState) -> None:
            app.use_tool(MoveTool)
            app.select(*[SHOOTER, TARGET] * self._has_a_pair)

        tracing = self.canvas.tracing
        files.start_afresh(
            app, (self.outcome or judged(tracing)).scene if self._has_a_pair else tracing.scene, show_ruling
        )


def _accuracy_text(outcome: Judged) -> str:
    scene, ruling, to_tape = outcome
    within = f'The photo gives what matters here to within {scene.accuracy:g}"'
    if not ruling.doubts:
        return f"{within}, and no one error of that size would change the ruling."
    return f"{within}. That is too close to call{'' if to_tape else ', and no further tape reading would settle it'}."
