"""Fonts, colours and spacing."""

from imgui_bundle import imgui

from ... import bundled
from ...render.colours import WHITE, colour_of
from ...render.fonts import BOLD, ICONS, REGULAR
from .letters import forget_fonts

TEXT_SIZE = 16
_ATLAS = 2048
ACCENT, PANEL = colour_of("#3d7fd9"), colour_of("#12151a")
_CONTROL, _HOVERED = colour_of("#272d37"), colour_of("#38424f")
_COLOURS = {
    WHITE: ("text", "check_mark"),
    colour_of("#8791a0"): ("text_disabled",),
    PANEL: ("window_bg", "menu_bar_bg", "title_bg", "scrollbar_bg"),
    colour_of("#191d24"): ("popup_bg", "title_bg_active"),
    _CONTROL: ("frame_bg", "button", "header", "border", "separator", "tab"),
    _HOVERED: ("frame_bg_hovered", "frame_bg_active", "button_hovered", "header_hovered", "tab_hovered"),
    ACCENT: ("button_active", "header_active", "slider_grab", "slider_grab_active", "plot_histogram", "tab_selected"),
    colour_of("#000000", 0.45): ("modal_window_dim_bg",),
}


def apply_theme() -> None:
    io, style = imgui.get_io(), imgui.get_style()
    forget_fonts()
    # Room for every size at once. To make room ImGui drops sizes, and may then draw a letter at the wrong one.
    io.fonts.tex_min_width = io.fonts.tex_min_height = _ATLAS
    with_icons = imgui.ImFontConfig()
    with_icons.merge_mode = True
    for face in (REGULAR, BOLD):
        io.fonts.add_font_from_file_ttf(str(bundled.font(face)), TEXT_SIZE)
        io.fonts.add_font_from_file_ttf(str(bundled.font(ICONS)), 0.82 * TEXT_SIZE, with_icons)
    style.font_size_base = TEXT_SIZE
    style.window_rounding, style.popup_rounding, style.frame_rounding, style.grab_rounding = 8, 6, 5, 4
    style.window_padding, style.frame_padding = imgui.ImVec2(14, 12), imgui.ImVec2(9, 5)
    style.item_spacing, style.scrollbar_size = imgui.ImVec2(7, 6), 10
    for colour, parts in _COLOURS.items():
        for part in parts:
            style.set_color_(imgui.Col_[part], imgui.ImVec4(*colour))


def bold_font() -> imgui.ImFont:
    return imgui.get_io().fonts.fonts[1]
