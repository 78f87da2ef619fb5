"""Reads the mouse over the table, and hands it to the camera or the tool."""

from collections.abc import Generator

from imgui_bundle import imgui

from ..render.view import View
from .gui import widgets
from .gui.keys import was_pressed
from .pointer import Pointer
from .state import AppState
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

    def read(self, app: AppState, view: View) -> None:
        """Acts on one frame of the mouse. `view` is the picture that the player has been looking at."""
        imgui.push_style_var(imgui.StyleVar_.window_padding, (0, 0))
        with widgets.pane("table", (0, 0), app.viewpoint.size, _BEHIND | imgui.WindowFlags_.no_scrollbar):
            imgui.invisible_button("table", app.viewpoint.size, _BUTTONS)
            is_over = imgui.is_item_hovered()
        imgui.pop_style_var()
        io = imgui.get_io()
        state = (io.mouse_pos.x, io.mouse_pos.y), io.key_shift, io.key_ctrl, io.key_alt
        has_moved, self._last = state != self._last, state
        self.pointer = Pointer(view, app.viewpoint.size, *state) if is_over or self._drag else None
        if self.pointer and self._drag:
            self._continue(app, self.pointer, has_moved)
        else:
            app.tool.hover(self.pointer)
            if self.pointer:
                self._begin(app, self.pointer)
        if self.pointer and (io.mouse_wheel or io.mouse_wheel_h):
            _scroll(app, self.pointer, io.mouse_wheel_h, io.mouse_wheel)

    def let_go(self, app: AppState) -> None:
        """Ends any drag, and drops whatever it has not committed."""
        if self._drag:
            self._drag.close()
            app.document.preview(None)
        self._drag, app.is_dragging = None, False

    def _begin(self, app: AppState, pointer: Pointer) -> None:
        for button in filter(imgui.is_mouse_clicked, (_LEFT, _RIGHT, _MIDDLE)):
            app.notice, self._button = None, button
            is_tool = button == _LEFT
            self._drag = app.tool.press(pointer) if is_tool else look_around(app.viewpoint, pointer, button == _MIDDLE)
            self._send(app, None)

    def _continue(self, app: AppState, pointer: Pointer, has_moved: bool) -> None:
        if was_pressed("Esc"):
            app.notice = None
            self.let_go(app)
        if self._drag and has_moved:
            app.is_dragging = True
            self._send(app, pointer)
        if self._drag and not imgui.is_mouse_down(self._button):
            self._send(app, None)
            self.let_go(app)

    def _send(self, app: AppState, pointer: Pointer | None) -> None:
        assert self._drag
        try:
            self._drag.send(pointer)
        except StopIteration:
            self.let_go(app)

    @property
    def is_holding(self) -> bool:
        return self._drag is not None


def _scroll(app: AppState, pointer: Pointer, sideways: float, upwards: float) -> None:
    """Zooms, or orbits for a trackpad's sideways swipe. With Shift, both ways pan."""
    if pointer.shift:
        app.viewpoint.pan((_PIXELS_A_NOTCH * sideways, _PIXELS_A_NOTCH * upwards))
    elif abs(sideways) > abs(upwards):
        app.viewpoint.turn((_PIXELS_A_NOTCH * sideways, 0.0))
    else:
        app.viewpoint.zoom(upwards, pointer.point)
