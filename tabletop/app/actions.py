"""What the commands about the selection, the view and undo do."""

import math
from dataclasses import replace

from ..explain.ruling_marks import target_volume
from ..geometry.vectors import add
from ..geometry.volume import centre_of
from .current_view import eye_of
from .gui.forms import TURN
from .model_drag import on_next_floor, standing_near
from .state import AppState
from .tools.move import MoveTool, warn_if_misplaced
from .viewpoint import Gaze


def undo(app: AppState) -> None:
    app.say(f"Undid {app.document.to_undo}.")
    app.document.undo()
    app.tool.after_undo()


def redo(app: AppState) -> None:
    app.say(f"Redid {app.document.to_redo}.")
    app.document.redo()


def back_out(app: AppState) -> None:
    """Drops the first there is of: the tool's own work, the eye view, the tool, the target, the model."""
    app.notice = None
    if app.tool.back_out():
        return
    if app.viewpoint.gaze:
        app.viewpoint.gaze = None
    elif type(app.tool) is not MoveTool:
        app.use_tool(MoveTool)
    else:
        app.select(app.selection.model if app.selection.target is not None else None)


def select_next(app: AppState) -> None:
    index = app.scene.model_index.get(app.selection.model or "", -1)
    app.select(app.scene.models[(index + 1) % len(app.scene.models)].id)


def target_next(app: AppState) -> None:
    if app.selected and (enemies := [each.id for each in app.scene.enemies_of(app.selected)]):
        index = enemies.index(app.selection.target) if app.selection.target in enemies else -1
        app.select(app.selected.id, enemies[(index + 1) % len(enemies)])


def swap(app: AppState) -> None:
    if isinstance(app.selection.target, str):
        app.select(app.selection.target, app.selection.model)


def nudge(app: AppState, right: int, away: int) -> None:
    if model := app.selected:
        moved = standing_near(app.scene, model, add(model.at, (*app.viewpoint.nudge(right, away), 0.0)))
        app.change_model("move", moved)
        warn_if_misplaced(app, moved)


def turn(app: AppState, way: int) -> None:
    if model := app.selected:
        app.change_model("turn", replace(model, turn=(model.turn + way * TURN) % 360))


def change_floor(app: AppState, upwards: bool) -> None:
    if model := app.selected:
        moved = on_next_floor(app.scene, model, upwards)
        app.change_model("move", moved)
        if moved == model:
            app.say(f"There is no floor {'above' if upwards else 'below'} {model.label}.", is_problem=True)


def toggle_eye_view(app: AppState) -> None:
    """Enters or leaves the eye view, which starts out looking at the target, or the way the model faces."""
    model, rulings = app.selected, app.analysis.rulings
    if app.viewpoint.gaze or model is None:
        app.viewpoint.gaze = None
    elif rulings and rulings.on_target:
        target = target_volume(rulings.scene, rulings.on_target)
        app.viewpoint.gaze = Gaze.between(eye_of(app, model), centre_of(target))
    else:
        app.viewpoint.gaze = Gaze(model.turn, -4.0)


def close_in(app: AppState) -> None:
    if model := app.selected:
        orbit = app.viewpoint.orbit
        distance = 7 * max(model.height, 1.0) / math.tan(math.radians(orbit.lens) / 2)
        app.viewpoint.orbit = replace(orbit, focus=model.at, distance=distance)
