"""Turns a piece of terrain that is about to be put down."""

from ..gui import widgets
from ..gui.keys import was_pressed

TURN = 15.0


def turn_row(degrees: float, has_keys: bool = True) -> float:
    """Draws the buttons that turn a piece, and returns its degrees after any click or key."""
    way = widgets.chips("turn", {1: "Turn left  [", -1: "Turn right  ]"}, None)
    if way is None:
        way = was_pressed("[") - was_pressed("]") if has_keys else 0
    return (degrees + way * TURN) % 360
