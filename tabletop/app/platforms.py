"""Makes pyglet behave on Windows and macOS as it does on Linux."""

import sys
from collections.abc import Callable
from typing import Any

import pyglet

from ..render.camera import Size
from .screen_fit import free_area

_FRAME = 1 / 60  # seconds


def room_on_screen() -> Size:
    screen = pyglet.display.get_display().get_default_screen()
    # macOS measures its screens as it does its windows. On Linux the window manager keeps a window clear of the bars.
    scale = 1.0 if sys.platform == "darwin" else screen.get_scale()
    return free_area((screen.width, screen.height), scale, has_bars=sys.platform in ("win32", "darwin"))


def run_event_loop(loop: Any) -> None:
    """Runs one of pyglet's loops until the window closes, asleep whenever there is nothing to do."""
    run_what_is_due = loop.idle

    def idle() -> float | None:
        # Windows and macOS pass on posted events only after the sleep's length is settled, too late to shorten it.
        run_what_is_due()
        pyglet.app.platform_event_loop.dispatch_posted_events()
        return loop.clock.get_sleep_time(True)

    loop.idle = idle
    # The loop for Apple's M1 never sleeps: it is driven by a timer, which with no interval repeats every 0.1 ms.
    loop.run(_FRAME if type(loop).__name__ == "CocoaAlternateEventLoop" else None)


def leave_drawing_to_us(native: Any) -> None:
    """Stops pyglet from showing a buffer that nobody drew, as it does while Windows resizes the window."""
    native.draw = lambda _: None


def ask_before_quitting(close: Callable[[], None]) -> None:
    """Has macOS call `close` for Cmd+Q, the Dock's Quit and logging out, where it would just end the process."""
    if sys.platform != "darwin":
        return
    from pyglet.libs.darwin import cocoapy

    class Methods:
        Delegate = cocoapy.ObjCSubclass("_AppDelegate", "TabletopDelegate")

        @Delegate.method("Q@")  # type: ignore[untyped-decorator, unused-ignore]
        def applicationShouldTerminate_(self, sender: object) -> int:  # noqa: N802 - Cocoa's name
            close()
            return 0  # NSTerminateCancel

    loop = pyglet.app.platform_event_loop
    loop.appdelegate = cocoapy.ObjCClass("TabletopDelegate").alloc().init(loop)
    loop.NSApp.setDelegate_(loop.appdelegate)
