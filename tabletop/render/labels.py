"""Draws labels over everything else."""

from dataclasses import replace

import moderngl

from ..scene import Model
from .camera import Size
from .context import program
from .fonts import label_image
from .gpu import FrameCache
from .label_layout import LabelLayout
from .marks import Label
from .view import Box, View


class Labels:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._program = context, program(context, "label")
        self._quad = context.vertex_array(self._program, [])
        self._textures: FrameCache[moderngl.Texture] = FrameCache()

    def draw(self, view: View, size: Size, scale: float) -> None:
        self._program["pixels"] = size
        bodies = [box for model in view.scene.models if (box := _box_round(view, model, size))]
        layout = LabelLayout(size, [_scaled(each, scale) for each in view.covered], bodies)
        for label in sorted(view.marks_of(Label), key=lambda each: not each.is_fixed):
            pixel = view.camera.pixel_of(label.at, size)
            if pixel and 0 <= pixel[0] <= size[0] and 0 <= pixel[1] <= size[1]:
                texture = self._texture(label, scale)
                texture.use(0)
                self._program["box"] = (layout.fix if label.is_fixed else layout.place)(pixel, texture.size)
                self._quad.render(moderngl.TRIANGLE_STRIP, vertices=4)
        self._textures.end_frame()

    def _texture(self, label: Label, scale: float) -> moderngl.Texture:
        def make() -> moderngl.Texture:
            image = label_image(label, scale)
            return self._context.texture(image.size, 4, image.tobytes())

        return self._textures.get((replace(label, at=(0.0, 0.0, 0.0)), scale), make)


def _box_round(view: View, model: Model, size: Size) -> Box | None:
    (x, y, z), camera = model.at, view.camera
    foot, head = camera.pixel_of(model.at, size), camera.pixel_of((x, y, z + model.height), size)
    if not (foot and head):
        return None
    half = round(abs(foot[1] - head[1]) * min(model.base[0] / model.height, 1) / 2)
    return round(head[0]) - half, round(head[1]), 2 * half, round(foot[1] - head[1])


def _scaled(box: Box, scale: float) -> Box:
    left, top, width, height = (round(scale * each) for each in box)
    return left, top, width, height
