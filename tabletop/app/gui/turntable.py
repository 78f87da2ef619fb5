"""A picture in a dialog that turns when it is dragged."""

from dataclasses import dataclass

from imgui_bundle import imgui

from ...render.camera import Size
from ...render.view import View
from ..view_cache import ViewCache
from . import widgets

_DEGREES_A_PIXEL = 0.4


@dataclass
class Turntable:
    yaw: float
    pitch: float

    def show(self, views: ViewCache, view: View, size: Size) -> None:
        corner = imgui.get_cursor_screen_pos()
        imgui.invisible_button("turntable", size)
        if is_held := imgui.is_item_active():
            across, down = imgui.get_io().mouse_delta
            self.yaw -= _DEGREES_A_PIXEL * across
            self.pitch = min(max(self.pitch + _DEGREES_A_PIXEL * down, 3.0), 89.0)
        imgui.set_cursor_screen_pos(corner)
        widgets.picture(views.show("preview", view, size, not is_held), size)
