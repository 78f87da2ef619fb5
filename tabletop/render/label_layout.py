"""Finds each label a place in the picture that is clear of panels, of other labels and, if it can be, of models."""

from collections.abc import Sequence

from .camera import Pixel, Size
from .view import Box

_GAP = 3
# Where a label is tried, in its own widths to the right and heights upwards: over its point, and then beside it.
_PLACES = (0, 0), (0.45, 0), (-0.45, 0), (0, 1), (0.45, 1), (-0.45, 1), (0.6, -1), (-0.6, -1)
_NEARER = 25  # pixels of a model that a label may cover, to keep to an earlier place


class LabelLayout:
    """The labels of one picture. Those placed first get the best places."""

    def __init__(self, picture: Size, panels: Sequence[Box], bodies: Sequence[Box]) -> None:
        self._picture, self._panels, self._bodies = picture, panels, bodies
        self._taken: list[Box] = []

    def place(self, pixel: Pixel, size: Size) -> Box:
        """The box for one more label, of that size and about that point."""
        self._taken.append(self._out_from_under_panels(self._nearest(pixel, size)))
        return self._taken[-1]

    def fix(self, pixel: Pixel, size: Size) -> Box:
        """The box for a label that must be centred on its point. Later ones keep clear of it."""
        self._taken.append((round(pixel[0] - size[0] / 2), round(pixel[1] - size[1] / 2), *size))
        return self._taken[-1]

    def _nearest(self, pixel: Pixel, size: Size) -> Box:
        """The nearest place by the point that is clear of panels and other labels, and covers least of the models."""
        (width, height), places = size, []
        for across, up in _PLACES:
            left = min(max(round(pixel[0] + (across - 0.5) * width), 0), self._picture[0] - width)
            places.append((left, round(pixel[1] - (1 + up) * (height + 1)) - _GAP, width, height))
        in_the_way = *self._panels, *self._taken
        if free := [each for each in places if not any(_overlap(each, other) for other in in_the_way)]:
            return min(
                free, key=lambda box: sum(_overlap(box, it) for it in self._bodies) + _NEARER * places.index(box)
            )
        return self._above_other_labels(places[0])

    def _above_other_labels(self, box: Box) -> Box:
        for other in sorted(self._taken, key=lambda each: -each[1]):
            box = (box[0], other[1] - box[3] - 1, *box[2:]) if _overlap(box, other) else box
        return box

    def _out_from_under_panels(self, box: Box) -> Box:
        """The box as it is or, if a panel covers any of it, moved down until it is clear."""
        if any(_overlap(box, each) for each in self._panels):
            for other in sorted([*self._panels, *self._taken], key=lambda each: each[1]):
                box = (box[0], other[1] + other[3] + 1, *box[2:]) if _overlap(box, other) else box
        return box


def _overlap(one: Box, other: Box) -> int:
    """The pixels that they share."""
    across, down = (min(one[n] + one[n + 2], other[n] + other[n + 2]) - max(one[n], other[n]) for n in (0, 1))
    return max(across, 0) * max(down, 0)
