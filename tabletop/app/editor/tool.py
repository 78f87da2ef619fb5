"""The editor as a tool. It hands the mouse and most of the side panel to the mode that is on."""

from collections.abc import Iterable

from ...explain.verdict import question_of, verdict_of
from ...render.marks import Mark
from ..gui import forms, widgets
from ..planner.set_up_checker import Inspector
from ..pointer import Pointer
from ..state import Desk
from ..tools.tool import Drag, Tool
from .board_mode import BoardFigures
from .draw_modes import DrawBlock, DrawWall, DrawZone
from .kit_browser import KitBrowser
from .mode import Mode
from .place_modes import CutOpening, PlaceMarker, PlaceModel, PlacePanel
from .select_mode import Select
from .state import Bench

MODES: tuple[type[Mode], ...] = (
    *(Select, KitBrowser, DrawWall, DrawBlock, CutOpening, PlacePanel),
    *(PlaceModel, PlaceMarker, DrawZone, BoardFigures),
)
_GRIDS = {0.0: "None", 0.25: '1/4"', 0.5: '1/2"', 1.0: '1"'}


class Editor(Tool):
    shows_shading = False

    def __init__(self, desk: Desk) -> None:
        self.bench, self.inspector = Bench(desk), Inspector(desk)
        self._modes = {kind: kind(self.bench) for kind in MODES}
        self.mode = self._modes[Select]

    def switch_to(self, kind: type[Mode]) -> None:
        self.mode.put_down()
        self.mode = self._modes[kind]

    def hint(self, desk: Desk) -> str:
        return self.mode.hint

    def hover(self, desk: Desk, pointer: Pointer | None) -> None:
        self.mode.hover(pointer and self.bench.over_settled(pointer))

    def press(self, desk: Desk, press: Pointer) -> Drag:
        return self.mode.press(self.bench.over_settled(press))

    def marks(self, desk: Desk) -> Iterable[Mark]:
        return *self.inspector.marks(), *self.mode.marks()

    def panel(self, desk: Desk) -> None:
        offered = {kind: kind.title for kind in MODES if desk.scene.board.cube or not kind.needs_cubes}
        if kind := widgets.chips("mode", offered, type(self.mode)):
            self.switch_to(kind)
        forms.label("Grid", 40)
        grid = widgets.chips("grid", _GRIDS, self.bench.grid)
        self.bench.grid = self.bench.grid if grid is None else grid
        self.inspector.folded()
        rulings = desk.answers.rulings
        if rulings and rulings.on_target:
            verdict = verdict_of(rulings.scene, rulings.on_target)
            words = f"{question_of(rulings.scene, rulings.on_target)} {verdict.word}"
            widgets.with_icon(verdict.icon, verdict.colour, words, verdict.colour)
        if not isinstance(self.mode, Select):
            widgets.section(self.mode.menu_title)
        self.mode.panel()

    def back_out(self, desk: Desk) -> bool:
        if self.mode.back_out():
            return True
        was_adding = not isinstance(self.mode, Select)
        self.switch_to(Select)
        return was_adding

    def put_down(self, desk: Desk) -> None:
        self.mode.put_down()


def start_editing(desk: Desk, mode: type[Mode] = Select, ids: tuple[str, ...] = ()) -> None:
    editor = desk.take_up(Editor)
    editor.switch_to(mode)
    editor.bench.ids = ids or editor.bench.ids


def start_tracing(desk: Desk) -> None:
    desk.viewpoint.show_whole(desk.scene, from_above=True)
    start_editing(desk, PlaceModel)
    desk.tool_of(Editor).bench.grid = 0.0
