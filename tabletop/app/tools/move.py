"""Select a model, pick its target, and drag either about."""

from collections.abc import Iterable

from ...geometry.vectors import Vec
from ...render.colours import WHITE, faded
from ...render.marks import Glow, Mark
from ...rules.games import ruleset_of
from ...rules.places import cube_at
from ...rules.sight.doubts import placement_doubts
from ...scene.board import cube_name
from ...scene.model import Model
from ...scene.scene import Scene
from ..analysis import Selection
from ..gui.keys import as_shown
from ..model_drag import Grip
from ..panels.selection import selection_panel
from ..panels.welcome import welcome_panel
from ..pointer import Pointer
from ..state import Desk
from .tool import Drag, Tool, first_move, look_around


class Move(Tool):
    _hovered: Model | None = None

    def hint(self, desk: Desk) -> str:
        hovered, selected = self._hovered, desk.selected
        if desk.viewpoint.gaze:
            return "Drag to look around. Scroll to zoom. Click an enemy for the ruling. E or Esc leaves the eye view."
        if desk.is_dragging and hovered:
            return "Let go to put it down. Shift keeps it on its level. Alt stops it snapping. Esc puts it back."
        if hovered and hovered.id == desk.selection.target:
            return f"Click to ask the other way round. Drag to move {hovered.label}."
        if hovered and selected and desk.scene.are_enemies(selected, hovered):
            return f"Click for the ruling on {hovered.label}. Drag to move it."
        if hovered and hovered.id == desk.selection.model:
            return f"Drag to move {hovered.label}. Page Up and Page Down change its floor."
        if hovered:
            return f"Click to select {hovered.label}. Drag to move it."
        if selected:
            return as_shown("Click an enemy for the ruling, or Ctrl+click any spot. Click the table to let go.")
        return "Click a model to see what it sees. Drag the table to orbit, Shift+drag to pan, scroll to zoom."

    def hover(self, desk: Desk, pointer: Pointer | None) -> None:
        self._hovered = pointer.model if pointer else None

    def press(self, desk: Desk, press: Pointer) -> Drag:
        if press.model and not desk.viewpoint.gaze:
            yield from self._take_hold(desk, press.model, press)
        elif (yield from look_around(desk, press)):
            _click(desk, press)

    def _take_hold(self, desk: Desk, model: Model, press: Pointer) -> Drag:
        was_target, scene = model.id == desk.selection.target, desk.document.settled
        if model.id not in desk.selection:
            pick(desk, model, as_target=press.ctrl)
        pointer = yield from first_move(press)
        if pointer is None and was_target:
            desk.selection = Selection(model.id, desk.selection.model)
        grip, moved = Grip(scene, model, press), model
        while pointer:
            moved = grip.model_at(pointer, desk.options.snapping)
            desk.document.preview(scene.with_models(moved))
            warn_if_misplaced(desk, moved)
            pointer = yield
        desk.change_model("move", moved)
        warn_if_misplaced(desk, moved)

    def marks(self, desk: Desk) -> Iterable[Mark]:
        return [Glow(self._hovered.id, faded(WHITE, 0.3))] if self._hovered and not desk.is_dragging else []

    def panel(self, desk: Desk) -> None:
        if desk.selected:
            selection_panel(desk, desk.selected)
        else:
            welcome_panel(desk)


def pick(desk: Desk, model: Model, as_target: bool = False) -> None:
    """An enemy of the selected model becomes its target. Any other model is selected."""
    selected = desk.selected
    if selected and selected.id != model.id and (as_target or desk.scene.are_enemies(selected, model)):
        desk.selection = Selection(selected.id, model.id)
    else:
        desk.selection = Selection(model.id)


def warn_if_misplaced(desk: Desk, model: Model) -> None:
    desk.notice = None
    if doubts := placement_doubts(desk.scene, model):
        desk.say(" ".join([*doubts, "It may stay there if you both agree."]), is_problem=True)


def spot_named(scene: Scene, point: Vec) -> str | Vec:
    """In a game played in cubes, the cube there."""
    if ruleset_of(scene).schema.cube is None:
        return point
    name = cube_name(cube_at(scene.board, point))
    # A model's id would win over the plain name.
    return f"{name}:1" if scene.find_model(name) else name


def _click(desk: Desk, pointer: Pointer) -> None:
    if pointer.model:
        pick(desk, pointer.model, as_target=pointer.ctrl)
    elif pointer.ctrl and pointer.point and desk.selected:
        desk.selection = Selection(desk.selected.id, spot_named(desk.scene, pointer.point))
    elif not desk.viewpoint.gaze:
        desk.selection = Selection()
