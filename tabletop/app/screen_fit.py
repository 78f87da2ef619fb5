"""How large the window and the interface in it are."""

import math
from contextlib import suppress
from pathlib import Path

import rtoml

from .. import bundled
from ..files.paths import os_errors
from ..files.safe_writing import write_whole
from ..files.text_files import read_text
from ..files.toml_reading import parse_toml
from ..render.camera import Size
from ..scene import SceneError

SIZE, SMALLEST_WINDOW = (1280, 720), (560, 350)
SCALES = 0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0
# The panels need this much room. In a window with less, they are drawn smaller.
_LEAST_ROOM = 800, 500
# What a window's frame, its title bar and a task bar or dock take of the screen.
_TAKEN = 16, 100


def first_size(free: Size, scale: float) -> Size:
    """The window's size for an interface of that scale, where the screen has that much room."""
    width, height = (min(round(side * max(scale, 1)), room) for side, room in zip(SIZE, free, strict=True))
    return width, height


def free_area(screen: Size, screen_scale: float, has_bars: bool) -> Size:
    """The room for a window on a screen of so many pixels, in the units that windows are sized in."""
    width, height = (int(side / screen_scale) - bar * has_bars for side, bar in zip(screen, _TAKEN, strict=True))
    return width, height


class InterfaceSize:
    """The scale that the player has chosen for the interface, which is remembered."""

    def __init__(self) -> None:
        self.chosen, self._largest = 1.0, math.inf
        with suppress(SceneError):
            match parse_toml(read_text(_file()))[0].get("interface_size"):
                case int() | float() as scale if SCALES[0] <= scale <= SCALES[-1]:
                    self.chosen = float(scale)

    def scale_in(self, window: Size) -> float:
        """The scale to draw at: the chosen one, or less if that would not fit in the window."""
        self._largest = min(side / least for side, least in zip(window, _LEAST_ROOM, strict=True))
        return min(self.chosen, self._largest)

    def step(self, way: int) -> None:
        """Goes on to the next larger scale (1) or smaller one (-1)."""
        shown = min(self.chosen, self._largest)
        if way > 0 and shown == self._largest:
            raise SceneError("A larger interface would not fit. Make the window larger first.")
        self.choose(next((each for each in SCALES[::way] if (each - shown) * way > 0), self.chosen))

    def choose(self, scale: float) -> None:
        self.chosen = scale
        with os_errors("cannot remember the interface's size"):
            _file().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_file(), rtoml.dumps({"interface_size": scale}).encode())


def _file() -> Path:
    return bundled.data_folder() / "preferences.toml"
