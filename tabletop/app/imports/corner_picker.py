"""Picks the mat's four corners in a photo: roughly by clicking it, and exactly in a magnifier."""

import math
from dataclasses import dataclass

import moderngl
from imgui_bundle import imgui
from PIL import Image

from ...explain.palette import CAUTION, TAPE
from ...geometry import Point
from ...render.camera import Pixel, Size
from ...render.colours import INK, Colour, faded
from ...scene import Board
from ...scene.picture import to_picture
from ..gui import widgets
from ..gui.keys import was_pressed
from ..gui.painter import reference_to

# The photo leaves room round it, for a corner that the camera cut off.
_FILL, _MAGNIFIED, _REACH, _GRID = 0.92, 6.0, 16, 6.0
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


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

    def begin(self, texture: moderngl.Texture, photo_size: Size) -> None:
        pen, end = imgui.get_window_draw_list(), (self.corner[0] + self.size[0], self.corner[1] + self.size[1])
        pen.push_clip_rect(self.corner, end, True)
        pen.add_rect_filled(self.corner, end, widgets.packed(INK))
        pen.add_image(reference_to(texture), self.to_screen((0, 0)), self.to_screen(photo_size))

    def end(self) -> None:
        imgui.get_window_draw_list().pop_clip_rect()

    def line(self, start: Point, end: Point, colour: Colour) -> None:
        imgui.get_window_draw_list().add_line(self.to_screen(start), self.to_screen(end), widgets.packed(colour), 1.5)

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


class CornerPicker:
    def __init__(self, context: moderngl.Context, image: Image.Image, size: Size, corners: list[Point]) -> None:
        self.corners, self._size = corners, size
        self._texture = context.texture(image.size, 3, image.tobytes())
        self._texture.build_mipmaps()
        self._texture.repeat_x = self._texture.repeat_y = False
        self._held = 0  # the corner that the magnifier and the arrows adjust
        self._pointed_at: Point | None = None
        self.whole = self.magnifier = PhotoView((0, 0), size, (0, 0), 1.0)

    def show_whole(self, box: Size, board: Board | None) -> None:
        """Draws the whole photo and reads the mouse. A board's grid shows how well the corners fit."""
        (width, height), (left, top) = self._size, imgui.get_cursor_screen_pos()
        scale = _FILL * min(box[0] / width, box[1] / height)
        self.whole = view = PhotoView((left, top), box, (width / 2, height / 2), scale)
        imgui.invisible_button("photo", box)
        self._read_mouse(view)
        view.begin(self._texture, self._size)
        if board:
            _grid(view, board)
        for index, corner in enumerate(self.corners):
            view.ring(corner, CAUTION if index == self._held else TAPE)
        view.end()

    def _read_mouse(self, view: PhotoView) -> None:
        pointed_at = _mouse_in(view)
        self._pointed_at = pointed_at if imgui.is_item_hovered() and len(self.corners) < 4 else None
        if imgui.is_item_activated():
            misses = [math.dist(corner, pointed_at) * view.scale for corner in self.corners]
            if len(misses) < 4 and min(misses, default=math.inf) > _REACH:
                self._held = len(self.corners)
                self.corners.append(pointed_at)
            else:
                self._held = misses.index(min(misses))
                if min(misses) > _REACH:
                    self.corners[self._held] = pointed_at
        elif imgui.is_item_active() and imgui.is_mouse_dragging(0, 2.0):
            self.corners[self._held] = pointed_at

    def show_magnifier(self, box: Size) -> None:
        centre = self._pointed_at or (self.corners[self._held] if self.corners else self.whole.centre)
        left, top = imgui.get_cursor_screen_pos()
        self.magnifier = view = PhotoView((left, top), box, centre, _MAGNIFIED * self.whole.scale)
        if imgui.invisible_button("magnifier", box) and self.corners:
            self.corners[self._held] = _mouse_in(view)
        view.begin(self._texture, self._size)
        view.cross(centre, faded(CAUTION, 0.8))
        view.end()
        for key, (right, down) in _ARROWS.items():
            if self.corners and was_pressed(key) and not imgui.get_io().want_text_input:
                (x, y), step = self.corners[self._held], 2 / view.scale
                self.corners[self._held] = x + right * step, y + down * step

    def start_again(self) -> None:
        self.corners, self._held = [], 0


def _mouse_in(view: PhotoView) -> Point:
    x, y = imgui.get_mouse_pos()
    return view.to_photo((x, y))


def _grid(view: PhotoView, board: Board) -> None:
    def steps(side: float) -> list[float]:
        return [*(_GRID * step for step in range(math.ceil(side / _GRID))), side]

    lines = [((x, 0.0), (x, board.depth)) for x in steps(board.width)]
    lines += [((0.0, y), (board.width, y)) for y in steps(board.depth)]
    for start, end in lines:
        view.line(to_picture(board, start), to_picture(board, end), faded(TAPE, 0.6))
    view.caption(to_picture(board, (board.width / 2, 0.0)), f'{board.width:g}" wide', TAPE)
    view.caption(to_picture(board, (0.0, board.depth / 2)), f'{board.depth:g}" deep', TAPE)
