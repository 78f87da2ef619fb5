"""Opens the window, or says why it cannot."""

import gc
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..api import load
from ..render.context import NoGraphicsError
from ..scene import Scene
from .kernel_loader import KernelLoader

if TYPE_CHECKING:
    from .window import Window

# Workers hand back the interpreter this often, in seconds, so that the main thread is not kept waiting.
SWITCH_INTERVAL = 0.0002
Closer = Callable[[], None]


def launch(name: str, rules: str | None, first_command: str | None, when_open: Callable[[Closer], None]) -> str:
    """Runs the window until it is closed. Raises SceneError for a bad scene, and NoGraphicsError.

    `when_open` is given a way to close it with no questions. If that leaves work unsaved, it returns where a copy is.
    """
    kernels = KernelLoader()
    try:
        return _run(open_window(load(name, rules), kernels), kernels, first_command, when_open)
    finally:
        kernels.stop()


def _run(
    window: "Window", kernels: KernelLoader, first_command: str | None, when_open: Callable[[Closer], None]
) -> str:
    import pyglet

    from . import files
    from .commands import ALL
    from .game.recovery import offer_recovery
    from .game.tool import resume_game

    resume_game(window.app)
    offer_recovery(window.app)
    for command in ALL:
        if command.title.rstrip("…") == first_command:
            command.run(window.app)
    gc.set_threshold(700)  # Python's usual: the command line raised it for the imports, but a window runs for hours
    sys.setswitchinterval(SWITCH_INTERVAL)
    kernels.start(when_ready=window.wake)
    pyglet.clock.schedule_once(lambda _: when_open(pyglet.app.exit), 0)
    try:
        pyglet.app.run(None)
        is_unsaved = not window.app.is_closing and (window.app.document.is_modified or window.app.dialog)
        return files.rescue(window.app) if is_unsaved else ""
    finally:
        window.app.document.autosaver.close(is_wanted=not window.app.is_closing)
        window.close()


def open_window(scene: Scene, kernels: KernelLoader) -> "Window":
    """Opens the window, or raises NoGraphicsError. It imports pyglet itself, since with no screen that fails."""
    try:
        import pyglet

        pyglet.options.dpi_scaling = "stretch"
        pyglet.options.debug_gl = pyglet.options.shadow_window = False
        pyglet.display.get_display()
    except Exception as failure:  # each platform raises its own kind
        raise NoGraphicsError(f"there is no screen to open the window on ({failure})") from None
    try:
        from pyglet.gl import ConfigException, ContextException
        from pyglet.window import WindowException
    except ImportError as failure:
        raise NoGraphicsError(f"the window needs a library that is not installed ({failure})") from None

    from .window import Window

    try:
        return Window(scene, kernels)
    except (ConfigException, ContextException, WindowException) as failure:
        raise NoGraphicsError(f"the window needs OpenGL 3.3, which this screen does not offer ({failure})") from None
