"""Draws labels over everything else, without letting them cover each other."""

from dataclasses import replace

import moderngl

from .camera import Size
from .context import program
from .gpu import Recent
from .lettering import label_image
from .marks import Label
from .view import View

Box = tuple[int, int, int, int]  # left, top, width and height

_GAP = 3


class Labels:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._program = context, program(context, "label")
        self._quad = context.vertex_array(self._program, [])
        self._textures: Recent[moderngl.Texture] = Recent()

    def draw(self, view: View, size: Size, scale: float) -> None:
        self._program["pixels"] = size
        taken: list[Box] = []
        placed = [(label, self._place(label, view, size, scale, taken)) for label in view.marks_of(Label)]
        for label, box in sorted(placed, key=lambda each: not each[0].is_fixed):
            if box:
                self._texture(label, scale).use(0)
                self._program["box"] = box
                self._quad.render(moderngl.TRIANGLE_STRIP, vertices=4)
        self._textures.end_frame()

    def _place(self, label: Label, view: View, size: Size, scale: float, taken: list[Box]) -> Box | None:
        pixel = view.camera.pixel_of(label.at, size)
        if pixel is None or not (0 <= pixel[0] <= size[0] and 0 <= pixel[1] <= size[1]):
            return None
        width, height = self._texture(label, scale).size
        if label.is_fixed:
            return round(pixel[0] - width / 2), round(pixel[1] - height / 2), width, height
        left = min(max(round(pixel[0] - width / 2), 0), size[0] - width)
        taken.append(_clear_of(taken, (left, round(pixel[1]) - height - _GAP, width, height)))
        return taken[-1]

    def _texture(self, label: Label, scale: float) -> moderngl.Texture:
        def make() -> moderngl.Texture:
            image = label_image(label, scale)
            return self._context.texture(image.size, 4, image.tobytes())

        return self._textures.get((replace(label, at=(0.0, 0.0, 0.0)), scale), make)


def _clear_of(taken: list[Box], box: Box) -> Box:
    left, top, width, height = box
    for other_left, other_top, other_width, other_height in sorted(taken, key=lambda other: -other[1]):
        is_level = top < other_top + other_height and other_top < top + height
        if is_level and left < other_left + other_width and other_left < left + width:
            top = other_top - height - 1
    return left, top, width, height
