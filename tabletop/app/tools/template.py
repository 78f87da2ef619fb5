"""Aims any of the game's templates, and lists who is caught."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from imgui_bundle import imgui

from ...explain.area_marks import placement_marks
from ...explain.palette import BAD, CAUTION, GOOD
from ...explain.tape import End
from ...games import referee_of, ruleset_of
from ...render.marks import Icon, Mark
from ...rules.profiles import weapons_of
from ...rules.templates.aiming import aim_to_catch
from ...rules.templates.placement import place_template
from ...rules.templates.template import Placement, Template
from ...scene import Model, Scene, SceneError
from ..background import Background
from ..gui import widgets
from ..panels.odds import not_applied
from ..panels.ruling import reasons
from ..pointer import Pointer
from ..state import AppState
from .tool import Drag, Tool

_TARGETS = {"point": "a spot", "model": "a model", "cube": "a cube"}


class TemplateTool(Tool):
    shows_rulings = False

    def __init__(self, app: AppState) -> None:
        self.app = app
        self._name, self._size = "", ""
        self._weapon: str | None = None
        self._aim: End | None = None
        self._is_pinned = False
        self._outcome: Background[tuple[Scene, Placement | str]] = Background(app.wake)

    def hint(self) -> str:
        if not self.app.selected:
            return "Click the model that is shooting."
        return f"{self._how_to_aim()}, and click to leave the template there. Esc lifts it."

    def hover(self, pointer: Pointer | None) -> None:
        if pointer and not self._is_pinned:
            self._aim_at(pointer)

    def press(self, press: Pointer) -> Drag:
        if not self.app.selected:
            self.app.select(press.model.id if press.model else None)
            return
        pointer: Pointer | None = press
        while pointer:
            self._aim_at(pointer)
            self._is_pinned, pointer = self._aim is not None, (yield)

    def back_out(self) -> bool:
        was_pinned, self._is_pinned = self._is_pinned, False
        return was_pinned

    def placed(self) -> tuple[Scene, Placement] | None:
        outcome = self._outcome.result
        return (outcome[0], outcome[1]) if self.app.selected and outcome and isinstance(outcome[1], Placement) else None

    def marks(self) -> Iterable[Mark]:
        placed = self.placed()
        return placement_marks(*placed) if placed else ()

    def labelled(self) -> Collection[str]:
        placed = self.placed()
        return [each.model for each in placed[1].caught] if placed else ()

    def panel(self) -> None:
        widgets.heading("Template")
        titles = {template.name: template.title for template in ruleset_of(self.app.scene).sight.templates}
        self._name = widgets.chips("template", titles, self._template().name) or self._name
        if not self.app.selected:
            widgets.note("Click the model that is shooting.")
            self._outcome.forget()
            return
        self._settings(self.app.selected)
        self._ask(self.app.selected)
        if placed := self.placed():
            _report(*placed)
        else:
            outcome = self._outcome.result
            widgets.note(str(outcome[1]) if outcome else f"{self._how_to_aim()}.")

    def _how_to_aim(self) -> str:
        return f"Point at {_TARGETS[self._template().aimed_at]}"

    def _template(self) -> Template:
        templates = ruleset_of(self.app.scene).sight.templates
        return next((each for each in templates if each.name == self._name), templates[0])

    def _aim_at(self, pointer: Pointer) -> None:
        model = pointer.model if pointer.model and pointer.model.id != self.app.selection.model else None
        self._aim = model.id if model else None if self._template().aimed_at == "model" else pointer.point

    def _settings(self, shooter: Model) -> None:
        widgets.section(f"Fired by {shooter.label}")
        carried = {each.name: each.name for each in weapons_of(self.app.scene, shooter)}
        weapons = {None: "Any weapon that suits"} | carried
        self._weapon = widgets.choose("weapon", weapons, self._weapon if self._weapon in weapons else None, 190)
        if self._template().size is not None:
            imgui.same_line()
            self._size = widgets.field("size", self._size, "usual size")

    def _ask(self, shooter: Model) -> None:
        if self._aim is None:
            self._outcome.forget()
            return
        scene, template = self.app.scene, self._template()
        size = self._size.strip() if template.size is not None else ""
        shot = template.name, shooter, self._aim, size or None, self._weapon
        aim, place = self._aim, partial(place_template, referee_of(scene), *shot[:2], size=shot[3], weapon=shot[4])

        def outcome() -> Iterator[tuple[Scene, Placement | str]]:
            try:
                target = scene.find_model(aim) if isinstance(aim, str) and template.aimed_at == "point" else None
                yield scene, place(aim_to_catch(shooter, target, place) if target else aim)
            except SceneError as error:
                yield scene, str(error).removeprefix(f"{scene.title}: ")

        self._outcome.ask((scene, shot), outcome)


def _report(scene: Scene, placement: Placement) -> None:
    widgets.heading(*(("The shot is allowed", GOOD) if placement.allowed else ("The shot is not allowed", BAD)))
    widgets.section(f"{len(placement.caught)} caught" if placement.caught else "Nobody is caught")
    for caught in placement.caught:
        icon, colour = (Icon.SHIELD, CAUTION) if caught.in_cover else (Icon.BLAST, BAD)
        widgets.with_icon(icon, colour, f"{scene.model(caught.model).label}: {caught.reason}")
    if placement.cubes:
        widgets.note(f"Cubes reached: {', '.join(placement.cubes)}")
    widgets.section("Why")
    reasons(placement.cited, size=15)
    not_applied(tuple(placement.not_applied))
