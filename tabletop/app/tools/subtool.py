"""One of several things that a tool switches between: a mode of the editor, or a page of the planner."""

from collections.abc import Iterable

from ...render.marks import Mark
from ..pointer import Pointer
from ..state import AppState


class Subtool:
    """Its methods are those of a `Tool`."""

    title: str
    hint = ""

    def __init__(self, app: AppState) -> None:
        self.app = app

    def hover(self, pointer: Pointer | None) -> None:
        pass

    def marks(self) -> Iterable[Mark]:
        return ()

    def panel(self) -> None:
        pass

    def back_out(self) -> bool:
        return False

    def deactivate(self) -> None:
        pass
