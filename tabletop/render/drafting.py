"""A flat drawing to scale, with dimensions, as a draughtsman would make it."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from ..geometry import Point
from .camera import Pixel, Size
from .colours import INK, WHITE, Colour, as_bytes
from .fonts import BOLD, REGULAR, Face

_Box = tuple[float, float, float, float]
_SMOOTHING, _TEXT, _TICK = 2, 14, 4
_MARGINS = 5 * _TEXT, 2.5 * _TEXT


class Drafting:
    """Points are in inches, with y up. `rows` is how many dimensions go under the drawing."""

    def __init__(self, size: Size, low: Point, high: Point, title: str, rows: int = 0) -> None:
        self._size, self._image = size, Image.new("RGB", (size[0] * _SMOOTHING, size[1] * _SMOOTHING), as_bytes(INK))
        self._pen, self._taken = ImageDraw.Draw(self._image), list[_Box]()
        room = size[0] - 2 * _MARGINS[0], max(size[1] - 2 * _MARGINS[1] - rows * 1.5 * _TEXT, _TEXT)
        self._scale = min(room[axis] / max(high[axis] - low[axis], 0.1) for axis in (0, 1))
        self._middle = (low[0] + high[0]) / 2, (low[1] + high[1]) / 2
        self._centre = size[0] / 2, _MARGINS[1] + room[1] / 2
        self._next_row = self._pixel(low)[1] + 1.4 * _TEXT
        self._write((8 + Face(BOLD, _TEXT).width_of(title) / 2, _TEXT), title, WHITE, BOLD)

    def shape(self, corners: Sequence[Point], fill: Colour) -> None:
        self._pen.polygon([_fine(self._pixel(each)) for each in corners], as_bytes(fill), as_bytes(WHITE), 1)

    def box(self, low: Point, high: Point, fill: Colour) -> None:
        self.shape([low, (high[0], low[1]), high, (low[0], high[1])], fill)

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        self._stroke(self._pixel(start), self._pixel(end), colour, width)

    def upright_dimension(self, x: float, low: float, high: float, words: str, colour: Colour, side: int) -> None:
        """Measures from `low` to `high`, just left (-1) or right (1) of x."""
        (across, bottom), top = self._pixel((x, low)), self._pixel((x, high))[1]
        across += side * 2 * _TICK
        self._stroke((across, bottom), (across, top), colour)
        for end in (bottom, top):
            self._stroke((across - _TICK, end), (across + _TICK, end), colour)
        self._write((across + side * (Face(REGULAR, _TEXT).width_of(words) / 2 + 6), (bottom + top) / 2), words, colour)

    def dimension_below(self, left: float, right: float, words: str, colour: Colour) -> None:
        start, end, row = self._pixel((left, 0))[0], self._pixel((right, 0))[0], self._next_row
        self._stroke((start, row), (end, row), colour)
        for across in (start, end):
            self._stroke((across, row - _TICK), (across, row + _TICK), colour)
        half = Face(REGULAR, _TEXT).width_of(words) / 2 + 6
        self._write(((start + end) / 2 if end - start > 2 * half + 12 else end + half, row), words, colour)
        self._next_row += 1.5 * _TEXT

    def image(self) -> Image.Image:
        return self._image.resize(self._size, Image.Resampling.LANCZOS)

    def _pixel(self, point: Point) -> Pixel:
        x, y = ((point[axis] - self._middle[axis]) * self._scale for axis in (0, 1))
        return self._centre[0] + x, self._centre[1] - y

    def _stroke(self, start: Pixel, end: Pixel, colour: Colour, width: float = 1) -> None:
        self._pen.line([_fine(start), _fine(end)], as_bytes(colour), round(width * _SMOOTHING))

    def _write(self, middle: Pixel, words: str, colour: Colour, font: str = REGULAR) -> None:
        """Writes on a plate, within the drawing, and as near that place as earlier words allow."""
        width, height = Face(font, _TEXT).width_of(words) + 4, _TEXT + 3
        left = max(min(middle[0] - width / 2, self._size[0] - width), 0)
        tops = (middle[1] - height / 2 + step * height for step in sorted(range(-8, 9), key=abs))
        places = [(left, top, left + width, top + height) for top in tops if 0 <= top <= self._size[1] - height]
        box = next((each for each in places if not any(_overlap(each, it) for it in self._taken)), None)
        if box := box or next(iter(places), None):
            self._taken.append(box)
            self._pen.rectangle((_fine(box[:2]), _fine(box[2:])), as_bytes(INK))
            Face(font, _TEXT * _SMOOTHING).write(self._pen, *_fine((left + 2, box[1])), words, as_bytes(colour))


def _fine(pixel: Pixel) -> Pixel:
    return pixel[0] * _SMOOTHING, pixel[1] * _SMOOTHING


def _overlap(one: _Box, other: _Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] - 0.01 and other[1] < one[3] - 0.01
