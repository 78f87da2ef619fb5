"""Edits a thing as the text of its table in the scene file."""

from ...files.editing.keys import text_of
from ...files.editing.keys import with_text
from ..dialogs.dialog import Dialog
from ..dialogs.progress import wait_for
from ..gui import widgets
from ..gui.keys import was_pressed
from ..precompute import prepared
from ..state import Desk
from .state import Bench
from imgui_bundle import imgui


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
