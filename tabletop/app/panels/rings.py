"""Range rings round the selected model."""

from imgui_bundle import imgui

from ...scene.parsers import size
from ..gui import widgets
from ..state import AppState

_USUAL = 1.0, 3.0, 6.0, 12.0, 24.0
_FIRST = frozenset([6.0, 12.0, 24.0])


def rings_section(app: AppState) -> None:
    widgets.section("Range rings")
    rings = app.settings.rings
    if clicked := widgets.chips("ring", {each: f'{each:g}"' for each in sorted({*_USUAL, *rings})}, rings):
        app.settings.rings = rings ^ {clicked}
    if len(rings | {*_USUAL}) == len(_USUAL):
        imgui.same_line()
    imgui.set_next_item_width(-1)
    was_entered, typed = imgui.input_text_with_hint("##ring", "other", "", imgui.InputTextFlags_.enter_returns_true)
    if was_entered and typed.strip():
        app.settings.rings = rings | {round(size(typed), 2)}


def toggle_rings(app: AppState) -> None:
    app.settings.rings = frozenset() if app.settings.rings else _FIRST
