"""Gives ImGui a font from the system for each letter that is shown and that ours lacks."""

from pathlib import Path

from imgui_bundle import imgui

from ... import bundled
from ...render.fonts import REGULAR
from ...render.system_fonts import font_with

_seen: set[str] = set()
_new: set[str] = set()
_added: set[Path] = set()


def shown(text: str) -> str:
    """Returns the text, having noted its letters. They are all there from the next frame on."""
    if not text.isascii():
        _new.update(set(text) - _seen)
    return text


def add_fonts_for_new_letters() -> None:
    """Call it between frames."""
    if not _new:
        return
    own, atlas = bundled.font(REGULAR), imgui.get_io().fonts
    for file in {font_with(letter, own) for letter in _new} - _added - {own}:
        for face in list(atlas.fonts):
            merged = imgui.ImFontConfig()
            merged.merge_mode, merged.dst_font = True, face
            atlas.add_font_from_file_ttf(str(file), face.legacy_size, merged)
        _added.add(file)
    _seen.update(_new)
    _new.clear()


def forget_fonts() -> None:
    """For a new ImGui context, which starts with our font alone."""
    _seen.clear()
    _added.clear()
