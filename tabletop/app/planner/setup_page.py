"""The page that checks a set-up, places what is left of a game's pool of terrain, and compares the sides."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import shapely
from imgui_bundle import imgui

from ...explain.palette import BAD, GOOD, MUTED
from ...explain.play_marks import piece_marks
from ...explain.setup_marks import room_marks
from ...files.editing.additions import add_piece
from ...files.kit import kit_piece
from ...games import referee_of, ruleset_of
from ...planning.fairness import MEASURES, Fairness, fairness_of
from ...render.colours import WHITE, team_colours
from ...render.marks import Mark
from ...rules.setup.checks import room_for_piece
from ...scene import Scene
from ..background import LiveResult
from ..gui import widgets
from ..gui.forms import turn_row
from ..pointer import Pointer
from ..state import AppState
from .generate_dialog import GenerateDialog
from .page import Assumptions, Page
from .scenario_dialog import ScenarioDialog, swap_sides
from .setup_checker import SetupChecker, summary_of

_COLUMNS = 0, 90, 155, 212


class SetupPage(Page):
    title = "Set-up"
    usage = "Faults are red and advice is amber. Point at one in the list to find it. Drag a model to mend it."

    def __init__(self, app: AppState, assumed: Assumptions) -> None:
        super().__init__(app, assumed)
        self.checker = SetupChecker(app)
        self.fairness: LiveResult[Fairness] = LiveResult(app.wake)
        self.room: LiveResult[shapely.Geometry] = LiveResult(app.wake)
        self._template: str | None = None  # the kit's name for the one in hand
        self._turn = 0.0

    def click(self, pointer: Pointer) -> None:
        if self._template and pointer.point:
            scene = add_piece(self.app.document.settled, self._template, pointer.point[:2], turn=self._turn)
            self.app.commit("placing a template", scene)

    def marks(self) -> Iterator[Mark]:
        yield from self.checker.marks(with_room=not self._template)
        room = self.room.result if self.room.is_current else None
        if self._template and room is not None:
            yield from room_marks(room)
            if self.pointer and self.pointer.point and not self.pointer.model:
                x, y, _ = self.pointer.point
                held = replace(kit_piece(self._template).piece, at=(x, y, 0.0), turn=self._turn)
                yield from piece_marks(held, bool(shapely.intersects_xy(room, x, y)))

    def back_out(self) -> bool:
        was_held, self._template = self._template is not None, None
        return was_held

    def deactivate(self) -> None:
        self._template = None

    def panel(self) -> None:
        app, scene = self.app, self.app.document.settled
        if findings := self.checker.follow():
            widgets.heading(*summary_of(findings.report))
            self.checker.listing(findings.report)
        self._pool(scene)
        self._sides(scene)
        widgets.section(f"Scenario: {scene.scenario}" if scene.scenario else "Scenario")
        if widgets.button("Choose…", tip="Ready-made zones and objectives."):
            ScenarioDialog(app).open(app)
        imgui.same_line()
        if widgets.button("Swap sides"):
            swap_sides(app)
        imgui.same_line()
        if widgets.button("Generate…", tip="A legal, fair table from the kit."):
            GenerateDialog(app).open(app)

    def _pool(self, scene: Scene) -> None:
        left = Counter(ruleset_of(scene).setup.still_to_place(scene))
        if self._template not in left:
            self._template = None
        if not left:
            return
        widgets.section("Still to place")
        labels = {name: f"{count} x {kit_piece(name).title}" for name, count in left.items()}
        if clicked := widgets.chips("template", labels, self._template):
            self._template = None if clicked == self._template else clicked
            self.app.select()  # or the keys that turn it would turn a model
        if self._template:
            self._in_hand(scene, self._template)
        else:
            widgets.note("The whole of the next one must lie in the green. Choose one to see where its middle may go.")

    def _in_hand(self, scene: Scene, name: str) -> None:
        self._turn = turn_row(self._turn, has_keys=not (self.app.selected or self.app.dialog))
        piece = replace(kit_piece(name).piece, turn=self._turn)
        self.room.follow((scene, piece), lambda: [room_for_piece(referee_of(scene), piece)])
        is_full = self.room.is_current and (self.room.result is None or self.room.result.is_empty)
        widgets.note("There is no room for it, unless it is turned." if is_full else "Click in the green to place it.")

    def _sides(self, scene: Scene) -> None:
        widgets.section("Fairness, in square inches")
        self.fairness.follow(scene, lambda: [fairness_of(scene)])
        found, colours = self.fairness.result, team_colours(scene)
        if self.fairness.problem:
            widgets.caution(self.fairness.problem, BAD)
        elif found is None or not found.sides:
            widgets.note("It takes two teams with deployment zones to compare." if found else "Working it out…")
        else:
            widgets.cells(_COLUMNS, *((each, MUTED) for each in ("Side", "Hidden", "Cover", "High ground")))
            ink = WHITE if self.fairness.is_current else MUTED
            for side in found.sides:
                figures = ((f"{getattr(side, measure):.0f}", ink) for measure in MEASURES)
                widgets.cells(_COLUMNS, (side.team, colours.get(side.team, WHITE)), *figures)
            for remark in found.remarks:
                widgets.caution(remark)
            if not found.remarks:
                widgets.text("The sides are even.", GOOD, 15)
