"""The place or path that a question asks for, tried out under the mouse before it is given."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...explain.area_marks import placement_marks
from ...explain.play_marks import piece_marks, sights_from, spot_marks, standing_marks
from ...explain.route_marks import cost_of, reach_colours, route_marks
from ...explain.table_marks import over_head
from ...games import referee_of
from ...geometry.vectors import Vec, mix
from ...play.game import Game
from ...play.possible_answers import aim_at
from ...render.marks import FloorColours, Label, Mark
from ...rules.movement.route import Reach, Route
from ...rules.movement.routes import reach_of
from ...rules.places import rounded_point
from ...rules.templates.placement import place_template
from ...rules.turns.moves import route_for
from ...rules.turns.questions import Destination, Question
from ...scene import Model, SceneError
from ..background import Background
from ..model_drag import ModelDrag
from ..pointer import Pointer
from ..state import AppState

# A drag that overshoots the allowance by no more than this, in inches, stops at the allowance.
_OVERSHOOT = 1.0


class Aim(NamedTuple):
    at: Vec | str | None = None  # a point, or a model to close with or to catch
    via: tuple[Vec, ...] = ()
    turn: float = 0.0  # of a piece of terrain


@dataclass(frozen=True, eq=False)
class Trial:
    aim: Aim
    marks: tuple[Mark, ...] = ()
    outcome: Game | None = None  # if that answer were given
    summary: str = ""
    objection: str = ""
    short: Vec | None = None  # if it is too far, the nearest spot that is not
    warnings: tuple[str, ...] = ()


class PlacePicker:
    """Aims and tries out the answer to one question that asks for a place or a path."""

    def __init__(self, app: AppState, game: Game, question: Question) -> None:
        self.game, self.question, self.aim = game, question, Aim(question.target)
        self.is_given = False  # it is answered as soon as the trial has caught up
        self._trials: Background[Trial] = Background(app.wake)
        self._grip: ModelDrag | None = None

    @property
    def trial(self) -> Trial | None:
        return self._trials.result

    @property
    def is_busy(self) -> bool:
        return self._trials.is_busy

    @property
    def labelled(self) -> list[str]:
        """The models that the trial's marks give labels of their own."""
        places = {mark.at for mark in self.trial.marks if isinstance(mark, Label)} if self.trial else set()
        return [model.id for model in self.game.shown.models if over_head(model) in places]

    @property
    def mover(self) -> Model | None:
        question = self.question
        is_moved = question.kind == "path" or question.stands
        return self.game.shown.anyone(question.model) if question.model and is_moved else None

    @property
    def is_held(self) -> bool:
        return self._grip is not None

    @contextmanager
    def held(self, press: Pointer) -> Iterator[None]:
        """Holds the model, by the point at which it was picked up, for the length of a drag."""
        self._grip = ModelDrag(self.game.shown, self.mover, press) if self.mover else None
        try:
            yield
        finally:
            self._grip = None

    def give(self) -> None:
        self.is_given = self.aim.at is not None

    def send_to(self, at: Vec | str) -> None:
        """Gives that answer, by no waypoints, wherever the mouse is."""
        self.aim, self.is_given = Aim(at), True

    def point(self, app: AppState, pointer: Pointer | None) -> None:
        """Aims at what is under the mouse. Off the table, it aims at the enemy that must be reached, if any."""
        if not self.is_given:
            self.aim = self.aim._replace(at=self._under(app, pointer) if pointer else self.question.target)

    def _under(self, app: AppState, pointer: Pointer) -> Vec | str | None:
        scene, mover, model = self.game.shown, self.mover, pointer.model
        if mover is None:
            return model.id if model and self.question.template else pointer.point
        if model and self.question.kind == "path" and scene.are_enemies(mover, model):
            return model.id
        if self._grip is None and pointer.point is None:
            return self.question.target
        held = self._grip or ModelDrag.by_the_foot(scene, mover, pointer)
        return held.model_at(pointer, app.settings.snapping).at

    def add_waypoint(self) -> None:
        if isinstance(self.aim.at, tuple):
            self.aim = self.aim._replace(via=(*self.aim.via, self.aim.at))

    def follow(self) -> Game | None:
        """Tries out the current aim. Returns the game that comes of it, once it has been given and tried."""
        aim, trial = self.aim, self.trial
        self._trials.ask(aim, lambda: self._tried(aim))
        if not (self.is_given and trial and trial.aim == aim):
            return None
        self.is_given = False
        if trial.outcome is None:
            raise SceneError(trial.objection)
        return trial.outcome

    def _tried(self, aim: Aim) -> Iterator[Trial]:
        reach = (_reach(self)[1],) if self.question.kind == "path" else ()
        try:
            trial = Trial(aim) if aim.at is None else self._path(aim, aim.at) if reach else self._place(aim)
        except SceneError as error:
            trial = Trial(aim, objection=str(error).removeprefix(f"{self.game.shown.title}: "))
        yield replace(trial, marks=(*reach, *trial.marks))

    def _path(self, aim: Aim, to: Vec | str) -> Trial:
        scene, mover, question = self.game.shown, self.mover, self.question
        assert mover is not None

        def route_to(at: Vec | str) -> Route:
            found = route_for(referee_of(scene), mover.id, question.mode, Destination(at, aim.via))
            return replace(found, allowance=question.allowance)

        if isinstance(to, tuple) and (nearer := _within_allowance(route_to(to))) and route_to(nearer).in_reach:
            to = nearer
        route, (outcome, objection) = route_to(to), self._answered(Destination(to, aim.via))
        marks = *route_marks(scene, route, is_refused=bool(objection)), *sights_from(scene, mover, route.to)
        short = None if route.in_reach else _nearest(_reach(self)[0], route.to)
        summary = " · ".join([cost_of(route), *route.effects])
        return Trial(aim, marks, outcome, summary, objection, short, route.warnings)

    def _place(self, aim: Aim) -> Trial:
        scene, question, at = self.game.shown, self.question, aim.at
        assert self.game.action is not None
        at = aim_at(self.game.action.table, question, scene.model(at)) if isinstance(at, str) else at
        assert at is not None
        outcome, objection = self._answered(at, *[round(aim.turn)] * bool(question.piece))
        model = scene.find_model(question.model or "")
        if question.piece:
            marks = piece_marks(replace(question.piece, at=(*at[:2], 0.0), turn=aim.turn), not objection)
        elif self.mover:
            marks = standing_marks(replace(self.mover, at=at), not objection) + sights_from(scene, self.mover, at)
        elif question.template and model:
            weapon = next((each.name for each in model.weapons if each.name == question.weapon), None)
            placement = place_template(referee_of(scene), question.template, model, at, weapon=weapon)
            marks = placement_marks(scene, placement)
        else:
            marks = spot_marks(model, at, not objection)
        return Trial(aim, tuple(marks), outcome, objection=objection)

    def _answered(self, *answers: Any) -> tuple[Game, str]:
        """The game after those answers, and its objection if any, so that the preview cannot disagree with it."""
        game = self.game
        for answer in answers:
            game = game.answer(answer)
        return game, game.objection


@lru_cache(maxsize=1)
def _reach(picker: PlacePicker) -> tuple[Reach, FloorColours]:
    assert picker.mover is not None
    reach = reach_of(referee_of(picker.game.shown), picker.mover, picker.question.mode, picker.question.allowance)
    return reach, reach_colours(reach)


def _nearest(reach: Reach, to: Vec) -> Vec | None:
    return rounded_point(reach.spots[np.linalg.norm(reach.spots - to, axis=1).argmin()]) if len(reach.spots) else None


def _within_allowance(route: Route) -> Vec | None:
    if route.cost is None or route.allowance is None or route.in_reach or route.unit != "inches":
        return None
    (start, end), excess = route.path[-2:], route.cost - route.allowance + 1e-3
    is_slight = excess <= min(_OVERSHOOT, math.dist(start, end)) and start[2] == end[2]
    return mix(end, start, excess / math.dist(start, end)) if is_slight else None
