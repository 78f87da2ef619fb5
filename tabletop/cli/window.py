"""The command that opens the window."""

from collections.abc import Callable
from typing import Annotated

import typer

from .. import bundled
from .arguments import Rules
from .files import graphics_needed
from .interruption import CTRL_C
from .progress_bar import BAR
from .terminal import remark

_WITHOUT_A_SCREEN = (
    "These commands need no window: tabletop los, survey, template, dispute --distance, import and maps.\n"
    "tabletop render and --png need no screen, but do need OpenGL 3.3. See tabletop --help"
)


def open_window(
    scene: Annotated[
        str, typer.Argument(metavar="[SCENE]", help="A table, a bundled map, or any file that the window can import.")
    ] = bundled.FIRST_MAP,
    rules: Rules = None,
) -> None:
    """Open the window. `open` may be left out."""
    show(scene, rules)


def show(scene: str, rules: str | None, first_command: str | None = None) -> None:
    from ..app.launch import launch

    with graphics_needed(_WITHOUT_A_SCREEN):
        if where_it_is_kept := launch(scene, rules, first_command, _leave_the_terminal):
            remark(where_it_is_kept)


def _leave_the_terminal(close_window: Callable[[], None]) -> None:
    BAR.end()
    CTRL_C.hand_over(close_window)
