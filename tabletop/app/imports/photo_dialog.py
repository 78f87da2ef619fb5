"""Puts a photo or an event's map under the table, straightened to scale."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from imgui_bundle import imgui, imgui_ctx
from PIL import Image

from ...files.editing.keys import with_board
from ...files.pictures import SUFFIXES, read_picture, with_picture
from ...games import RULESETS
from ...scene import Board, Scene, SceneError
from ...scene.parsers import name_from
from ...scene.perspective import fitted_camera
from ...scene.picture import picture_of
from ...tracing.tracing import Tracing
from .. import files
from ..dialogs.dialog import Dialog
from ..dialogs.file_picker import FilePicker
from ..dialogs.new_table import TableForm
from ..dialogs.progress import wait_for
from ..gui import forms, widgets
from ..state import AppState
from .corner_picker import CornerPicker
from .tracing_canvas import CLICK_ON_SCREEN, TracingCanvas
from .tracing_dialog import TracingDialog

# What to do once a new table has been started. None: the picture is for the table that is open.
Then = Callable[[AppState], None] | None

_SIDE, _MAGNIFIER_HEIGHT = 310, 220
_SMALLEST_MAT = 20.0  # anything smaller is a sheet of paper, or the like
_RECTANGLES = {"The mat": ("", ""), "A4, wide": ("297mm", "210mm"), "Letter, wide": ("11", "8.5")}
_TRACE, _NEW, _UNDER = "Trace on it in 3D", "Start a table from it", "Put it under this table"


def choose_photo(app: AppState, then: Then) -> None:
    FilePicker(app, "Choose a photo or a map", SUFFIXES, lambda path: open_photo(app, path, then)).open(app)


def open_photo(app: AppState, path: Path, then: Then) -> None:
    def ask(image: Image.Image) -> None:
        PhotoDialog(app, path, image, then).open(app)

    wait_for(app, f"Opening {path.name}", lambda: read_picture(path).image, ask)


class PhotoDialog(Dialog):
    width = 1240

    def __init__(self, app: AppState, path: Path, image: Image.Image, then: Then) -> None:
        self.title, self._path, self._then = path.name, path, then
        board = app.scene.board
        known = board.picture.corners if board.picture and board.picture.file == path else None
        self.picker = CornerPicker(app.views.renderer.context, image, read_picture(path).size, [*(known or ())])
        self._canvas: TracingCanvas | None = None
        size, usual = (board.width, board.depth), RULESETS[app.scene.rules].schema.board
        self._form = TableForm(app.scene.rules, *(map(forms.shown, size) if size != usual else ()))

    def fill(self, app: AppState) -> None:
        box = round(imgui.get_content_region_avail().x) - _SIDE - 14, app.viewpoint.size[1] - 150
        board, problem = self._fitted()
        self.picker.show_whole(box, board)
        imgui.same_line(spacing=14)
        with imgui_ctx.begin_child("side", imgui.ImVec2(0, box[1])):
            self._side(problem)
        starts = [_TRACE, _NEW] if self.picker.corners else [_NEW]
        chosen = self.answer(app, *starts * bool(self._then), _UNDER)
        if chosen == _TRACE:
            self._trace(app)
        elif chosen == _NEW and self._then:
            files.start_afresh(app, self._with_picture(self._form.table(name_from(self._path.stem))), self._then)
        elif chosen:
            scene = app.document.settled
            scene = with_board(scene, RULESETS[scene.own_rules].schema, size=self._form.size)
            app.commit("the picture under the table", self._with_picture(scene))
            self.close(app)

    def _trace(self, app: AppState) -> None:
        if len(self.picker.corners) < 4:
            raise SceneError("Click the four corners of the mat, or of a sheet of paper, first.")
        table = self._with_picture(self._form.table(name_from(self._path.stem)))
        picture, size, origin = picture_of(table.board), (table.board.width, table.board.depth), (0.0, 0.0)
        if max(size) < _SMALLEST_MAT:
            width, depth = RULESETS[table.rules].schema.board
            table, origin = (
                replace(table, board=Board(width, depth, table.board.cube)),
                ((width - size[0]) / 2, (depth - size[1]) / 2),
            )
        fit = fitted_camera(picture, size, CLICK_ON_SCREEN / self.picker.whole.scale, origin)
        if self._canvas:
            before = self._canvas.tracing
            self._canvas.change(replace(before, empty=table, fit=fit).with_things(*before.things))
        self._canvas = self._canvas or TracingCanvas(self.picker.texture, Tracing(table, fit))
        self.problem = ""
        TracingDialog(app, picture, self._canvas).open(app)

    def _side(self, problem: str) -> None:
        clicked = len(self.picker.corners)
        widgets.heading(f"Click the mat's corners: {clicked} of 4" if clicked < 4 else "Check the grid", size=18)
        self.picker.show_magnifier((round(imgui.get_content_region_avail().x), _MAGNIFIER_HEIGHT))
        if clicked:
            widgets.note("Drag a corner to move it. To place it exactly, click in the magnifier or use the arrow keys.")
        else:
            widgets.note(
                "In any order. In a close-up, click those of a sheet of paper. For a map that is all mat, click none."
            )
        self._form.fill(asks_game=self._then is not None)
        if self._then and (name := widgets.chips("rectangle", {each: each for each in _RECTANGLES}, None)):
            self._form.set_size(*_RECTANGLES[name])
        if clicked and widgets.button("Clear the corners"):
            self.picker.start_again()
            self.problem = ""
        if problem:
            widgets.caution(problem)

    def _with_picture(self, scene: Scene) -> Scene:
        return with_picture(scene, self._path, self.picker.corners or None)

    def _fitted(self) -> tuple[Board | None, str]:
        """The board as the corners now have it, or what is wrong with them."""
        try:
            return self._with_picture(self._form.table("Photo")).board if len(self.picker.corners) == 4 else None, ""
        except SceneError as error:
            return None, str(error)
