"""How the player is looking at the table."""

import math
from dataclasses import dataclass

from ..geometry.vectors import Vec, add
from ..render.camera import Camera, Orbit, Pixel, Size, whole_table
from ..render.view import NO_CUT
from ..scene import Scene

PANEL_WIDTH = 330  # of the side panel, which floats over the table
_CLEAR = 90, PANEL_WIDTH + 24  # of the tool bar and the side panel
_DEGREES_A_PIXEL = 0.3
_ZOOM_A_NOTCH = 0.87
_EYE_LENS = 55.0
_NUDGE = 0.1
# A cut runs this far under a storey's top, to take its floor away too.
_FLOOR = 0.35


@dataclass
class Gaze:
    """Where a model's eye is pointed, in degrees."""

    heading: float
    elevation: float
    lens: float = _EYE_LENS

    @classmethod
    def between(cls, eye: Vec, point: Vec) -> "Gaze":
        x, y, z = (to - start for start, to in zip(eye, point, strict=True))
        return cls(math.degrees(math.atan2(y, x)), math.degrees(math.atan2(z, math.hypot(x, y))))

    def camera(self, eye: Vec) -> Camera:
        heading, elevation = math.radians(self.heading), math.radians(self.elevation)
        ahead = math.cos(heading) * math.cos(elevation), math.sin(heading) * math.cos(elevation), math.sin(elevation)
        return Camera(eye, add(eye, ahead), self.lens)


@dataclass
class Viewpoint:
    size: Size
    orbit: Orbit
    gaze: Gaze | None = None  # set in the eye view
    cut: float = NO_CUT

    @classmethod
    def over(cls, scene: Scene, size: Size) -> "Viewpoint":
        return cls(size, whole_table(scene, size, margins=_CLEAR))

    def show_whole(self, scene: Scene, from_above: bool | None = None) -> None:
        """Frames the whole board: by default from above only if the view is from above now."""
        from_above = self.orbit.is_from_above if from_above is None else from_above
        self.orbit, self.gaze = whole_table(scene, self.size, from_above, _CLEAR), None

    def toggle_top(self, scene: Scene) -> None:
        self.show_whole(scene, from_above=bool(self.gaze) or not self.orbit.is_from_above)

    def turn(self, by: Pixel) -> None:
        if self.gaze:
            pace = self.gaze.lens / self.size[1]
            self.gaze.heading += pace * by[0]
            self.gaze.elevation = min(max(self.gaze.elevation + pace * by[1], -85.0), 85.0)
        else:
            self.orbit = self.orbit.turned(-_DEGREES_A_PIXEL * by[0], _DEGREES_A_PIXEL * by[1])

    def pan(self, by: Pixel) -> None:
        if self.gaze:
            self.turn(by)
        else:
            self.orbit = self.orbit.panned(by, self.size)

    def zoom(self, notches: float, towards: Vec | None = None) -> None:
        factor = _ZOOM_A_NOTCH**notches
        if self.gaze:
            self.gaze.lens = min(max(self.gaze.lens * factor, 3.0), 100.0)
        else:
            self.orbit = self.orbit.zoomed(factor, towards or self.orbit.focus)

    def nudge(self, right: int, away: int) -> tuple[float, float]:
        """A small step, in inches, along whichever of the board's sides is nearest to that way on the screen."""
        yaw = self.gaze.heading - 90 if self.gaze else self.orbit.yaw
        step = _NUDGE * complex(right, away) * 1j ** round(yaw / 90)
        return step.real, step.imag

    def cut_lower(self, scene: Scene) -> None:
        """Cuts away one more storey or, after the ground floor, puts them all back."""
        storey = scene.board.cube_side
        top = min(self.cut, max((piece.top for piece in scene.terrain if piece.is_body), default=0.0))
        storeys = math.ceil((top + _FLOOR) / storey - 1e-6) - 1
        self.cut = storeys * storey - _FLOOR if storeys else NO_CUT
