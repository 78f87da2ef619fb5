"""Passes pyglet's events to ImGui, through which the whole window reads the mouse and the keys."""

import string
from collections.abc import Callable

import pyglet
from imgui_bundle import imgui
from pyglet.window import key, mouse

_KEYS = {
    **{getattr(key, letter): imgui.Key[letter.lower()] for letter in string.ascii_uppercase},
    **{getattr(key, f"_{digit}"): imgui.Key[f"_{digit}"] for digit in string.digits},
    **{getattr(key, f"F{number}"): imgui.Key[f"f{number}"] for number in range(1, 13)},
    **{getattr(key, side.upper()): imgui.Key[f"{side}_arrow"] for side in ("left", "right", "up", "down")},
    **{getattr(key, name.upper()): imgui.Key[name] for name in ("tab", "home", "end", "delete", "backspace", "space")},
    **dict.fromkeys((key.ENTER, key.NUM_ENTER, key.LINEFEED), imgui.Key.enter),
    key.ESCAPE: imgui.Key.escape,
    key.PAGEUP: imgui.Key.page_up,
    key.PAGEDOWN: imgui.Key.page_down,
}
# ImGui itself lets Cmd stand for Ctrl on a Mac.
_MODIFIERS = {
    imgui.Key.mod_ctrl: (key.MOD_CTRL, key.LCTRL, key.RCTRL),
    imgui.Key.mod_shift: (key.MOD_SHIFT, key.LSHIFT, key.RSHIFT),
    imgui.Key.mod_alt: (key.MOD_ALT | key.MOD_OPTION, key.LALT, key.RALT, key.LOPTION, key.ROPTION),
    imgui.Key.mod_super: (key.MOD_COMMAND, key.LCOMMAND, key.RCOMMAND),
}
_BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}


class GuiInput:
    """A pyglet event handler."""

    def __init__(self, window: pyglet.window.BaseWindow, on_input: Callable[[], None]) -> None:
        self._window, self._io, self._on_input = window, imgui.get_io(), on_input
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: window.get_clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: window.set_clipboard_text(text)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._io.add_mouse_pos_event(x, self._window.height - y)
        self._on_input()

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._button(x, y, button, modifiers, is_down=True)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._button(x, y, button, modifiers, is_down=False)

    def on_mouse_scroll(self, x: float, y: float, sideways: float, upwards: float) -> None:
        self.on_mouse_motion(x, y)
        self._io.add_mouse_wheel_event(-sideways, upwards)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._key(symbol, modifiers, is_down=True)
        if symbol == key.TAB:
            # ImGui drops what is typed while the focus is moving. Each change of an unused key holds it back a frame.
            for is_down in (True, False) * 2:
                self._io.add_key_event(imgui.Key.f24, is_down)
        return True  # or pyglet would close the window on Escape

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key(symbol, modifiers, is_down=False)

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self._io.add_input_characters_utf8(text)
            self._on_input()

    def on_deactivate(self) -> None:
        # The release of a key that switched windows never arrives.
        for each in (*_MODIFIERS, *_KEYS.values()):
            self._io.add_key_event(each, False)
        self._on_input()

    def _button(self, x: float, y: float, button: int, modifiers: int, is_down: bool) -> None:
        self._key(0, modifiers, is_down)
        self.on_mouse_motion(x, y)
        if button in _BUTTONS:
            self._io.add_mouse_button_event(_BUTTONS[button], is_down)

    def _key(self, symbol: int, modifiers: int, is_down: bool) -> None:
        """The modifiers that come with a modifier's own event may be those from before it."""
        for modifier, (mask, *symbols) in _MODIFIERS.items():
            self._io.add_key_event(modifier, is_down if symbol in symbols else bool(modifiers & mask))
        if symbol in _KEYS:
            self._io.add_key_event(_KEYS[symbol], is_down)
        self._on_input()
