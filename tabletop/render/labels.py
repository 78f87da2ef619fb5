"""Draws labels over everything else, without letting them cover each other."""

from dataclasses import replace

import moderngl

from .camera import Pixel, Size
from .context import program
from .fonts import label_image
from .gpu import FrameCache
from .marks import Label
from .view import View

Box = tuple[int, int, int, int]  # left, top, width and height

_GAP = 3


class Labels:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._program = context, program(context, "label")
        self._quad = context.vertex_array(self._program, [])
        self._textures: FrameCache[moderngl.Texture] = FrameCache()

    def draw(self, view: View, size: Size, scale: float) -> None:
        self._program["pixels"] = size
        taken: list[Box] = []
        for label in sorted(view.marks_of(Label), key=lambda each: not each.is_fixed):
            pixel = view.camera.pixel_of(label.at, size)
            if pixel and 0 <= pixel[0] <= size[0] and 0 <= pixel[1] <= size[1]:
                texture = self._texture(label, scale)
                texture.use(0)
                if not label.is_fixed:
                    taken.append(_clear_of(taken, _above(pixel, texture.size, size)))
                self._program["box"] = _centred_on(pixel, texture.size) if label.is_fixed else taken[-1]
                self._quad.render(moderngl.TRIANGLE_STRIP, vertices=4)
        self._textures.end_frame()

    def _texture(self, label: Label, scale: float) -> moderngl.Texture:
        def make() -> moderngl.Texture:
            image = label_image(label, scale)
            return self._context.texture(image.size, 4, image.tobytes())

        return self._textures.get((replace(label, at=(0.0, 0.0, 0.0)), scale), make)


def _centred_on(pixel: Pixel, size: Size) -> Box:
    return round(pixel[0] - size[0] / 2), round(pixel[1] - size[1] / 2), *size


def _above(pixel: Pixel, size: Size, picture: Size) -> Box:
    left = min(max(round(pixel[0] - size[0] / 2), 0), picture[0] - size[0])
    return left, round(pixel[1]) - size[1] - _GAP, *size


def _clear_of(taken: list[Box], box: Box) -> Box:
    left, top, width, height = box
    for other_left, other_top, other_width, other_height in sorted(taken, key=lambda other: -other[1]):
        is_level = top < other_top + other_height and other_top < top + height
        if is_level and left < other_left + other_width and other_left < left + width:
            top = other_top - height - 1
    return left, top, width, height
