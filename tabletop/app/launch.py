"""Opens the window, or says why it cannot."""

import sys
from typing import TYPE_CHECKING

from ..api import load
from ..render.context import NoGraphicsError
from ..scene.scene import Scene
from .kernel_loader import Engine

if TYPE_CHECKING:
    from .window import Window

# Workers hand back the interpreter this often, in seconds, so that the main thread is not kept waiting.
TURN = 0.0002


def launch(name: str, rules: str | None, first_command: str | None = None) -> None:
    """Returns when the window is closed. Raises SceneError for a bad scene, and NoGraphicsError."""
    engine = Engine()
    try:
        _run(open_window(load(name, rules), engine), engine, first_command)
    finally:
        engine.stop()


def _run(window: "Window", engine: Engine, first_command: str | None) -> None:
    import pyglet

    from .commands import ALL
    from .game.recovery import offer_recovery
    from .game.tool import carry_on

    carry_on(window.desk)
    offer_recovery(window.desk)
    for command in ALL:
        if command.title.rstrip("…") == first_command:
            command.run(window.desk)
    sys.setswitchinterval(TURN)
    engine.start(when_ready=window.wake)
    try:
        pyglet.app.run(None)
    finally:
        window.desk.document.spare.close(is_wanted=not window.desk.is_closing)
        window.close()


def open_window(scene: Scene, engine: Engine) -> "Window":
    """pyglet is first imported here, since with no screen even that fails."""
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
        return Window(scene, engine)
    except (ConfigException, ContextException, WindowException) as failure:
        raise NoGraphicsError(f"the window needs OpenGL 3.3, which this screen does not offer ({failure})") from None
