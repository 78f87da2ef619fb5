"""The program's icon: a line of sight that just clears a wall."""

from PIL import Image, ImageDraw

_DRAWN_AT = 1024


def icon(side: int) -> Image.Image:
    image = Image.new("RGBA", (_DRAWN_AT, _DRAWN_AT))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((40, 40, 984, 984), 200, "#1b222c")
    pen.rounded_rectangle((520, 590, 830, 830), 30, "#8791a0")
    pen.line((270, 750, 750, 270), "#5fd38a", 64)
    pen.circle((270, 750), 130, "#3d7fd9")
    pen.circle((750, 270), 130, "#e0524d")
    return image.resize((side, side), Image.Resampling.LANCZOS)
