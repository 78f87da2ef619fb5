"""Select a model, pick its target, and drag either about."""

from collections.abc import Iterable

from ...games import layout_of, ruleset_of
from ...geometry import Vec
from ...render.colours import WHITE, faded
from ...render.marks import Glow, Mark
from ...rules.places import cube_at
from ...rules.sight.ruling_warnings import placement_warnings
from ...scene import Model, Scene, cube_name
from ..gui.keys import as_shown
from ..model_drag import ModelDrag
from ..panels.selection import selection_panel
from ..pointer import Pointer
from ..state import AppState
from .tool import Drag, Tool, first_move, look_around


class MoveTool(Tool):
    def __init__(self, app: AppState) -> None:
        self.app = app
        self._hovered: Model | None = None

    def hint(self) -> str:
        hovered, selected = self._hovered, self.app.selected
        if self.app.viewpoint.gaze:
            return "Drag to look around. Scroll to zoom. Click an enemy for the ruling. E or Esc leaves the eye view."
        if self.app.is_dragging and hovered:
            return "Let go to put it down. Shift keeps it on its level. Alt stops it snapping. Esc puts it back."
        if hovered and hovered.id == self.app.selection.target:
            return f"Click to ask the other way round. Drag to move {hovered.label}."
        if hovered and selected and self.app.scene.are_enemies(selected, hovered):
            return f"Click for the ruling on {hovered.label}. Drag to move it."
        if hovered and hovered.id == self.app.selection.model:
            return f"Drag to move {hovered.label}. Page Up and Page Down change its floor."
        if hovered:
            return f"Click to select {hovered.label}. Drag to move it."
        if selected:
            return as_shown("Click an enemy for the ruling, or Ctrl+click any spot. Click the table to let go.")
        return "Click a model to see what it sees. Drag the table to orbit, Shift+drag to pan, scroll to zoom."

    def hover(self, pointer: Pointer | None) -> None:
        self._hovered = pointer.model if pointer else None

    def press(self, press: Pointer) -> Drag:
        if press.model and not self.app.viewpoint.gaze:
            yield from self._drag(press.model, press)
        elif (yield from look_around(self.app.viewpoint, press)):
            _click(self.app, press)

    def _drag(self, model: Model, press: Pointer) -> Drag:
        app = self.app
        was_target, scene = model.id == app.selection.target, app.document.settled
        if model.id not in app.selection:
            pick(app, model, as_target=press.ctrl)
        pointer = yield from first_move(press)
        if pointer is None and was_target:
            app.select(model.id, app.selection.model)
        held, moved = ModelDrag(scene, model, press), model
        while pointer:
            moved = held.model_at(pointer, app.settings.snapping)
            app.document.preview(scene.with_models(moved))
            warn_if_misplaced(app, moved)
            pointer = yield
        app.change_model("move", moved)
        warn_if_misplaced(app, moved)

    def marks(self) -> Iterable[Mark]:
        return [Glow(self._hovered.id, faded(WHITE, 0.3))] if self._hovered and not self.app.is_dragging else []

    def panel(self) -> None:
        if self.app.selected:
            selection_panel(self.app, self.app.selected)


def pick(app: AppState, model: Model, as_target: bool = False) -> None:
    """Makes an enemy of the selected model its target, and selects any other model."""
    selected = app.selected
    if selected and selected.id != model.id and (as_target or app.scene.are_enemies(selected, model)):
        app.select(selected.id, model.id)
    else:
        app.select(model.id)


def warn_if_misplaced(app: AppState, model: Model) -> None:
    app.notice = None
    if warnings := placement_warnings(layout_of(app.scene), model):
        app.say(" ".join([*warnings, "It may stay there if you both agree."]), is_problem=True)


def spot_named(scene: Scene, point: Vec) -> str | Vec:
    """The point as a target: itself, or in a game played in cubes the name of its cube."""
    if ruleset_of(scene).schema.cube is None:
        return point
    name = cube_name(cube_at(scene.board, point))
    # A model's id would win over the plain name.
    return f"{name}:1" if scene.find_model(name) else name


def _click(app: AppState, pointer: Pointer) -> None:
    if pointer.model:
        pick(app, pointer.model, as_target=pointer.ctrl)
    elif pointer.ctrl and pointer.point and app.selected:
        app.select(app.selected.id, spot_named(app.scene, pointer.point))
    elif not app.viewpoint.gaze:
        app.select()
