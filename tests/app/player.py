"""Uses a real window as a player does, with X events from xdotool, and looks at what comes of it."""

import subprocess
import time

import pyglet
from imgui_bundle import imgui

from tabletop.app.autosaver import Autosaver
from tabletop.app.current_view import view_of
from tabletop.app.state import Settings
from tabletop.app.tools.move import MoveTool

PATIENCE = 90
_CONTROLS = (
    *("button", "selectable", "menu_item", "begin_menu", "radio_button", "checkbox", "collapsing_header"),
    *("begin_combo", "input_text", "input_text_with_hint", "input_text_multiline", "begin_tab_item"),
)


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], check=True, timeout=30, capture_output=True, text=True).stdout


class Screen:
    """Notes where each control and text was in the last frame, since ImGui keeps no such list."""

    def __init__(self, patch):
        self.controls, self.texts, self.captions = [], [], []
        for name in _CONTROLS:
            patch.setattr(imgui, name, self._noting_control(getattr(imgui, name)))
        for name in ("text_unformatted", "text_colored", "separator_text"):
            patch.setattr(imgui, name, self._noting_text(getattr(imgui, name)))
        new_frame = imgui.new_frame
        patch.setattr(imgui, "new_frame", lambda: (self._clear(), new_frame()))

    def _clear(self):
        for noted in (self.controls, self.texts, self.captions):
            noted.clear()

    def _noting_control(self, control):
        def noted(label, *args, **kwargs):
            result = control(label, *args, **kwargs)
            low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
            self.controls.append(
                (label.replace("\u200b", ""), (low.x + min(high.x - low.x, 60) / 2, (low.y + high.y) / 2))
            )
            self.captions.append(label.partition("##")[0].replace("\u200b", ""))  # as ImGui shows it
            return result

        return noted

    def _noting_text(self, show):
        def noted(*args):
            self.texts.append(args[-1])
            show(*args)

        return noted


class Player:
    def __init__(self, window, screen):
        self.window, self.app, self.screen = window, window.app, screen
        self.settle()
        xdotool("windowfocus", window.native._window)

    def sit_down_at(self, scene):
        app = self.app
        app.dialog, app.notice, app.settings, app.is_closing = None, None, Settings(animations=False), False
        app.dialog_autosaver.close()
        app.dialog_autosaver = Autosaver(None)
        app.set_table(scene)
        app.use_tool(MoveTool)
        self.window.wake()
        self.do("mousemove", 140, 600)

    def pump(self):
        self.window.native.dispatch_events()
        pyglet.app.platform_event_loop.dispatch_posted_events()
        self.window.native.dispatch_events()
        pyglet.clock.tick()
        time.sleep(0.002)

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"it never happened. The window says: {self.screen.texts}"
            self.pump()

    def settle(self):
        """Until every event has been dealt with, and every answer has been shown."""
        for _ in range(2):
            self.pump()
            self.wait_for(lambda: not self.window._is_frame_due and not self.app.analysis.is_busy)

    def do(self, *words):
        xdotool(*words)
        self.settle()

    def pixel(self, place):
        """Of a point on the table, a model's id, or a pixel."""
        if isinstance(place, str):
            x, y, z = self.app.scene.model(place).at
            place = x, y, z + 0.05
        pixel = view_of(self.app).camera.pixel_of(place, self.app.viewpoint.size) if len(place) == 3 else place
        return round(pixel[0]), round(pixel[1])

    def point_at(self, place):
        self.do("mousemove", *self.pixel(place))

    def click(self, place, button=1):
        self.point_at(place)
        self.do("mousedown", button, "mouseup", button)  # its own `click` then sleeps for a tenth of a second

    def drag(self, start, end, button=1, holding=None, midway=lambda: None):
        """`midway` is called with the pointer at the end, before the button is let go."""
        start, end = self.pixel(start), self.pixel(end)
        self.point_at(start)
        self.do(*["keydown", holding] * bool(holding), "mousedown", button)
        self.point_at([(one + other) / 2 for one, other in zip(start, end, strict=True)])
        self.point_at(end)
        midway()
        self.do("mouseup", button, *["keyup", holding] * bool(holding))

    def press(self, *keys):
        for key in keys:
            self.do("key", key)

    def type(self, text):
        self.do("type", "--delay", 1, "--", text)

    def use(self, *labels):
        """Clicks each control in turn: the last one shown with that label, or else with a label that holds it."""
        for label in labels:
            shown = self.screen.controls
            found = [at for name, at in shown if name == label] or [at for name, at in shown if label in name]
            assert found, f"{label!r} is not among {[name for name, _ in shown]}"
            self.click(found[-1])

    def reads(self, words):
        return any(words in text for text in self.screen.texts)

    @property
    def ruling(self):
        return self.app.analysis.rulings.on_target

    def colour_at(self, place):
        """In the picture of the table, under any panels."""
        image = self.window._interface._canvas.image()
        return image.getpixel(self.pixel(place))

    def idle_seconds(self):
        """Until the next frame. None if the window will sleep until something happens."""
        return pyglet.clock.get_sleep_time(True)
