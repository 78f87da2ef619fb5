"""What the commands about the selection, the view and the past do."""

import math
from dataclasses import replace

from ..explain.ruling_marks import target_volume
from ..geometry.vectors import add
from ..geometry.volume import centre_of
from .analysis import Selection
from .current_view import eye_of
from .model_drag import on_next_floor, standing_near
from .state import Desk
from .tools.move import Move, warn_if_misplaced
from .viewpoint import Gaze

_TURN = 15.0


def undo(desk: Desk) -> None:
    desk.say(f"Undid {desk.document.to_undo}.")
    desk.document.undo()


def redo(desk: Desk) -> None:
    desk.say(f"Redid {desk.document.to_redo}.")
    desk.document.redo()


def back_out(desk: Desk) -> None:
    """One step at a time: the tool's own work, the eye view, the tool, the target, the model."""
    desk.notice = None
    if desk.tool.back_out(desk):
        return
    if desk.viewpoint.gaze:
        desk.viewpoint.gaze = None
    elif type(desk.tool) is not Move:
        desk.take_up(Move)
    else:
        desk.selection = Selection(desk.selection.model if desk.selection.target is not None else None)


def select_next(desk: Desk) -> None:
    index = desk.scene.model_index.get(desk.selection.model or "", -1)
    desk.selection = Selection(desk.scene.models[(index + 1) % len(desk.scene.models)].id)


def target_next(desk: Desk) -> None:
    if desk.selected and (enemies := [each.id for each in desk.scene.enemies_of(desk.selected)]):
        index = enemies.index(desk.selection.target) if desk.selection.target in enemies else -1
        desk.selection = Selection(desk.selected.id, enemies[(index + 1) % len(enemies)])


def swap(desk: Desk) -> None:
    if isinstance(desk.selection.target, str):
        desk.selection = Selection(desk.selection.target, desk.selection.model)


def nudge(desk: Desk, right: int, away: int) -> None:
    if model := desk.selected:
        moved = standing_near(desk.scene, model, add(model.at, (*desk.viewpoint.nudge(right, away), 0.0)))
        desk.change_model("move", moved)
        warn_if_misplaced(desk, moved)


def turn(desk: Desk, way: int) -> None:
    if model := desk.selected:
        desk.change_model("turn", replace(model, turn=(model.turn + way * _TURN) % 360))


def change_floor(desk: Desk, upwards: bool) -> None:
    if model := desk.selected:
        moved = on_next_floor(desk.scene, model, upwards)
        desk.change_model("move", moved)
        if moved == model:
            desk.say(f"There is no floor {'above' if upwards else 'below'} {model.label}.", is_problem=True)


def toggle_eye_view(desk: Desk) -> None:
    """It starts out looking at the target, or the way the model faces."""
    model, rulings = desk.selected, desk.answers.rulings
    if desk.viewpoint.gaze or model is None:
        desk.viewpoint.gaze = None
    elif rulings and rulings.on_target:
        desk.viewpoint.gaze = Gaze.between(
            eye_of(desk, model), centre_of(target_volume(rulings.scene, rulings.on_target))
        )
    else:
        desk.viewpoint.gaze = Gaze(model.turn, -4.0)


def close_in(desk: Desk) -> None:
    if model := desk.selected:
        orbit = desk.viewpoint.orbit
        distance = 7 * max(model.height, 1.0) / math.tan(math.radians(orbit.lens) / 2)
        desk.viewpoint.orbit = replace(orbit, focus=model.at, distance=distance)
