"""Lays controls out in rows that wrap."""

from imgui_bundle import imgui


def beside_if_room(width: float) -> None:
    """The next control, of that width, goes beside the last one or else on a new row."""
    right = imgui.get_cursor_screen_pos().x + imgui.get_content_region_avail().x
    if imgui.get_item_rect_max().x + imgui.get_style().item_spacing.x + width <= right:
        imgui.same_line()
