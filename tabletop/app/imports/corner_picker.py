"""Picks the mat's four corners in a photo: roughly by clicking it, and exactly in a magnifier."""

import math

import moderngl
from imgui_bundle import imgui
from PIL import Image

from ...explain.palette import CAUTION, TAPE
from ...geometry import Point
from ...render.camera import Size
from ...render.colours import faded
from ...scene import Board
from ...scene.picture import to_picture
from ..gui.keys import was_pressed
from ..gui.still import texture_of
from .photo_view import PhotoView

# The photo leaves room round it, for a corner that the camera cut off.
_FILL, _MAGNIFIED, _REACH, _GRID = 0.92, 6.0, 16, 6.0
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class CornerPicker:
    def __init__(self, context: moderngl.Context, image: Image.Image, size: Size, corners: list[Point]) -> None:
        self.corners, self._size = corners, size
        self.texture = texture_of(context, image)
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
        view.begin(self.texture, self._size)
        if board:
            _grid(view, board)
        for index, corner in enumerate(self.corners):
            view.ring(corner, CAUTION if index == self._held else TAPE)
        view.end()

    def _read_mouse(self, view: PhotoView) -> None:
        pointed_at = view.mouse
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
            self.corners[self._held] = view.mouse
        view.begin(self.texture, self._size)
        view.cross(centre, faded(CAUTION, 0.8))
        view.end()
        for key, (right, down) in _ARROWS.items():
            if self.corners and was_pressed(key) and not imgui.get_io().want_text_input:
                (x, y), step = self.corners[self._held], 2 / view.scale
                self.corners[self._held] = x + right * step, y + down * step

    def start_again(self) -> None:
        self.corners, self._held = [], 0


def _grid(view: PhotoView, board: Board) -> None:
    def steps(side: float) -> list[float]:
        return [*(_GRID * step for step in range(math.ceil(side / _GRID))), side]

    lines = [((x, 0.0), (x, board.depth)) for x in steps(board.width)]
    lines += [((0.0, y), (board.width, y)) for y in steps(board.depth)]
    for start, end in lines:
        view.line(to_picture(board, start), to_picture(board, end), faded(TAPE, 0.6))
    view.caption(to_picture(board, (board.width / 2, 0.0)), f'{board.width:g}" wide', TAPE)
    view.caption(to_picture(board, (0.0, board.depth / 2)), f'{board.depth:g}" deep', TAPE)
