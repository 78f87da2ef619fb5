"""The planner as a tool. Models are dragged freely, and the rest is up to the page that is open."""

from collections.abc import Iterable
from typing import TypeVar

from imgui_bundle import imgui

from ...render.marks import Mark
from ..gui import widgets
from ..pointer import Pointer
from ..state import AppState
from ..tools.move import MoveTool
from ..tools.tool import Drag, look_around
from .deploy_page import DeployPage
from .page import Page
from .plans_page import PlansPage
from .setup_page import SetupPage
from .threats_page import ThreatsPage

AnyPage = TypeVar("AnyPage", bound=Page)
PAGES: tuple[type[Page], ...] = ThreatsPage, DeployPage, PlansPage, SetupPage


class PlanTool(MoveTool):
    shows_rulings = shows_shading = False

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._pages = {kind: kind(app) for kind in PAGES}
        self.page = self._pages[ThreatsPage]

    def switch_to(self, kind: type[AnyPage]) -> AnyPage:
        page = self._pages[kind]
        assert isinstance(page, kind)
        if page is not self.page:
            self.page.deactivate()
        self.page = page
        return page

    def hint(self) -> str:
        return super().hint() if self.app.is_dragging and self._hovered else self.page.hint()

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        self.page.hover(pointer)

    def press(self, press: Pointer) -> Drag:
        self.page.hover(None)
        if press.model:
            self.app.select(press.model.id)
            yield from super().press(press)
        elif (yield from look_around(self.app.viewpoint, press)):
            self.page.click(press)

    def marks(self) -> Iterable[Mark]:
        return *super().marks(), *self.page.marks()

    def panel(self) -> None:
        if kind := widgets.chips("page", {kind: kind.title for kind in PAGES}, type(self.page)):
            self.switch_to(kind)
        imgui.separator()
        if self.app.kernels.is_ready:
            self.page.panel()
        else:
            widgets.note("Planning waits for the sight engine to be compiled.")

    def back_out(self) -> bool:
        return self.page.back_out()

    def deactivate(self) -> None:
        self.page.deactivate()


def open_page(app: AppState, kind: type[AnyPage]) -> AnyPage:
    planner = app.tool if isinstance(app.tool, PlanTool) else app.use_tool(PlanTool)
    return planner.switch_to(kind)
