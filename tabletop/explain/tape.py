"""The tape measure and range rings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from ..games import layout_of, ruleset_of
from ..geometry.footprint import nearest_edges, within_reach
from ..geometry.vectors import Vec, mix
from ..geometry.volume import Volume, point_volume
from ..render.colours import INK, faded
from ..render.marks import Icon, Label, Lines, Mark, level_lines
from ..scene import Scene
from .palette import TAPE

End = str | Vec  # a model's id, or a point
_LIFT = 0.08


@dataclass(frozen=True)
class Reading:
    start: Vec
    end: Vec
    inches: float  # as the game measures

    @property
    def level(self) -> float:
        return math.dist(self.start[:2], self.end[:2])

    @property
    def rise(self) -> float:
        return self.end[2] - self.start[2]


def measure(scene: Scene, one: End, other: End) -> Reading:
    """Measures between two ends, in inches: each is the edge of a model's base, or a point."""
    first, second = _volume(scene, one), _volume(scene, other)
    (x, y), (other_x, other_y) = nearest_edges(first, second).tolist()
    start, end = (x, y, first.bottom), (other_x, other_y, second.bottom)
    are_models = isinstance(one, str) and isinstance(other, str)
    return Reading(start, end, ruleset_of(scene).sight.gap(first, second) if are_models else math.dist(start, end))


def _volume(scene: Scene, end: End) -> Volume:
    return layout_of(scene).volume_of(scene.model(end)) if isinstance(end, str) else point_volume(end)


def tape_marks(reading: Reading) -> list[Mark]:
    start, end = ((x, y, z + _LIFT) for x, y, z in (reading.start, reading.end))
    return [
        Lines([(start, end)], INK, 6.0, through=0.5),
        Lines([(start, end)], TAPE, 3.0, through=0.7),
        *(Label(at, "", Icon.DOT, TAPE, plate=faded(INK, 0.0), size=10, is_fixed=True) for at in (start, end)),
        Label(mix(start, end, 0.5), f'{reading.inches:.2f}"', Icon.RULER, INK, INK, TAPE, 15),
    ]


def ring_marks(scene: Scene, volume: Volume, distances: Sequence[float]) -> list[Mark]:
    """Rings at so many inches from the edge of a base, level with it, labelled towards the board's middle."""
    board = scene.board.outline
    marks: list[Mark] = []
    for inches in distances:
        reach = within_reach(volume, inches)
        arcs = reach.exterior & board
        if not arcs.is_empty:
            x, y = shapely.shortest_line(arcs, board.centroid).coords[0]
            marks.append(level_lines(arcs, volume.bottom, TAPE))
            marks.append(Label((x, y, volume.bottom), f'{inches:g}"', ink=TAPE, size=12, is_fixed=True))
    return marks
