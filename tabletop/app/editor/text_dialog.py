"""Edits a thing as the text of its table in the scene file."""

from imgui_bundle import imgui

from ...files.editing.keys import text_of, with_text
from ..dialogs.dialog import Dialog
from ..dialogs.progress import precomputed, wait_for
from ..gui import widgets
from ..gui.keys import was_pressed
from ..gui.letters import shown
from ..state import AppState
from .state import EditorState


class TextDialog(Dialog):
    width = 640

    def __init__(self, editor: EditorState, id: str) -> None:
        self.title, self._editor, self._id, self._text = id, editor, id, text_of(editor.scene, id)

    def fill(self, app: AppState) -> None:
        widgets.note("Every key of the scene file can be used here. Ctrl+Enter applies it.")
        self._text = imgui.input_text_multiline("##text", shown(self._text), (-1, 340))[1]
        is_new_line = imgui.is_item_active() and was_pressed("Enter")
        if (self.answer(app, "Apply") and not is_new_line) or was_pressed("Ctrl+Enter"):
            editor, scene, schema = self._editor, self._editor.scene, self._editor.schema
            wait_for(
                app,
                f"Changing {self._id}",
                lambda: precomputed(with_text(scene, self._id, self._text, schema)),
                lambda after: editor.commit(f"changing {self._id}", after),
            )
