"""Draws labels over everything else, without letting them cover each other or the models."""

from dataclasses import replace

import moderngl

from ..scene import Model
from .camera import Pixel, Size
from .context import program
from .fonts import label_image
from .gpu import FrameCache
from .marks import Label
from .view import Box, View

_GAP = 3
# Where a label is tried, in its own widths to the right and heights upwards. It always reaches over its point.
_PLACES = (0, 0), (0.45, 0), (-0.45, 0), (0, 1), (0.45, 1), (-0.45, 1)
_NEARER = 25  # pixels of a model that a label may cover, to keep to an earlier place


class Labels:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._program = context, program(context, "label")
        self._quad = context.vertex_array(self._program, [])
        self._textures: FrameCache[moderngl.Texture] = FrameCache()

    def draw(self, view: View, size: Size, scale: float) -> None:
        self._program["pixels"] = size
        taken: list[Box] = []
        covered = [_scaled(each, scale) for each in view.covered]
        bodies = [box for model in view.scene.models if (box := _box_round(view, model, size))]
        for label in sorted(view.marks_of(Label), key=lambda each: not each.is_fixed):
            pixel = view.camera.pixel_of(label.at, size)
            if pixel and 0 <= pixel[0] <= size[0] and 0 <= pixel[1] <= size[1]:
                texture = self._texture(label, scale)
                texture.use(0)
                if not label.is_fixed:
                    taken.append(_out_from_under(covered, taken, _placed(pixel, texture.size, size, taken, bodies)))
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


def _box_round(view: View, model: Model, size: Size) -> Box | None:
    (x, y, z), camera = model.at, view.camera
    foot, head = camera.pixel_of(model.at, size), camera.pixel_of((x, y, z + model.height), size)
    if not (foot and head):
        return None
    half = round(abs(foot[1] - head[1]) * min(model.base[0] / model.height, 1) / 2)
    return round(head[0]) - half, round(head[1]), 2 * half, round(foot[1] - head[1])


def _placed(pixel: Pixel, size: Size, picture: Size, labels: list[Box], bodies: list[Box]) -> Box:
    """The nearest place by the point that is clear of other labels, and covers least of the models."""
    (width, height), places = size, []
    for across, up in _PLACES:
        left = min(max(round(pixel[0] + (across - 0.5) * width), 0), picture[0] - width)
        places.append((left, round(pixel[1] - (1 + up) * (height + 1)) - _GAP, width, height))
    if free := [each for each in places if not any(_overlap(each, other) for other in labels)]:
        return min(free, key=lambda box: sum(_overlap(box, body) for body in bodies) + _NEARER * places.index(box))
    return _clear_of(labels, places[0])


def _out_from_under(covered: list[Box], labels: list[Box], box: Box) -> Box:
    """The box as it is or, if a panel covers any of it, moved down until it is clear."""
    if any(_overlap(box, each) for each in covered):
        for other in sorted([*covered, *labels], key=lambda each: each[1]):
            box = (box[0], other[1] + other[3] + 1, *box[2:]) if _overlap(box, other) else box
    return box


def _scaled(box: Box, scale: float) -> Box:
    left, top, width, height = (round(scale * each) for each in box)
    return left, top, width, height


def _overlap(one: Box, other: Box) -> int:
    """The pixels that they share."""
    across, down = (min(one[n] + one[n + 2], other[n] + other[n + 2]) - max(one[n], other[n]) for n in (0, 1))
    return max(across, 0) * max(down, 0)


def _clear_of(taken: list[Box], box: Box) -> Box:
    left, top, width, height = box
    for other_left, other_top, other_width, other_height in sorted(taken, key=lambda other: -other[1]):
        is_level = top < other_top + other_height and other_top < top + height
        if is_level and left < other_left + other_width and other_left < left + width:
            top = other_top - height - 1
    return left, top, width, height
