"""A picture to send to an opponent: the table on the left, and a verdict with its reasons on the right."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from PIL import Image, ImageDraw

from .camera import Size
from .colours import INK, WHITE, Colour, as_bytes, colour_of
from .fonts import BOLD, ICONS, REGULAR, Face, wrapped
from .marks import Label
from .view import View

_COLUMN, _MARGIN = 520, 30
_TEXT = _COLUMN - 2 * _MARGIN
_INSET = _TEXT, 280
_QUIET = colour_of("#98a2b0")

DrawPicture = Callable[[View, Size, float], Image.Image]


@dataclass(frozen=True)
class Poster:
    TABLE: ClassVar[Size] = 1080, 900

    table: View | Image.Image  # or a picture that is ready, of the size TABLE
    inset: View
    inset_caption: str
    question: str
    verdict: Label
    figures: str
    paragraphs: tuple[tuple[str, Colour], ...]
    footer: str

    def image(self, picture: DrawPicture) -> Image.Image:
        """The whole picture, which grows taller if the reasons need the room."""
        column = self._column(picture(self.inset, _INSET, 1.0))
        size = self.TABLE[0], column.height
        whole = Image.new("RGB", (size[0] + _COLUMN, size[1]), as_bytes(INK))
        table = picture(self.table, self.TABLE, 1.25) if isinstance(self.table, View) else self.table
        whole.paste(table, (0, (size[1] - self.TABLE[1]) // 2))
        whole.paste(column, (size[0], 0))
        return whole

    def _column(self, inset: Image.Image) -> Image.Image:
        column = _Column()
        column.write(self.question, BOLD, 24, WHITE)
        Face(ICONS, 36).write(column.pen, _MARGIN, column.y + 7, self.verdict.icon, as_bytes(self.verdict.accent))
        column.write(self.verdict.text, BOLD, 42, self.verdict.accent, indent=58, after=0)
        column.write(self.figures, REGULAR, 20, _QUIET, after=18)
        column.image.paste(inset, (_MARGIN, column.y))
        column.y += inset.height + 6
        column.write(self.inset_caption, REGULAR, 15, _QUIET, after=18)
        for text, colour in self.paragraphs:
            column.write(text, REGULAR, 20, colour, after=12)
        column.y = max(column.y, self.TABLE[1] - 50)
        column.write(self.footer, REGULAR, 15, _QUIET, after=0)
        return column.image.crop((0, 0, _COLUMN, column.y + _MARGIN))


class _Column:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (_COLUMN, 6000), as_bytes(INK))
        self.pen, self.y = ImageDraw.Draw(self.image), _MARGIN

    def write(self, text: str, name: str, size: int, colour: Colour, indent: int = 0, after: int = 8) -> None:
        for line in wrapped(text, Face(name, size), _TEXT - indent):
            Face(name, size).write(self.pen, _MARGIN + indent, self.y, line, as_bytes(colour))
            self.y += round(1.33 * size)
        self.y += after
