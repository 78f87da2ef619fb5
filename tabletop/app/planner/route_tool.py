"""Moves a model by its game's rules: shades its reach, and follows the cheapest route as it is dragged."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

from imgui_bundle import imgui

from ...explain.palette import BAD, TAPE
from ...explain.route_marks import route_marks, sighting_marks
from ...games import referee_of
from ...render.colours import INK, WHITE, faded
from ...render.marks import Glow, Label, Mark
from ...rules.movement.route import Route
from ...rules.movement.routes import modes_of
from ...scene import Model
from ..background import LiveResult
from ..gui import widgets
from ..gui.keys import as_shown, was_pressed
from ..model_drag import ModelDrag
from ..pointer import Pointer
from ..state import AppState
from ..tools.tool import Drag, Tool, first_move, look_around
from .planned_move import MovePreview, PlannedMove, move_previews
from .route_panel import mode_chips, route_section

_MOST_LABELS, _NEAR = 3, 1.0


class RouteTool(Tool):
    shows_rulings = shows_shading = False

    def __init__(self, app: AppState) -> None:
        self.app = app
        self.previews: LiveResult[MovePreview] = LiveResult(app.wake)
        self.move: PlannedMove | None = None
        self._is_held = False
        self._moves_when_known = False  # it was let go before its route had been found
        self._made: tuple[PlannedMove, Model] | None = None  # the last move, which stays drawn, and the model after it

    @property
    def preview(self) -> MovePreview | None:
        """The reach and route to draw. During a drag they may be about where the mouse was a moment ago."""
        found, shown = self.previews.result, self._shown
        return found if found and shown and found.move[:4] == shown[:4] and not self.previews.problem else None

    @property
    def route(self) -> Route | None:
        """The route of the move that is yet to be made, once it is known."""
        found = self.preview
        return found.route if found and found.move == self.move else None

    @property
    def _shown(self) -> PlannedMove | None:
        return self._made[0] if self._made else self.move

    def hint(self) -> str:
        if self._is_held:
            return "Let go to make the move. Space drops a waypoint. Shift keeps it on its level. Esc gives up."
        if self.app.selected:
            return as_shown("Drag the model to move it. Click a spot to try a route. Ctrl+click adds a waypoint.")
        return "Click a model to see all that it can reach. Drag it to move it by the rules."

    def press(self, press: Pointer) -> Drag:
        is_own_label = press.model is not None and press.model.id == self.app.selection.model and not press.body
        if press.model and not is_own_label and not self.app.viewpoint.gaze:
            self.app.select(press.model.id)
            yield from self._drag(press)
        elif (yield from look_around(self.app.viewpoint, press)) and press.point and self.move:
            held = ModelDrag.by_the_foot(self.move.scene, self.move.model, press)
            spot = held.model_at(press, self.app.settings.snapping).at
            self.change(**{"via": (*self.move.via, spot)} if press.ctrl else {"to": spot})

    def _drag(self, press: Pointer) -> Drag:
        self._made = self.pointer = None
        self._update()
        move, pointer = self.move, (yield from first_move(press))
        if move is None or pointer is None:
            return
        held, self._is_held = ModelDrag(move.scene, move.model, press), True
        try:
            while pointer:
                self.change(to=self._enemy_under(pointer) or held.model_at(pointer, self.app.settings.snapping).at)
                pointer = yield
            self._moves_when_known = True
        except GeneratorExit:
            self.move = move
            raise
        finally:
            self._is_held = False

    def _enemy_under(self, pointer: Pointer) -> str | None:
        move, other = self.move, None if pointer.alt else pointer.model
        is_enemy = move and other and not move.via and move.scene.are_enemies(move.model, other)
        return other.id if other and is_enemy else None

    def change(self, **fields: object) -> None:
        if self.move:
            self.move = self.move._replace(**fields)  # type: ignore[arg-type]
        self._made, self._moves_when_known = None, False

    def make_move(self) -> None:
        """Moves the model along its route, legal or not: the players are in charge."""
        if self.move and (route := self.route):
            moved = replace(self.move.model, at=route.to)
            self.app.change_model("move", moved)
            self._made = self.move, moved
            self.move = self.move._replace(via=(), to=None)

    def _update(self) -> None:
        """Plans a new move if the model or the table has changed, keeping the way of moving if it can."""
        scene, model, old = self.app.document.settled, self.app.selected, self.move
        if self._made and self._made[1] != model:
            self._made = None
        if model is None:
            self.move = None
        elif old is None or old[:2] != (scene, model):
            modes = [mode.name for mode in modes_of(referee_of(scene), model) if not mode.needs]
            mode = old.mode if old and old.mode in modes else modes[0]
            self.move, self._moves_when_known = PlannedMove(scene, model, mode, bool(old and old.careful)), False
        if (shown := self._shown) and self.app.kernels.is_ready:
            self.previews.follow(shown, lambda: move_previews(shown))

    def panel(self) -> None:
        if self._is_held and was_pressed("Space") and self.move and isinstance(self.move.to, tuple):
            self.change(via=(*self.move.via, self.move.to), to=None)
        self._update()
        if self._moves_when_known and (route := self.route):
            self._moves_when_known = False
            if route.in_reach is not False:
                self.make_move()
        if self.move is None:
            widgets.heading("Move by the rules", size=24)
            widgets.text("Click a model to shade all that it can reach. Drag it to see the route and what it costs.")
            return
        if changes := mode_chips(self.move):
            self.change(**changes)
            self.app.wake()
        self._outcome(self.move)

    def _outcome(self, move: PlannedMove) -> None:
        found = self.preview
        if self.previews.problem:
            widgets.caution(self.previews.problem, BAD)
        elif found is None or (found.route is None and move.end):
            widgets.note("Working it out…")
        elif found.route is None:
            widgets.note("Shaded: all that one such move reaches. Drag onto an enemy to close with it.")
        else:
            route_section(found, found.route, is_made=bool(self._made))
        if move.end and not self._is_held:
            imgui.spacing()
            if route := self.route:
                is_legal = route.in_reach is not False
                if widgets.button("Make the move" if is_legal else "Move there anyway", is_legal):
                    self.make_move()
                imgui.same_line()
            if widgets.button("Clear"):
                self.change(via=(), to=None)

    def marks(self) -> Iterator[Mark]:
        found, shown = self.preview, self._shown
        if self.pointer and self.pointer.model and not self.app.is_dragging:
            yield Glow(self.pointer.model.id, faded(WHITE, 0.3))
        if found and not self._made:
            yield found.reach
        if found and found.route and shown and shown.end:
            yield from route_marks(found.move.scene, found.route)
            yield from self._sightings(found)
        for number, point in enumerate(shown.via if shown else (), 1):
            yield Label(point, str(number), ink=INK, plate=TAPE, size=12, is_fixed=True)

    def _sightings(self, found: MovePreview) -> list[Mark]:
        """The marks of who sees the move. Where labels would bury the route, only those near the mouse show."""
        marks = [*sighting_marks(found.move.scene, found.first_sightings or (), found.move.model.height)]
        labels, point = [each for each in marks if isinstance(each, Label)], self.pointer and self.pointer.point
        if len(labels) > _MOST_LABELS:
            labels = [each for each in labels if point and math.dist(each.at[:2], point[:2]) < _NEAR]
        return [*(each for each in marks if not isinstance(each, Label)), *labels]

    def labelled(self) -> Collection[str]:
        return [self._made[1].id] if self._made else []

    def back_out(self) -> bool:
        had_route = bool(self._shown and self._shown.end)
        self.change(via=(), to=None)
        is_searching = self.preview is None  # so the reach would be searched for all over again
        self.previews.stop()
        return had_route and not is_searching

    def deactivate(self) -> None:
        self.change(via=(), to=None)
