"""Passes pyglet's events to ImGui, through which the whole window reads the mouse and the keys."""

import string
import sys
from collections import deque
from collections.abc import Callable
from functools import partial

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
    key.EQUAL: imgui.Key.equal,
    key.MINUS: imgui.Key.minus,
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
# ImGui drops what is typed while the focus is moving or a dialog is opening, which takes this many frames.
_FRAMES_TO_REFOCUS = 4
_QUICK_FRAME = 1 / 60  # seconds


class GuiInput:
    """A pyglet event handler. Each press gets a frame to itself, so that a slow frame cannot part Ctrl from its S."""

    def __init__(self, window: pyglet.window.BaseWindow, on_input: Callable[[], None]) -> None:
        self._window, self._io, self._on_input = window, imgui.get_io(), on_input
        self.scale = 1.0  # of the interface
        self._waiting: deque[Callable[[], None] | None] = deque()  # None ends a frame
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: window.get_clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: window.set_clipboard_text(text)

    @property
    def has_more(self) -> bool:
        return bool(self._waiting or len(imgui.get_current_context().input_events_queue))

    def feed(self) -> None:
        """Hands over the events for one frame."""
        is_held_up = len(imgui.get_current_context().input_events_queue)
        if self._waiting and (is_held_up or self._waiting[0] is None):
            # A release that waits behind slow frames must not look like a key held down, which would repeat.
            self._io.delta_time = min(self._io.delta_time, _QUICK_FRAME)
        if not is_held_up:
            while self._waiting and (send := self._waiting.popleft()):
                send()

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._add(partial(self._io.add_mouse_pos_event, x / self.scale, (self._window.height - y) / self.scale))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._button(x, y, button, modifiers, is_down=True)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._button(x, y, button, modifiers, is_down=False)

    def on_mouse_scroll(self, x: float, y: float, sideways: float, upwards: float) -> None:
        """Its position is passed over: on Windows, pyglet gives that one alone in pixels."""
        way = -1 if sys.platform == "darwin" else 1  # there, pyglet has turned the vertical step round
        self._add(partial(self._io.add_mouse_wheel_event, -way * sideways, way * upwards))

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._key(symbol, modifiers, is_down=True)
        is_chord = modifiers & (key.MOD_CTRL | key.MOD_COMMAND)
        if symbol in _KEYS and (is_chord or _KEYS[symbol] in (imgui.Key.tab, imgui.Key.enter)):
            self._waiting += [None] * _FRAMES_TO_REFOCUS
        elif symbol in _KEYS and not self._io.want_text_input:
            self._waiting.append(None)
        if symbol in _KEYS and modifiers & key.MOD_COMMAND:  # macOS tells of no release while Cmd is held
            self._add(partial(self._io.add_key_event, _KEYS[symbol], False))
        return True  # or pyglet would close the window on Escape

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key(symbol, modifiers, is_down=False)

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self._add(partial(self._io.add_input_characters_utf8, text))

    def on_deactivate(self) -> None:
        # The release of a key that switched windows never arrives.
        for each in (*_MODIFIERS, *_KEYS.values()):
            self._add(partial(self._io.add_key_event, each, False))

    def _button(self, x: float, y: float, button: int, modifiers: int, is_down: bool) -> None:
        self._key(0, modifiers, is_down)
        self.on_mouse_motion(x, y)
        if button in _BUTTONS:
            self._add(partial(self._io.add_mouse_button_event, _BUTTONS[button], is_down))
            self._waiting.append(None)

    def _key(self, symbol: int, modifiers: int, is_down: bool) -> None:
        """Queues a key and the modifiers. Those that come with a modifier's own event may be from before it."""
        for modifier, (mask, *symbols) in _MODIFIERS.items():
            is_held = is_down if symbol in symbols else bool(modifiers & mask)
            self._add(partial(self._io.add_key_event, modifier, is_held))
        if symbol in _KEYS:
            self._add(partial(self._io.add_key_event, _KEYS[symbol], is_down))

    def _add(self, send: Callable[[], None]) -> None:
        self._waiting.append(send)
        self._on_input()
