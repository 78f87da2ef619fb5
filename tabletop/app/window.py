"""The window itself. It draws a frame only when something has happened, so at rest it costs nothing."""

import time
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

import moderngl
import pyglet
from imgui_bundle import imgui
from PIL import Image

from ..render.context import OPENGL, prepared
from ..render.icon import icon
from ..scene import Scene
from . import files, platforms
from .background import INTERPRETER, SPARE_CORES, is_any_busy
from .gui.input import GuiInput
from .gui.letters import add_fonts_for_new_letters
from .gui.painter import GuiPainter
from .gui.theme import apply_theme
from .imports.commands import take_file
from .interface import Interface
from .kernel_loader import KernelLoader
from .screen_fit import SMALLEST_WINDOW, InterfaceSize, first_size
from .state import AppState
from .tools.move import MoveTool
from .view_cache import SETTLING, ViewCache

# A panel that fits its contents takes this many frames to settle after a change.
_FRAMES_TO_SETTLE = 3
_SHORTEST_FRAME, _BETWEEN_PROGRESS_FRAMES = 1 / 120, 0.3


class Window:
    def __init__(self, scene: Scene, kernels: KernelLoader) -> None:
        config = pyglet.gl.Config(major_version=3, minor_version=3, forward_compatible=True, double_buffer=True)
        size = first_size(platforms.room_on_screen(), InterfaceSize().chosen)
        self.native = pyglet.window.Window(*size, "tabletop", resizable=True, file_drops=True, config=config)
        self.native.set_minimum_size(*SMALLEST_WINDOW)
        self.native.set_icon(*map(_icon, (16, 32, 128)))
        platforms.leave_drawing_to_us(self.native)
        platforms.ask_before_quitting(lambda: self.native.dispatch_event("on_close"))
        self._context = prepared(moderngl.create_context(require=OPENGL))
        _start_gui()
        self._painter = GuiPainter(self._context)
        self._frames_owed, self._last_frame, self._is_frame_due = 0, time.monotonic(), False
        self.app = AppState(scene, size, kernels, self.wake)
        self.app.views = ViewCache(self._context)
        self.app.use_tool(MoveTool)
        self._interface = Interface(self.app)
        self._dropped: list[Path] = []
        self.native.register_event_type("on_wake")
        self.input = GuiInput(self.native, self._on_change)  # pyglet holds it only weakly
        self.native.push_handlers(self.input)
        self.native.push_handlers(on_close=self._on_close, on_file_drop=self._on_file_drop)
        self.native.push_handlers(**dict.fromkeys(("on_wake", "on_expose", "on_resize"), self._on_change))
        self._on_change()

    def wake(self) -> None:
        """Asks for a frame, from any thread."""
        pyglet.app.platform_event_loop.post_event(self.native, "on_wake")

    def take_files(self, paths: Iterable[Path]) -> None:
        """Opens or imports each in turn, as soon as no dialog is in the way."""
        self._dropped += paths
        self._on_change()

    def close(self) -> None:
        self._interface.watcher.stop()
        pyglet.clock.unschedule(self._tick)
        imgui.destroy_context()
        self.native.close()

    def _on_change(self, *_: object) -> None:
        self._frames_owed = _FRAMES_TO_SETTLE
        if not self._is_frame_due:
            self._schedule(max(self._last_frame + _SHORTEST_FRAME - time.monotonic(), 0.0), is_due=True)

    def _on_close(self) -> bool:
        files.close(self.app)
        self._on_change()
        return True

    def _on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.take_files(map(Path, paths))

    def _schedule(self, seconds: float, is_due: bool) -> None:
        pyglet.clock.unschedule(self._tick)
        pyglet.clock.schedule_once(self._tick, seconds)
        self._is_frame_due = is_due

    def _tick(self, _: float) -> None:
        self._is_frame_due = False
        self.draw()
        self._frames_owed -= 1
        if self.app.is_closing:
            pyglet.app.exit()
        elif self.input.has_more:
            self._on_change()
        elif self._frames_owed > 0 or (self._dropped and not self.app.dialog):
            self._schedule(_SHORTEST_FRAME, is_due=True)
        elif self.app.views.has_rough_picture or _is_fading_in():
            self._schedule(SETTLING, is_due=False)
        elif is_any_busy() or not self.app.kernels.is_ready:
            self._schedule(_BETWEEN_PROGRESS_FRAMES, is_due=False)

    def draw(self) -> None:
        with SPARE_CORES.reserved() if self.app.views.is_software else nullcontext():
            self._draw()

    def _draw(self) -> None:
        self.native.switch_to()
        app, io, pixels = self.app, imgui.get_io(), self.native.get_framebuffer_size()
        width, height = max(self.native.width, 1), max(self.native.height, 1)
        self.input.scale = zoom = app.interface_size.scale_in((width, height))
        app.viewpoint.size = size = round(width / zoom), round(height / zoom)
        scale, now = max(pixels[0], 1) / size[0], time.monotonic()
        io.display_size, io.display_framebuffer_scale = imgui.ImVec2(*size), imgui.ImVec2(scale, scale)
        io.delta_time, self._last_frame = max(now - self._last_frame, 1e-4), now
        app.views.begin_frame(scale)
        self.input.feed()
        add_fonts_for_new_letters()
        imgui.new_frame()
        if self._dropped and not app.dialog:
            with self._interface.guarded():
                take_file(app, self._dropped.pop(0))
        with INTERPRETER.reserved():
            canvas = self._interface.frame()
        imgui.render()
        if app.views.is_software:
            # moderngl would wait for the picture too, but without letting the workers run meanwhile.
            pyglet.gl.glFinish()
        screen = self._context.screen
        screen.viewport = screen.scissor = 0, 0, *pixels
        screen.use()
        if canvas:
            self._painter.backdrop(canvas.texture)
        self._painter.paint(imgui.get_draw_data(), screen)
        self.native.flip()
        caption = f"{app.document.title}{' *' * app.document.is_modified} - tabletop"
        if caption != self.native.caption:
            self.native.set_caption(caption)


def _icon(side: int) -> pyglet.image.ImageData:
    return pyglet.image.ImageData(side, side, "RGBA", icon(side).transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes())


def _start_gui() -> None:
    imgui.create_context()
    io = imgui.get_io()
    io.set_ini_filename("")
    # Neither a blinking cursor nor ImGui's own reports of a recovery are worth a frame.
    io.config_input_text_cursor_blink = False
    io.config_error_recovery_enable_assert = io.config_error_recovery_enable_debug_log = False
    # A release that arrives during a slow frame must not look like a key held down.
    io.key_repeat_delay = 0.6
    apply_theme()


def _is_fading_in() -> bool:
    return 0 < imgui.get_current_context().dim_bg_ratio < 1
