"""Colours a model's reach by what it could shoot from each spot, and what would shoot back."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from imgui_bundle import imgui, imgui_ctx

from ...explain.firing_marks import (
    NUMBERED,
    firing_colours,
    firing_legend,
    lines_of_fire,
    numbers,
    shot_lines,
    spot_sentence,
)
from ...explain.palette import BAD
from ...explain.route_marks import route_marks
from ...games import referee_of
from ...planning.firing import FiringMap, FiringSpot, firing_maps, longest_before_a_shot
from ...render.marks import Icon, Mark
from ...rules.movement.route import Route
from ...rules.movement.routes import modes_of, route_to
from ...scene import Model, Scene
from ..background import LiveResult
from ..game.tool import PlayTool
from ..gui import forms, widgets
from ..panels.odds import not_applied
from ..pointer import Pointer
from ..state import AppState
from ..tools.move import MoveTool
from ..tools.tool import Drag, Tool, look_around

_ANY = ""
_colours, _numbers = lru_cache(maxsize=1)(firing_colours), lru_cache(maxsize=1)(numbers)


class FiringTool(Tool):
    shows_rulings = shows_shading = False

    def __init__(self, app: AppState) -> None:
        self.app = app
        self.maps: LiveResult[FiringMap] = LiveResult(app.wake)
        self._routes: LiveResult[Route] = LiveResult(app.wake)
        self.target: str | None = None
        self._move: str | None = None
        self._listed: FiringSpot | None = None  # the one that is pointed at in the panel

    @property
    def found(self) -> FiringMap | None:
        """The map of the selected model on the table as it is now."""
        return self.maps.result if self.maps.is_current and self.app.selected else None

    @property
    def spot(self) -> FiringSpot | None:
        """The one that is pointed at, on the table or in the panel."""
        point = self.pointer and not self.pointer.body and self.pointer.point
        return self._listed or (self.found.near(point) if self.found and point else None)

    def hint(self) -> str:
        if self.app.selected:
            return "Point at a spot for its route and its shots. Click to go there. Click an enemy to aim at it alone."
        return "Click a model to see where it could shoot from."

    def press(self, press: Pointer) -> Drag:
        if not (yield from look_around(self.app.viewpoint, press)):
            return
        selected, clicked = self.app.selected, press.body
        if clicked and selected and self.app.scene.are_enemies(selected, clicked):
            self.target = None if clicked.id == self.target else clicked.id
        elif clicked:
            self.app.select(clicked.id)
        elif self.found and press.point and (spot := self.found.near(press.point)):
            self._go_to(self.found, spot)

    def _go_to(self, found: FiringMap, spot: FiringSpot) -> None:
        """Moves the model there, and shows the ruling on its best shot. In a game it is that model's move."""
        app, shot = self.app, spot.shot(self.target)
        if (game := app.document.game) and game.state.round:
            app.use_tool(PlayTool).controller.move(found.model, spot.at)
            return
        app.change_model("move", replace(found.model, at=spot.at))
        app.use_tool(MoveTool)
        app.select(found.model.id, shot and shot.id)

    def marks(self) -> Iterator[Mark]:
        if found := self.found:
            yield _colours(found, self.target)
            if spot := self.spot:
                yield from lines_of_fire(found, spot, self.target)
                if self._routes.is_current and self._routes.result and spot.cost:
                    yield from route_marks(found.scene, self._routes.result)[1:]
            yield from _numbers(found, self.target)

    def labelled(self) -> Collection[str]:
        """Names would hide the numbers, so the model and its friends go without."""
        model = self.app.selected
        return [each.id for each in self.app.scene.models if model and each.team == model.team]

    def panel(self) -> None:
        scene, model, self._listed = self.app.document.settled, self.app.selected, None
        widgets.heading(f"Where should {model.label} go?" if model else "Firing positions")
        if model is None or not self.app.kernels.is_ready:
            widgets.text("Click a model, and its reach is coloured by the wounds it would deal and take at each spot.")
            return
        move = self._options(scene, model)
        self.maps.follow((scene, model.id, move), lambda: firing_maps(scene, model, move))
        if self.maps.problem:
            widgets.caution(self.maps.problem, BAD)
        elif found := self.found:
            self._findings(found)
        else:
            widgets.note("Working it out…")

    def _options(self, scene: Scene, model: Model) -> str:
        modes = {
            each.name: each.name
            for each in modes_of(referee_of(scene), model)
            if each.may_then_shoot and not each.needs
        }
        move = self._move if self._move and self._move in modes else longest_before_a_shot(scene, model).name
        if len(modes) > 1:
            self._move = move = widgets.switch("move", modes, move)
        enemies = {_ANY: "Any enemy"} | {each.id: each.label for each in scene.enemies_of(model)}
        self.target = (
            forms.choice_row("Target", enemies, self.target if self.target and self.target in enemies else _ANY) or None
        )
        return move

    def _findings(self, found: FiringMap) -> None:
        for rank, spot in enumerate(found.best(NUMBERED, self.target), 1):
            with imgui_ctx.begin_group():
                was_chosen = widgets.button(str(rank), rank == 1, (28, 0), "Go there.")
                imgui.same_line()
                widgets.text(spot_sentence(found, spot, self.target), size=15)
            self._listed = spot if imgui.is_item_hovered() else self._listed
            if was_chosen:
                self._go_to(found, spot)
        if found.cell == found.step and not found.best(1, self.target):
            widgets.caution(f"It has no shot{' at that enemy' * bool(self.target)} from anywhere in reach.")
        for colour, words in firing_legend(found, self.target):
            widgets.with_icon(Icon.DOT, colour, words)
        if found.cell > found.step:
            imgui.progress_bar(self.maps.share_done, (-1, 0), "Refining…")
        widgets.note(
            " ".join(("The trade is the wounds of its best shot, less those of every shot back.", *found.notes))
        )
        not_applied(found.not_applied)
        if pointed_at := self.spot:
            scene, to = found.scene, pointed_at.at
            self._routes.follow(
                (scene, found.model.id, to), lambda: [route_to(referee_of(scene), found.model, to, found.move)]
            )
            widgets.section(spot_sentence(found, pointed_at, self.target))
            for line in shot_lines(found, pointed_at):
                widgets.text(line, size=15)

    def deactivate(self) -> None:
        self.maps.forget()
        self._listed = None
