"""A dialog that another one opens, and that leads back to it."""

from ...scene.errors import SceneError
from ..desk import Desk
from ..dialogs.dialog import Dialog
from ..gui import widgets


class Aside(Dialog):
    def __init__(self, inner: Dialog, back_to: Dialog) -> None:
        self.title, self.width, self._inner, self._back_to = inner.title, inner.width, inner, back_to

    def fill(self, desk: Desk) -> None:
        try:
            with widgets.recovering():
                self._inner.fill(desk)
        except SceneError as error:
            self._inner.problem, desk.dialog = str(error), self
        if desk.dialog is None:
            self.cancel(desk)
        elif not isinstance(desk.dialog, Aside):
            desk.dialog = Aside(desk.dialog, self._back_to)

    def cancel(self, desk: Desk) -> None:
        desk.dialog = self._back_to
