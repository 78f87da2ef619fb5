"""Asks for the name, game and size of an empty table."""

from collections.abc import Callable

from .. import files
from ..dialogs.dialog import Dialog
from ..gui import forms
from ..state import AppState
from ..table_form import TableForm


class NewTable(Dialog):
    title = "New table"

    def __init__(self, app: AppState, then: Callable[[AppState], None]) -> None:
        self._form, self._name, self._then = TableForm(app.scene.rules), "New table", then

    def fill(self, app: AppState) -> None:
        self._name = forms.text_row("Name", self._name)
        self._form.fill()
        if self.answer(app, "Start building"):
            files.start_afresh(app, self._form.table(self._name), self._then)
