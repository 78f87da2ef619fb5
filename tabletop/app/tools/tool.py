"""The base of every tool, of the editor's modes and of the planner's pages, and the drags that they share."""

import math
from collections.abc import Collection, Generator, Iterable

from ...render.marks import Mark
from ...scene import Scene
from ..pointer import Pointer
from ..viewpoint import Viewpoint

# A drag, written from top to bottom. Each `yield` gives the pointer as it moves, and None when it is let go.
Drag = Generator[None, Pointer | None, None]

_STILL = 4  # pixels


class Tool:
    """What the left button and the side panel do. A tool is made on first use, and again for each new table."""

    shows_rulings = True  # on the selected model's enemies
    shows_shading = True
    title = ""  # of its button, if it is a mode of the editor or a page of the planner
    usage = ""  # its hint, if that never changes
    pointer: Pointer | None = None  # as it last hovered

    def hint(self) -> str:
        """What the mouse will do, for the status line."""
        return self.usage

    def hover(self, pointer: Pointer | None) -> None:
        """Follows the mouse between drags. The pointer is None when it is not over the table."""
        self.pointer = pointer

    def press(self, press: Pointer) -> Drag:
        """Follows the left button from its press to its release."""
        yield from ()

    def marks(self) -> Iterable[Mark]:
        return ()

    def scene_to_draw(self) -> Scene | None:
        """A table to show in place of the true one, for a moment."""
        return None

    def after_undo(self) -> None:
        """Goes further back, if the last step was not one of the player's."""

    def labelled(self) -> Collection[str]:
        """The models that its marks give labels of their own."""
        return ()

    def panel(self) -> None:
        """Fills the side panel."""

    def back_out(self) -> bool:
        """Drops its own work in progress, for Escape, and returns whether there was any."""
        return False

    def deactivate(self) -> None:
        """Tidies up before another tool or table takes over."""


def first_move(press: Pointer) -> Generator[None, Pointer | None, Pointer | None]:
    """Waits to see whether a press is a drag. Returns the pointer once it moves, or None for a click."""
    while (pointer := (yield)) and math.dist(pointer.pixel, press.pixel) < _STILL:
        pass
    return pointer


def look_around(viewpoint: Viewpoint, press: Pointer, pans: bool = False) -> Generator[None, Pointer | None, bool]:
    """Orbits, or with Shift pans. Returns whether the press was only a click."""
    last, pointer = press, (yield from first_move(press))
    was_click = pointer is None
    while pointer:
        move = viewpoint.pan if pans or pointer.shift else viewpoint.turn
        if pointer.pixel != last.pixel:
            move((pointer.pixel[0] - last.pixel[0], pointer.pixel[1] - last.pixel[1]))
        last, pointer = pointer, (yield)
    return was_click
