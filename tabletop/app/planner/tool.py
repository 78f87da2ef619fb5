"""The planner as a tool. Models are dragged freely, and the rest is up to the page that is open."""

from collections.abc import Iterable
from typing import TypeVar, cast

from imgui_bundle import imgui

from ...render.marks import Mark
from ..gui import widgets
from ..pointer import Pointer
from ..state import AppState
from ..tools.move import MoveTool
from ..tools.tool import Drag, look_around
from .deploy_page import DeployPage
from .page import Assumptions, ForcePage, Page
from .plans_page import PlansPage
from .setup_page import SetupPage
from .threats_page import ThreatsPage

AnyPage = TypeVar("AnyPage", bound=Page)
PAGES: tuple[type[Page], ...] = ThreatsPage, DeployPage, PlansPage, SetupPage


class PlanTool(MoveTool):
    shows_rulings = shows_shading = False

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.assumed = Assumptions()
        self._pages = {kind: kind(app, self.assumed) for kind in PAGES}
        self._threats = cast(ThreatsPage, self._pages[ThreatsPage])
        self._selected: str | None = None  # as it was in the last frame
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
            subject = self._threats.subject
            self.app.select(press.model.id)
            self._selected = press.model.id
            yield from super().press(press)
            # An enemy is dragged to see what that does to the plan, and clicked to plan for it.
            was_dragged = self.app.document.settled.find_model(press.model.id) != press.model
            if not (was_dragged and subject and subject.team != press.model.team):
                self.assumed.model = press.model.id
        elif (yield from look_around(self.app.viewpoint, press)):
            self.page.click(press)

    def marks(self) -> Iterable[Mark]:
        drawn = self._threats.drawn if isinstance(self.page, ForcePage) else None
        return *super().marks(), *([drawn.colours] if drawn else ()), *self.page.marks()

    def panel(self) -> None:
        if kind := widgets.chips("page", {kind: kind.title for kind in PAGES}, type(self.page)):
            self.switch_to(kind)
        imgui.separator()
        if self.app.selection.model not in (None, self._selected):
            self.assumed.model = self.app.selection.model
        self._selected = self.app.selection.model
        if self.app.kernels.is_ready:
            if isinstance(self.page, ForcePage):
                self._threats.follow()
            self.page.panel()
            if isinstance(self.page, ForcePage) and self.page is not self._threats:
                self._threats.legend()
        else:
            widgets.note("Planning waits for the sight engine to be compiled.")

    def back_out(self) -> bool:
        return self.page.back_out()

    def deactivate(self) -> None:
        self.page.deactivate()
        self._threats.maps.forget()


def open_page(app: AppState, kind: type[AnyPage]) -> AnyPage:
    planner = app.tool if isinstance(app.tool, PlanTool) else app.use_tool(PlanTool)
    planner.assumed.model = planner.assumed.model or app.selection.model
    return planner.switch_to(kind)
