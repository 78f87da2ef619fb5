"""The page that checks a set-up, places what is left of a game's pool of terrain, and compares the sides."""

from collections import Counter
from collections.abc import Iterator

from imgui_bundle import imgui

from ...explain.setup_marks import room_marks
from ...explain.verdict import BAD, GOOD, MUTED
from ...planning.fairness import MEASURES, Fairness, fairness_of
from ...render.colours import WHITE, team_colours
from ...render.marks import Mark
from ...rules.checks import room_for_piece
from ...rules.handbooks import set_up_of
from ...scene.editing.adding import add_piece
from ...scene.kit import kit_piece
from ...scene.scene import Scene
from ..desk import Desk
from ..gui import widgets
from ..live import Live
from ..picking import Pointer
from .inspector import Inspector, summary_of
from .page import Page
from .tables import GenerateTable, ScenarioPicker, swap_sides

_COLUMNS = 0, 90, 155, 212


class SettingUp(Page):
    title = "Set-up"
    hint = "Faults are red and advice is amber. Point at one in the list to find it. Drag a model to mend it."

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.inspector = Inspector(desk)
        self.fairness: Live[Fairness] = Live(desk.wake)
        self.room: Live[tuple[Mark, ...]] = Live(desk.wake)
        self._template: str | None = None  # the kit's name for the one in hand

    def click(self, pointer: Pointer) -> None:
        if self._template and pointer.point:
            scene = add_piece(self.desk.document.settled, self._template, pointer.point[:2])
            self.desk.commit("placing a template", scene)

    def marks(self) -> Iterator[Mark]:
        yield from self.inspector.marks(with_room=not self._template)
        if self._template and self.room.is_current:
            yield from self.room.result or ()

    def put_down(self) -> None:
        self._template = None

    def panel(self) -> None:
        desk, scene = self.desk, self.desk.document.settled
        if findings := self.inspector.follow():
            widgets.heading(*summary_of(findings.report))
            self.inspector.listing(findings.report)
        self._pool(scene)
        self._sides(scene)
        widgets.section(f"Scenario: {scene.scenario}" if scene.scenario else "Scenario")
        if widgets.button("Choose…", tip="Ready-made zones and objectives."):
            ScenarioPicker(desk).open(desk)
        imgui.same_line()
        if widgets.button("Swap sides"):
            swap_sides(desk)
        imgui.same_line()
        if widgets.button("Generate…", tip="A legal, fair table from the kit."):
            GenerateTable(desk).open(desk)

    def _pool(self, scene: Scene) -> None:
        left = Counter(set_up_of(scene).still_to_place(scene))
        if self._template not in left:
            self._template = None
        if not left:
            return
        widgets.section("Still to place")
        labels = {name: f"{count} x {kit_piece(name).title}" for name, count in left.items()}
        if clicked := widgets.chips("template", labels, self._template):
            self._template = None if clicked == self._template else clicked
        if name := self._template:
            self.room.follow((scene, name), lambda: [room_marks(room_for_piece(scene, kit_piece(name).piece))])
            is_full = self.room.is_current and not self.room.result
            widgets.note(
                "There is no room for it, unless it is turned." if is_full else "Click in the green to place it."
            )
        else:
            widgets.note("The whole of the next one must lie in the green. Choose one to see where its middle may go.")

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
