"""Opens the window, or says why it cannot."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from .. import bundled
from ..api import load
from ..files.builders.any_builder import is_from_a_builder
from ..files.importers.any_file import kind_of
from ..files.rosters.roster_file import is_roster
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
    kernels, is_a_table = KernelLoader(), not _is_for_importing(Path(name))
    try:
        window = open_window(load(name if is_a_table else bundled.FIRST_MAP, rules), kernels)
        window.take_files(() if is_a_table else [Path(name)])
        return _run(window, kernels, first_command, when_open)
    finally:
        kernels.stop()


def _is_for_importing(path: Path) -> bool:
    """Whether it is a mesh, a map, a photo or a force, as may be dropped on the program's icon."""
    return os.path.isfile(path) and (bool(kind_of(path)) or is_from_a_builder(path) or is_roster(path))  # noqa: PTH113


def _run(
    window: "Window", kernels: KernelLoader, first_command: str | None, when_open: Callable[[Closer], None]
) -> str:
    import pyglet

    from . import files
    from .commands import ALL
    from .game.tool import resume_game
    from .platforms import run_event_loop
    from .recovery import offer_recovery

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
        run_event_loop(pyglet.app.event_loop)
        is_unsaved = not window.app.is_closing and (window.app.document.is_modified or window.app.dialog)
        return files.rescue(window.app) if is_unsaved else ""
    finally:
        for autosaver in (window.app.document.autosaver, window.app.dialog_autosaver):
            autosaver.close(is_wanted=not window.app.is_closing)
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
