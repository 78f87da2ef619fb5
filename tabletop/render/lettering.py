"""Fonts, and the little pictures that labels are drawn as."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from .. import bundled
from .colours import as_bytes
from .marks import Label

REGULAR, BOLD, ICONS = "Roboto/Roboto-Regular.ttf", "Roboto/Roboto-Bold.ttf", "Font_Awesome_6_Free-Solid-900.otf"
_LONGEST_LABEL = 70


@cache
def font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(bundled.font(name), size)


def label_image(label: Label, scale: float) -> Image.Image:
    size = round(label.size * scale)
    words, icons = font(BOLD, size), font(ICONS, round(0.92 * size))
    text = " ".join(label.text.split())
    text = text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}…"
    margin, height = round(0.45 * size), round(1.5 * size)
    indent = margin + (round(icons.getlength(label.icon)) + bool(text) * size // 3 if label.icon else 0)
    # A clear ground of the ink's own colour keeps the edges of letters from darkening.
    ground = (*as_bytes(label.plate if label.plate[3] else label.ink)[:3], 0)
    image = Image.new("RGBA", (indent + round(words.getlength(text)) + margin, height), ground)
    pen = ImageDraw.Draw(image)
    if label.plate[3]:
        pen.rounded_rectangle((0, 0, image.width - 1, height - 1), 0.35 * size, as_bytes(label.plate))
    pen.text((margin, height / 2), label.icon, as_bytes(label.accent), icons, anchor="lm")
    pen.text((indent, height / 2), text, as_bytes(label.ink), words, anchor="lm")
    return image


def wrapped(text: str, face: ImageFont.FreeTypeFont, width: float) -> list[str]:
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and face.getlength(longer) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines
