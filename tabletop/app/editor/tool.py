"""The editor as a tool. It hands the mouse and most of the side panel to the mode that is on."""

from collections.abc import Iterable

from ...explain.verdict import question_of, verdict_of
from ...render.marks import Mark
from ..gui import forms, widgets
from ..planner.setup_checker import SetupChecker
from ..pointer import Pointer
from ..state import AppState
from ..tools.tool import Drag, Tool
from .board_mode import BoardMode
from .draw_modes import DrawBlock, DrawWall, DrawZone
from .kit_browser import KitBrowser
from .mode import EditMode
from .place_modes import CutOpening, MarkMesh, PlaceMarker, PlaceModel, PlacePanel
from .select_mode import SelectMode
from .state import EditorState

MODES: tuple[type[EditMode], ...] = (
    *(SelectMode, KitBrowser, DrawWall, DrawBlock, CutOpening, MarkMesh, PlacePanel),
    *(PlaceModel, PlaceMarker, DrawZone, BoardMode),
)
_GRIDS = {0.0: "None", 0.25: '1/4"', 0.5: '1/2"', 1.0: '1"'}


class EditTool(Tool):
    shows_shading = False

    def __init__(self, app: AppState) -> None:
        self.app = app
        self.editor, self.checker = EditorState(app), SetupChecker(app)
        self._modes = {kind: kind(self.editor) for kind in MODES}
        self.mode = self._modes[SelectMode]

    def switch_to(self, kind: type[EditMode]) -> None:
        self.mode.deactivate()
        self.mode = self._modes[kind]

    def hint(self) -> str:
        return self.mode.hint()

    def hover(self, pointer: Pointer | None) -> None:
        self.mode.hover(pointer and self.editor.over_settled(pointer))

    def press(self, press: Pointer) -> Drag:
        return self.mode.press(self.editor.over_settled(press))

    def marks(self) -> Iterable[Mark]:
        return *self.checker.marks(), *self.mode.marks()

    def panel(self) -> None:
        offered = {kind: kind.title for kind in MODES if self.app.scene.board.cube or not kind.needs_cubes}
        if kind := widgets.chips("mode", offered, type(self.mode)):
            self.switch_to(kind)
        forms.label("Grid", 40)
        self.editor.grid = widgets.switch("grid", _GRIDS, self.editor.grid)
        self.checker.folded()
        rulings = self.app.analysis.rulings
        if rulings and rulings.on_target:
            verdict = verdict_of(rulings.scene, rulings.on_target)
            words = f"{question_of(rulings.scene, rulings.on_target)} {verdict.word}"
            widgets.with_icon(verdict.icon, verdict.colour, words, verdict.colour)
        if not isinstance(self.mode, SelectMode):
            widgets.section(self.mode.menu_title)
        self.mode.panel()

    def back_out(self) -> bool:
        if self.mode.back_out():
            return True
        was_adding = not isinstance(self.mode, SelectMode)
        self.switch_to(SelectMode)
        return was_adding

    def deactivate(self) -> None:
        self.mode.deactivate()


def start_editing(app: AppState, mode: type[EditMode] = SelectMode, ids: tuple[str, ...] = ()) -> None:
    tool = app.use_tool(EditTool)
    tool.switch_to(mode)
    tool.editor.ids = ids or tool.editor.ids


def start_tracing(app: AppState) -> None:
    app.viewpoint.show_whole(app.scene, from_above=True)
    start_editing(app, PlaceModel)
    app.tool_of(EditTool).editor.grid = 0.0
