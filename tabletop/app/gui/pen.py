"""For drawing straight onto a panel."""

from imgui_bundle import imgui

from ...render.colours import Colour


def packed(colour: Colour) -> int:
    return imgui.get_color_u32(imgui.ImVec4(*colour))
