"""The planner as a tool. Models are dragged freely, and the rest is up to the page that is open."""

from collections.abc import Iterable
from typing import TypeVar

from imgui_bundle import imgui

from ...render.marks import Mark
from ..gui import widgets
from ..pointer import Pointer
from ..state import Desk
from ..tools.move import Move
from ..tools.tool import Drag, look_around
from .deploy_page import Deploying
from .page import Page, select
from .plans_page import Plans
from .set_up_page import SettingUp
from .threats_page import Threats

AnyPage = TypeVar("AnyPage", bound=Page)
PAGES: tuple[type[Page], ...] = Threats, Deploying, Plans, SettingUp


class Planner(Move):
    shows_rulings = shows_shading = False

    def __init__(self, desk: Desk) -> None:
        self._pages = {kind: kind(desk) for kind in PAGES}
        self.page = self._pages[Threats]

    def turn_to(self, kind: type[AnyPage]) -> AnyPage:
        page = self._pages[kind]
        assert isinstance(page, kind)
        if page is not self.page:
            self.page.put_down()
        self.page = page
        return page

    def hint(self, desk: Desk) -> str:
        return super().hint(desk) if desk.is_dragging and self._hovered else self.page.hint

    def hover(self, desk: Desk, pointer: Pointer | None) -> None:
        super().hover(desk, pointer)
        self.page.hover(pointer)

    def press(self, desk: Desk, press: Pointer) -> Drag:
        self.page.hover(None)
        if press.model:
            select(desk, press.model.id)
            yield from super().press(desk, press)
        elif (yield from look_around(desk, press)):
            self.page.click(press)

    def marks(self, desk: Desk) -> Iterable[Mark]:
        return *super().marks(desk), *self.page.marks()

    def panel(self, desk: Desk) -> None:
        if kind := widgets.chips("page", {kind: kind.title for kind in PAGES}, type(self.page)):
            self.turn_to(kind)
        imgui.separator()
        if desk.engine.is_ready:
            self.page.panel()
        else:
            widgets.note("Planning waits for the sight engine to be compiled.")

    def back_out(self, desk: Desk) -> bool:
        return self.page.back_out()

    def put_down(self, desk: Desk) -> None:
        self.page.put_down()


def open_page(desk: Desk, kind: type[AnyPage]) -> AnyPage:
    planner = desk.tool if isinstance(desk.tool, Planner) else desk.take_up(Planner)
    return planner.turn_to(kind)
