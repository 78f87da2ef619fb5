"""Asks for the name, game and size of an empty table."""

from collections.abc import Callable

from .. import files
from ..dialogs.dialog import Dialog
from ..gui import forms
from ..state import Desk
from ..table_form import TableForm


class NewTable(Dialog):
    title = "New table"

    def __init__(self, desk: Desk, then: Callable[[Desk], None]) -> None:
        self._form, self._name, self._then = TableForm(desk.scene.rules), "New table", then

    def fill(self, desk: Desk) -> None:
        self._name = forms.text_row("Name", self._name)
        self._form.fill()
        if self.answer(desk, "Start building"):
            files.start_afresh(desk, self._form.table(self._name), self._then)
