"""Rows of a form that each show and change a key of one thing's table."""

from collections.abc import Iterable
from typing import Any

from imgui_bundle import imgui

from ...files.editing.keys import table_of, with_keys
from ..gui import forms
from .state import EditorState


class KeysForm:
    def __init__(self, editor: EditorState, id: str) -> None:
        self.editor, self.id, self.table = editor, id, table_of(editor.scene, id)

    def change(self, **changes: Any) -> None:
        """Sets keys of the thing's table, as one edit. None takes a key out."""
        schema = self.editor.schema
        self.editor.change("changing", lambda scene: with_keys(scene, self.id, schema, **changes))

    def entries(self, title: str, *keys: str) -> None:
        if typed := forms.entries(title, {key: self.table.get(key) for key in keys}):
            self.change(**{key: text or None for key, text in typed.items()})

    def choice(self, title: str, key: str, choices: Iterable[str]) -> None:
        now = self.table.get(key, "")
        chosen = forms.choice_row(title, {each: each or "usual" for each in ("", *choices, now)}, now)
        if chosen != now:
            self.change(**{key: chosen or None})

    def tick(self, title: str, key: str) -> None:
        was_clicked, is_on = imgui.checkbox(title, self.table.get(key, False))
        if was_clicked:
            self.change(**{key: is_on})
