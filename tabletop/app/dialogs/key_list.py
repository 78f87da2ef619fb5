"""Lists what the mouse and the keys do."""

from collections.abc import Sequence

from imgui_bundle import imgui

from ...explain.palette import TAPE
from ..gui import widgets
from ..gui.keys import as_shown
from ..state import AppState
from .dialog import Dialog

_MOUSE = (
    ("Click", "Select a model, or pick an enemy"),
    ("Ctrl+click", "Rule on a friend, a spot or a cube"),
    ("Drag a model", "Move it"),
    ("  with Shift", "Keep it on its level"),
    ("  with Alt", "Do not snap to walls and bases"),
    ("Right drag", "Orbit (or drag the table)"),
    ("Middle drag", "Pan (or Shift and drag)"),
    ("Wheel", "Zoom to the pointer"),
)
_COLUMNS = 3


class KeyList(Dialog):
    title, width = "Mouse and keys", 960

    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        self._rows = [*_MOUSE, *keys]

    def fill(self, app: AppState) -> None:
        length = -(-len(self._rows) // _COLUMNS)
        if imgui.begin_table("keys", 2 * _COLUMNS, imgui.TableFlags_.sizing_fixed_fit):
            for first in range(length):
                imgui.table_next_row()
                for keys, meaning in self._rows[first::length]:
                    imgui.table_next_column()
                    imgui.text_colored(TAPE, as_shown(keys))
                    imgui.table_next_column()
                    imgui.text_unformatted(f"{meaning}      ")
            imgui.end_table()
        widgets.note("Everything is in the menus too.")
        if self.answer(app, "Close", can_cancel=False):
            self.close(app)
