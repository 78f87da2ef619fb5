"""Moves a model by its game's rules: shades its reach, and follows the cheapest route as it is dragged."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

from imgui_bundle import imgui

from ...explain.palette import BAD, TAPE
from ...explain.route_marks import route_marks, sighting_marks
from ...render.colours import INK, WHITE, faded
from ...render.marks import Glow, Label, Mark
from ...rules.moving.route import Route
from ...rules.moving.routes import modes_of
from ...scene.model import Model
from ..analysis import Selection
from ..gui import widgets
from ..gui.keys import as_shown, was_pressed
from ..live_result import Live
from ..model_drag import Grip
from ..pointer import Pointer
from ..state import Desk
from ..tools.tool import Drag, Tool, first_move, look_around
from .planned_move import Itinerary, Journey, itineraries
from .route_panel import mode_chips, route_section

_MOST_LABELS, _NEAR = 3, 1.0


class RouteTool(Tool):
    shows_rulings = shows_shading = False

    def __init__(self, desk: Desk) -> None:
        self.live: Live[Itinerary] = Live(desk.wake)
        self.journey: Journey | None = None
        self._pointer: Pointer | None = None
        self._is_held = False
        self._moves_when_known = False  # it was let go before its route had been found
        self._made: tuple[Journey, Model] | None = None  # the last move, which stays drawn, and the model after it

    @property
    def itinerary(self) -> Itinerary | None:
        """During a drag it may be about where the mouse was a moment ago."""
        found, shown = self.live.result, self._shown
        return found if found and shown and found.journey[:4] == shown[:4] and not self.live.problem else None

    @property
    def route(self) -> Route | None:
        """That of the move that is yet to be made, once it is known."""
        found = self.itinerary
        return found.route if found and found.journey == self.journey else None

    @property
    def _shown(self) -> Journey | None:
        return self._made[0] if self._made else self.journey

    def hint(self, desk: Desk) -> str:
        if self._is_held:
            return "Let go to make the move. Space drops a waypoint. Shift keeps it on its level. Esc gives up."
        if desk.selected:
            return as_shown("Drag the model to move it. Click a spot to try a route. Ctrl+click adds a waypoint.")
        return "Click a model to see all that it can reach. Drag it to move it by the rules."

    def hover(self, desk: Desk, pointer: Pointer | None) -> None:
        self._pointer = pointer

    def press(self, desk: Desk, press: Pointer) -> Drag:
        is_own_label = press.model is not None and press.model.id == desk.selection.model and not press.body
        if press.model and not is_own_label and not desk.viewpoint.gaze:
            desk.selection = Selection(press.model.id)
            yield from self._carry(desk, press)
        elif (yield from look_around(desk, press)) and press.point and self.journey:
            grip = Grip.by_the_foot(self.journey.scene, self.journey.model, press)
            spot = grip.model_at(press, desk.options.snapping).at
            self.change(**{"via": (*self.journey.via, spot)} if press.ctrl else {"to": spot})

    def _carry(self, desk: Desk, press: Pointer) -> Drag:
        self._made = self._pointer = None
        self._keep_up(desk)
        journey, pointer = self.journey, (yield from first_move(press))
        if journey is None or pointer is None:
            return
        grip, self._is_held = Grip(journey.scene, journey.model, press), True
        try:
            while pointer:
                self.change(to=self._enemy_under(pointer) or grip.model_at(pointer, desk.options.snapping).at)
                pointer = yield
            self._moves_when_known = True
        except GeneratorExit:
            self.journey = journey
            raise
        finally:
            self._is_held = False

    def _enemy_under(self, pointer: Pointer) -> str | None:
        journey, other = self.journey, None if pointer.alt else pointer.model
        is_enemy = journey and other and not journey.via and journey.scene.are_enemies(journey.model, other)
        return other.id if other and is_enemy else None

    def change(self, **fields: object) -> None:
        if self.journey:
            self.journey = self.journey._replace(**fields)  # type: ignore[arg-type]
        self._made, self._moves_when_known = None, False

    def make_move(self, desk: Desk) -> None:
        """Whether or not it is legal: the players are in charge."""
        if self.journey and (route := self.route):
            moved = replace(self.journey.model, at=route.to)
            desk.change_model("move", moved)
            self._made = self.journey, moved
            self.journey = self.journey._replace(via=(), to=None)

    def _keep_up(self, desk: Desk) -> None:
        """Another model, or a changed table, starts another journey. The way of moving is kept if it can be."""
        scene, model, old = desk.document.settled, desk.selected, self.journey
        if self._made and self._made[1] != model:
            self._made = None
        if model is None:
            self.journey = None
        elif old is None or old[:2] != (scene, model):
            modes = [mode.name for mode in modes_of(scene, model) if not mode.needs]
            mode = old.mode if old and old.mode in modes else modes[0]
            self.journey, self._moves_when_known = Journey(scene, model, mode, bool(old and old.careful)), False
        if (shown := self._shown) and desk.engine.is_ready:
            self.live.follow(shown, lambda: itineraries(shown))

    def panel(self, desk: Desk) -> None:
        if self._is_held and was_pressed("Space") and self.journey and isinstance(self.journey.to, tuple):
            self.change(via=(*self.journey.via, self.journey.to), to=None)
        self._keep_up(desk)
        if self._moves_when_known and (route := self.route):
            self._moves_when_known = False
            if route.in_reach is not False:
                self.make_move(desk)
        if self.journey is None:
            widgets.heading("Move by the rules", size=24)
            widgets.text("Click a model to shade all that it can reach. Drag it to see the route and what it costs.")
            return
        if changes := mode_chips(self.journey):
            self.change(**changes)
            desk.wake()
        self._outcome(desk, self.journey)

    def _outcome(self, desk: Desk, journey: Journey) -> None:
        found = self.itinerary
        if self.live.problem:
            widgets.caution(self.live.problem, BAD)
        elif found is None or (found.route is None and journey.end):
            widgets.note("Working it out…")
        elif found.route is None:
            widgets.note("Shaded: all that one such move reaches. Drag onto an enemy to close with it.")
        else:
            route_section(found, found.route, is_made=bool(self._made))
        if journey.end and not self._is_held:
            imgui.spacing()
            if route := self.route:
                is_legal = route.in_reach is not False
                if widgets.button("Make the move" if is_legal else "Move there anyway", is_legal):
                    self.make_move(desk)
                imgui.same_line()
            if widgets.button("Clear"):
                self.change(via=(), to=None)

    def marks(self, desk: Desk) -> Iterator[Mark]:
        found, shown = self.itinerary, self._shown
        if self._pointer and self._pointer.model and not desk.is_dragging:
            yield Glow(self._pointer.model.id, faded(WHITE, 0.3))
        if found and not self._made:
            yield found.reach
        if found and found.route and shown and shown.end:
            yield from route_marks(found.journey.scene, found.route)
            yield from self._sightings(found)
        for number, point in enumerate(shown.via if shown else (), 1):
            yield Label(point, str(number), ink=INK, plate=TAPE, size=12, is_fixed=True)

    def _sightings(self, found: Itinerary) -> list[Mark]:
        """Many labels would bury the route, so then only the dots near the mouse are named."""
        marks = [*sighting_marks(found.journey.scene, found.glimpses or (), found.journey.model.height)]
        labels, point = [each for each in marks if isinstance(each, Label)], self._pointer and self._pointer.point
        if len(labels) > _MOST_LABELS:
            labels = [each for each in labels if point and math.dist(each.at[:2], point[:2]) < _NEAR]
        return [*(each for each in marks if not isinstance(each, Label)), *labels]

    def labelled(self, desk: Desk) -> Collection[str]:
        return [self._made[1].id] if self._made else []

    def back_out(self, desk: Desk) -> bool:
        had_route = bool(self._shown and self._shown.end)
        self.change(via=(), to=None)
        return had_route

    def put_down(self, desk: Desk) -> None:
        self.change(via=(), to=None)
