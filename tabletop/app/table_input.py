"""Reads the mouse over the table, and hands it to the camera or the tool."""

from collections.abc import Generator

from imgui_bundle import imgui

from ..render.view import View
from .gui import widgets
from .gui.keys import was_pressed
from .pointer import Pointer
from .state import Desk
from .tools.tool import look_around

_LEFT, _RIGHT, _MIDDLE = 0, 1, 2
_BUTTONS = imgui.ButtonFlags_.mouse_button_mask_
_BEHIND = imgui.WindowFlags_.no_bring_to_front_on_focus | imgui.WindowFlags_.no_background
_PIXELS_A_NOTCH = 12


class TableInput:
    def __init__(self) -> None:
        self.pointer: Pointer | None = None  # while the mouse is over the table, or dragging
        self._drag: Generator[None, Pointer | None, object] | None = None
        self._button = _LEFT
        self._last: tuple[object, ...] = ()

    def read(self, desk: Desk, view: View) -> None:
        """`view` is the picture that the player has been looking at."""
        imgui.push_style_var(imgui.StyleVar_.window_padding, (0, 0))
        with widgets.pane("table", (0, 0), desk.viewpoint.size, _BEHIND | imgui.WindowFlags_.no_scrollbar):
            imgui.invisible_button("table", desk.viewpoint.size, _BUTTONS)
            is_over = imgui.is_item_hovered()
        imgui.pop_style_var()
        io = imgui.get_io()
        state = (io.mouse_pos.x, io.mouse_pos.y), io.key_shift, io.key_ctrl, io.key_alt
        has_moved, self._last = state != self._last, state
        self.pointer = Pointer(view, desk.viewpoint.size, *state) if is_over or self._drag else None
        if self.pointer and self._drag:
            self._continue(desk, self.pointer, has_moved)
        else:
            desk.tool.hover(desk, self.pointer)
            if self.pointer:
                self._begin(desk, self.pointer)
        if self.pointer and (io.mouse_wheel or io.mouse_wheel_h):
            _scroll(desk, self.pointer, io.mouse_wheel_h, io.mouse_wheel)

    def let_go(self, desk: Desk) -> None:
        """Whatever a drag has not committed is dropped."""
        if self._drag:
            self._drag.close()
            desk.document.preview(None)
        self._drag, desk.is_dragging = None, False

    def _begin(self, desk: Desk, pointer: Pointer) -> None:
        for button in filter(imgui.is_mouse_clicked, (_LEFT, _RIGHT, _MIDDLE)):
            desk.notice, self._button = None, button
            is_tool = button == _LEFT
            self._drag = desk.tool.press(desk, pointer) if is_tool else look_around(desk, pointer, button == _MIDDLE)
            self._send(desk, None)

    def _continue(self, desk: Desk, pointer: Pointer, has_moved: bool) -> None:
        if was_pressed("Esc"):
            desk.notice = None
            self.let_go(desk)
        if self._drag and has_moved:
            desk.is_dragging = True
            self._send(desk, pointer)
        if self._drag and not imgui.is_mouse_down(self._button):
            self._send(desk, None)
            self.let_go(desk)

    def _send(self, desk: Desk, pointer: Pointer | None) -> None:
        assert self._drag
        try:
            self._drag.send(pointer)
        except StopIteration:
            self.let_go(desk)

    @property
    def is_holding(self) -> bool:
        return self._drag is not None


def _scroll(desk: Desk, pointer: Pointer, sideways: float, upwards: float) -> None:
    """A trackpad's sideways swipe orbits. With Shift, both ways pan."""
    if pointer.shift:
        desk.viewpoint.pan((_PIXELS_A_NOTCH * sideways, _PIXELS_A_NOTCH * upwards))
    elif abs(sideways) > abs(upwards):
        desk.viewpoint.turn((_PIXELS_A_NOTCH * sideways, 0.0))
    else:
        desk.viewpoint.zoom(upwards, pointer.point)
