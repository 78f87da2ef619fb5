"""A part of a photo on the screen, and drawing over it."""

from dataclasses import dataclass

import moderngl
from imgui_bundle import imgui

from ...geometry import Point
from ...render.camera import Pixel, Size
from ...render.colours import INK, Colour
from ..gui import widgets
from ..gui.painter import reference_to


@dataclass(frozen=True)
class PhotoView:
    """A box on the screen, whose middle shows `centre`. Points are in the photo's pixels."""

    corner: Pixel
    size: Size
    centre: Point
    scale: float

    def to_screen(self, point: Point) -> Pixel:
        x, y = (self.corner[i] + self.size[i] / 2 + (point[i] - self.centre[i]) * self.scale for i in (0, 1))
        return x, y

    def to_photo(self, pixel: Pixel) -> Point:
        x, y = (self.centre[i] + (pixel[i] - self.corner[i] - self.size[i] / 2) / self.scale for i in (0, 1))
        return x, y

    @property
    def mouse(self) -> Point:
        x, y = imgui.get_mouse_pos()
        return self.to_photo((x, y))

    def begin(self, texture: moderngl.Texture, photo_size: Size) -> None:
        pen, end = imgui.get_window_draw_list(), (self.corner[0] + self.size[0], self.corner[1] + self.size[1])
        pen.push_clip_rect(self.corner, end, True)
        pen.add_rect_filled(self.corner, end, widgets.packed(INK))
        pen.add_image(reference_to(texture), self.to_screen((0, 0)), self.to_screen(photo_size))

    def end(self) -> None:
        imgui.get_window_draw_list().pop_clip_rect()

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1.5) -> None:
        imgui.get_window_draw_list().add_line(self.to_screen(start), self.to_screen(end), widgets.packed(colour), width)

    def ring(self, point: Point, colour: Colour) -> None:
        for ink, thickness in ((INK, 4.0), (colour, 2.0)):
            imgui.get_window_draw_list().add_circle(self.to_screen(point), 9, widgets.packed(ink), thickness=thickness)

    def cross(self, point: Point, colour: Colour) -> None:
        (x, y), reach = point, self.size[0] / self.scale
        self.line((x - reach, y), (x + reach, y), colour)
        self.line((x, y - reach), (x, y + reach), colour)

    def caption(self, point: Point, words: str, colour: Colour) -> None:
        (x, y), (width, height), pen = self.to_screen(point), imgui.calc_text_size(words), imgui.get_window_draw_list()
        left, top = round(x - width / 2), round(y - height / 2)
        pen.add_rect_filled((left - 5, top - 2), (left + width + 5, top + height + 2), widgets.packed(INK), 4)
        pen.add_text((left, top), widgets.packed(colour), words)
