"""Range rings round the selected model."""

from ...scene.parsers import size
from ..gui import widgets
from ..state import Desk
from imgui_bundle import imgui

_USUAL = 1.0, 3.0, 6.0, 12.0, 24.0
_FIRST = frozenset([6.0, 12.0, 24.0])


def rings_section(desk: Desk) -> None:
    widgets.section("Range rings")
    rings = desk.options.rings
    if clicked := widgets.chips("ring", {each: f'{each:g}"' for each in sorted({*_USUAL, *rings})}, rings):
        desk.options.rings = rings ^ {clicked}
    if len(rings | {*_USUAL}) == len(_USUAL):
        imgui.same_line()
    imgui.set_next_item_width(-1)
    was_entered, typed = imgui.input_text_with_hint("##ring", "other", "", imgui.InputTextFlags_.enter_returns_true)
    if was_entered and typed.strip():
        desk.options.rings = rings | {round(size(typed), 2)}


def toggle_rings(desk: Desk) -> None:
    desk.options.rings = frozenset() if desk.options.rings else _FIRST
