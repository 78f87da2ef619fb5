"""The editor's questions: a new table, a piece for the kit, and anything as the text of its file."""

from collections.abc import Callable
from functools import partial

from imgui_bundle import imgui

from ...scene.editing.tables import text_of, with_text
from ...scene.kit import stand_ins
from ...scene.own_kit import add_to_kit
from ...scene.terrain import Piece
from .. import files
from ..desk import Desk
from ..dialogs.dialog import Dialog
from ..dialogs.waiting import wait_for
from ..gui import forms, widgets
from ..gui.keys import was_pressed
from ..preparing import prepared
from ..table_form import TableForm
from .bench import Bench


class NewTable(Dialog):
    title = "New table"

    def __init__(self, desk: Desk, then: Callable[[Desk], None]) -> None:
        self._form, self._name, self._then = TableForm(desk.scene.rules), "New table", then

    def fill(self, desk: Desk) -> None:
        self._name = forms.text_row("Name", self._name)
        self._form.fill()
        if self.answer(desk, "Start building"):
            files.start_afresh(desk, self._form.table(self._name), self._then)


class AddToKit(Dialog):
    title = "Add to my kit"

    def __init__(self, piece: Piece) -> None:
        self._piece, self._name, self._replacing = piece, "", ""
        self._stand_ins = {"": "Nothing", **{each.name: each.title for each in stand_ins()}}

    def fill(self, desk: Desk) -> None:
        widgets.note("It will be offered with the kit, on every table.")
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        self._name = forms.text_row("Title", self._name, f"My {self._piece.id}")
        self._replacing = forms.choice_row("Replaces", self._stand_ins, self._replacing)
        widgets.note("The kit's templates are stand-ins, which your own can replace on every map.")
        if self.answer(desk, "Add"):
            add = partial(
                add_to_kit, self._piece, self._name.strip() or f"My {self._piece.id}", self._replacing or None
            )
            wait_for(desk, self.title, add, lambda new: desk.say(f"{new.title} is in your kit."))


class AsText(Dialog):
    width = 640

    def __init__(self, bench: Bench, id: str) -> None:
        self.title, self._bench, self._id, self._text = id, bench, id, text_of(bench.scene, id)

    def fill(self, desk: Desk) -> None:
        widgets.note("Every key of the scene file can be used here. Ctrl+Enter applies it.")
        self._text = imgui.input_text_multiline("##text", self._text, (-1, 340))[1]
        is_new_line = imgui.is_item_active() and was_pressed("Enter")
        if (self.answer(desk, "Apply") and not is_new_line) or was_pressed("Ctrl+Enter"):
            bench, scene, schema = self._bench, self._bench.scene, self._bench.schema
            wait_for(
                desk,
                f"Changing {self._id}",
                lambda: prepared(with_text(scene, self._id, self._text, schema)),
                lambda after: bench.commit(f"changing {self._id}", after),
            )
