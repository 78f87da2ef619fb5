"""Everything that one picture shows."""

from dataclasses import dataclass
from typing import TypeVar

from ..scene import Scene
from .camera import Camera
from .marks import Mark

NO_CUT = 1e6
Box = tuple[int, int, int, int]  # left, top, width and height, in pixels
Kind = TypeVar("Kind", bound=Mark)


@dataclass(frozen=True)
class View:
    scene: Scene
    camera: Camera
    marks: tuple[Mark, ...] = ()
    see_through: frozenset[str] = frozenset()  # pieces
    left_out: frozenset[str] = frozenset()  # models, such as the one whose eye this is
    cut: float = NO_CUT  # terrain above this height is cut away
    shows_hidden_models: bool = False  # as shapes in their teams' colours, through terrain
    covered: tuple[Box, ...] = ()  # the parts of the window that panels float over, which labels keep out of

    def marks_of(self, kind: type[Kind]) -> list[Kind]:
        return [mark for mark in self.marks if isinstance(mark, kind)]
