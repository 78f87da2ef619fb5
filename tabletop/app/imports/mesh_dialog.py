"""Shows a mesh or a map before it is imported, and lets the player correct what was guessed."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from imgui_bundle import imgui, imgui_ctx

from ...explain.palette import BAD, MUTED, TAPE
from ...explain.pictures import close_up, table_view
from ...explain.table_marks import name_labels
from ...files.importers.any_file import MAP_WALL_HEIGHT, Imported
from ...files.importers.mesh_guess import MeshGuess
from ...files.meshes.loader import UNITS, UP_AXES
from ...games import RULESETS
from ...render.camera import Size
from ...render.marks import Icon
from ...render.view import View
from .. import files
from ..background import LiveResult
from ..dialogs.dialog import Dialog
from ..dialogs.progress import precomputed, wait_for
from ..editor.tool import start_editing
from ..gui import forms, widgets
from ..gui.turntable import Turntable
from ..state import AppState
from .mesh_import import LOOK, NEW_MODEL, TERRAIN, MeshImport, Preview

_SIDE, _HEIGHT = 400, 480
_ADD, _NEW, _WEAR = "Add to this table", "Start a new table", "Use it"


def open_import(app: AppState, path: Path, use: str = TERRAIN) -> None:
    wanted = MeshImport(path, RULESETS[app.scene.own_rules].schema, app.selected, use)

    def ask(first: Preview) -> None:
        MeshDialog(app, wanted, first).open(app)

    wait_for(app, f"Reading {path.name}", wanted.preview, ask)


class MeshDialog(Dialog):
    width = 1100

    def __init__(self, app: AppState, wanted: MeshImport, first: Preview) -> None:
        self.title = f"Import {wanted.file.name}"
        self._wanted, self._first_wanted, self._first_preview = wanted, wanted, first
        self._previews: LiveResult[Preview] = LiveResult(app.wake)
        self._turntable = Turntable(20.0, 22.0)

    def fill(self, app: AppState) -> None:
        wanted = self._wanted
        self._previews.follow(wanted, lambda: [self._worked_out(wanted)])
        preview = self._previews.result or self._first_preview
        size = round(imgui.get_content_region_avail().x) - _SIDE, min(_HEIGHT, app.viewpoint.size[1] - 140)
        self._turntable.show(app.views, self._view(preview, size), size)
        imgui.same_line(spacing=14)
        with imgui_ctx.begin_child("side", imgui.ImVec2(0, size[1])):
            was_typing = imgui.get_io().want_text_input
            self._side(preview)
        labels = (_NEW, _ADD) if wanted.is_map else (_WEAR,) if wanted.use == LOOK else (_ADD, _NEW)
        chosen = self.answer(app, *labels)
        # Enter in a field shows its effect, and only a second Enter accepts it.
        if chosen and not (was_typing and imgui.is_key_down(imgui.Key.enter)):
            self._finish(app, is_new=chosen == _NEW)

    def _worked_out(self, wanted: MeshImport) -> Preview:
        return self._first_preview if wanted == self._first_wanted else wanted.preview()

    def _view(self, preview: Preview, size: Size) -> View:
        scene, turntable = preview.scene, self._turntable
        if self._wanted.is_map:
            return table_view(scene, size)
        return View(scene, close_up(scene, size, turntable.yaw, turntable.pitch), (*name_labels(scene), *preview.holes))

    def _side(self, preview: Preview) -> None:
        widgets.heading(preview.size, TAPE, 22)
        if preview.guess:
            self._mesh_choices(preview.guess)
        elif typed := forms.entries("Walls' height", {"height": self._wanted.choices.height or MAP_WALL_HEIGHT}):
            self._choose(height=typed["height"] or None)
        imgui.separator()
        if self._previews.problem:
            widgets.caution(self._previews.problem)
        elif not self._previews.is_current:
            widgets.progress_bar(self._previews.share_done)
        else:
            for note in preview.notes:
                widgets.with_icon(Icon.DOT, MUTED, note)
            if preview.holes:
                widgets.with_icon(Icon.DOT, BAD, "The rims of the holes are drawn in red.")

    def _mesh_choices(self, guess: MeshGuess) -> None:
        wanted, choices = self._wanted, self._wanted.choices
        uses = {TERRAIN: "Terrain", NEW_MODEL: "A new model"}
        uses |= {LOOK: f"The look of {wanted.selected.label}"} if wanted.selected else {}
        self._wanted = replace(wanted, use=forms.choice_row("Use it as", uses, wanted.use))
        if wanted.use == TERRAIN:
            forms.label("Units")
            lit = None if choices.height else choices.units or guess.units
            if units := widgets.chips("units", {each: each for each in UNITS}, lit):
                self._choose(units=units, height=None)
        height = choices.height or (guess.height if wanted.use == TERRAIN and not choices.units else None)
        if wanted.use != LOOK and (typed := forms.entries("Scale to", {"height": height})):
            self._choose(height=typed["height"] or None, units=None)
        forms.label("Up is")
        if up := widgets.chips("up", {each: each for each in UP_AXES}, choices.up or guess.up):
            self._choose(up=up)
        if wanted.use == TERRAIN and len(guess.materials) > 1:
            widgets.note("Materials to leave out, such as glass:")
            if clicked := widgets.chips("material", {each: each for each in guess.materials}, set(choices.leave_out)):
                self._choose(leave_out=tuple(sorted({clicked} ^ set(choices.leave_out))))

    def _choose(self, **changes: Any) -> None:
        self._wanted, self.problem = replace(self._wanted, choices=replace(self._wanted.choices, **changes)), ""

    def _finish(self, app: AppState, is_new: bool) -> None:
        wanted, table = self._wanted, app.document.settled

        def work() -> Imported:
            imported = wanted.alone() if is_new else wanted.added_to(table)
            precomputed(imported.scene)
            return imported

        def take(imported: Imported) -> None:
            # A single piece is handed over chosen, ready to be dragged to its place.
            ids = () if wanted.is_map else imported.ids
            if is_new:
                files.start_afresh(app, imported.scene, lambda app: start_editing(app, ids=ids))
                return
            app.commit(f"importing {wanted.file.name}", imported.scene)
            if wanted.use != LOOK:
                start_editing(app, ids=ids)

        wait_for(app, f"Importing {wanted.file.name}", work, take)
