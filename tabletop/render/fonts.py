"""Fonts, and the little pictures that labels are drawn as."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from .. import bundled
from .colours import Colour, as_bytes, faded
from .marks import Label
from .system_fonts import runs_of

REGULAR, BOLD, ICONS = "Roboto/Roboto-Regular.ttf", "Roboto/Roboto-Bold.ttf", "Font_Awesome_6_Free-Solid-900.otf"
_LONGEST_LABEL = 70
_OVERHANG = 2  # pixels by which a letter may reach past its own width


class Face(NamedTuple):
    """One of our fonts at one size. It takes the letters that it lacks from the system's."""

    name: str
    size: int

    def width_of(self, text: str) -> float:
        return sum(font.getlength(run) for run, font in self._runs(text))

    def write(self, pen: ImageDraw.ImageDraw, left: float, top: float, text: str, ink: int | tuple[int, ...]) -> None:
        baseline = top + self._own.getmetrics()[0]
        for run, font in self._runs(text):
            pen.text((left, baseline), run, ink, font, anchor="ls")
            left += font.getlength(run)

    @property
    def height(self) -> int:
        return sum(self._own.getmetrics())

    @property
    def _own(self) -> ImageFont.FreeTypeFont:
        return _font(bundled.font(self.name), self.size)

    def _runs(self, text: str) -> list[tuple[str, ImageFont.FreeTypeFont]]:
        return [(run, _font(file, self.size)) for run, file in runs_of(text, bundled.font(self.name))]


@cache
def _font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


def label_image(label: Label, scale: float) -> Image.Image:
    """The label as an image. It is pasted from cached masks, since its range changes with each step of a drag."""
    size = round(label.size * scale)
    margin, height = round(0.45 * size), round(1.5 * size)
    text = " ".join(label.text.split())
    text = text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}…"
    masks = [(_text_mask(run, BOLD, size, height), label.ink) for run in re.findall(r"\d|\D+", text)]
    if label.icon:
        icon = _text_mask(label.icon, ICONS, round(0.92 * size), height, gap=bool(text) * size // 3)
        masks.insert(0, (icon, label.accent))
    width = 2 * margin + sum(mask.width - _OVERHANG for mask, _ in masks)
    # A clear ground of the ink's own colour keeps the edges of letters from darkening.
    image, left = _plate(width, height, label.plate if label.plate[3] else faded(label.ink, 0.0)).copy(), margin
    for mask, colour in masks:
        image.paste(as_bytes(colour), (left, 0), mask)
        left += mask.width - _OVERHANG
    return image


@lru_cache(maxsize=4096)
def _text_mask(text: str, name: str, size: int, height: int, gap: int = 0) -> Image.Image:
    face = Face(name, size)
    mask = Image.new("L", (round(face.width_of(text)) + gap + _OVERHANG, height))
    face.write(ImageDraw.Draw(mask), 0, (height - face.height) / 2, text, 255)
    return mask


@lru_cache(maxsize=512)
def _plate(width: int, height: int, colour: Colour) -> Image.Image:
    image = Image.new("RGBA", (width, height), as_bytes(faded(colour, 0.0)))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, width - 1, height - 1), height / 4, as_bytes(colour))
    return image


def wrapped(text: str, face: Face, width: float) -> list[str]:
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and face.width_of(longer) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines
