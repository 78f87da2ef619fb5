"""The modes that draw a line of points: walls, blocks and zones."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...explain.palette import TAPE
from ...files.editing.additions import add_outline, add_wall, add_zone
from ...geometry.vectors import Point, Vec, mix
from ...render.marks import Icon, Label, Lines, Mark
from ...scene import Scene, reading
from ...scene.editing.piece_sizes import resized
from ...scene.parsers import size
from ..form_choices import team_row
from ..gui import forms, widgets
from ..gui.keys import as_shown
from ..pointer import Pointer
from ..tools.tool import Drag, first_move, look_around
from .mode import EditMode
from .state import EditorState

_SAME_PIXEL = 7
_SORTS = {
    "solid": "Solid",
    "low": "Low: a barricade or crates",
    "hill": "A hill",
    "hiding cover": "Woods",
    "smoke": "Smoke",
    "difficult": "Difficult ground",
}


class DrawMode(EditMode):
    usage = "Drag, or click each corner. Enter or a second click finishes. Backspace takes a corner back."
    is_filled = True  # two points are then the corners of a rectangle

    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        self.points: list[Point] = []
        self._next: Point | None = None
        self._z = 0.0

    def drawn(self, scene: Scene, points: Sequence[Point], z: float) -> Scene:
        """The scene with the shape through those points added, standing `z` inches up."""
        raise NotImplementedError

    def hover(self, pointer: Pointer | None) -> None:
        if pointer and not self.points:
            self._z = self._floor_under(pointer)
        self._next = self._point_at(pointer) if pointer else None

    def _floor_under(self, pointer: Pointer) -> float:
        """The height to draw at, in inches: the table's, or with Ctrl that of the floor pointed at."""
        return pointer.point[2] if pointer.ctrl and pointer.point else 0.0

    def press(self, press: Pointer) -> Drag:
        if press.shift or (start := self._point_at(press)) is None:
            yield from look_around(self.app.viewpoint, press)
            return
        pointer = yield from first_move(press)
        if pointer is None or self.points:
            self._click(start, press)
            return
        self.points = [start]
        try:
            while pointer:
                self.hover(pointer)
                pointer = yield
            self.points += [self._next or start]
            self.finish()
        finally:
            self.points = []

    def _click(self, point: Point, press: Pointer) -> None:
        def is_at(corner: Point) -> bool:
            pixel = press.view.camera.pixel_of((*corner, self._z), press.size)
            return corner == point or (pixel is not None and math.dist(pixel, press.pixel) < _SAME_PIXEL)

        if len(self.points) > 2 and is_at(self.points[0]):
            self.points.append(self.points[0])
            self.finish()
        elif not self.points or not is_at(self.points[-1]):
            self.points.append(point)
        elif len(self.points) > 1:
            self.finish()

    def _point_at(self, pointer: Pointer) -> Point | None:
        place, board = pointer.at_height(self._z), self.editor.scene.board
        if place is None:
            return None
        x, y = min(max(place[0], 0.0), board.width), min(max(place[1], 0.0), board.depth)
        return self.editor.snapped_point((round(x, 3), round(y, 3)), pointer)

    def finish(self) -> None:
        """Adds what has been drawn. If the points make no sense they stay, to be put right."""
        self.editor.commit(f"drawing a {self.title.lower()}", self.drawn(self.editor.scene, self.points, self._z))
        self.points = []

    def back_out(self) -> bool:
        had_points, self.points = bool(self.points), []
        return had_points

    def deactivate(self) -> None:
        self.points, self._next = [], None

    def marks(self) -> Iterator[Mark]:
        points = list(dict.fromkeys([*self.points, *([self._next] if self._next else [])]))
        yield from (Label((*each, self._z), "", Icon.DOT, TAPE, size=6, is_fixed=True) for each in points)
        if self.is_filled and len(points) == 2:
            (left, near), (right, far) = points
            yield self._lines([(left, near), (right, near), (right, far), (left, far), (left, near)], dash=0.3)
        if len(points) > 1:
            yield self._lines(points + points[:1] * self.is_filled)
            yield Label(mix(self._raised(points[-2]), self._raised(points[-1]), 0.5), self._reading(points), ink=TAPE)

    def _reading(self, points: list[Point]) -> str:
        (x, y), (to_x, to_y) = points[-2:]
        is_rectangle = self.is_filled and len(points) == 2
        return f'{abs(to_x - x):.2f}" x {abs(to_y - y):.2f}"' if is_rectangle else f'{math.dist(*points[-2:]):.2f}"'

    def _lines(self, points: list[Point], dash: float = 0.0) -> Lines:
        return Lines(list(pairwise(map(self._raised, points))), TAPE, 2.5, dash, through=0.8)

    def _raised(self, point: Point) -> Vec:
        return *point, self._z + 0.02


class DrawTerrain(DrawMode):
    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        self._height, self._sort, self._focus = "3", "solid", forms.Focus(is_wanted=False)

    def finish(self) -> None:
        super().finish()
        # Over a photo, each piece has a height of its own, so the next keys are that height.
        self._focus.is_wanted = self.editor.scene.picture is not None

    def panel(self) -> None:
        widgets.note(as_shown("Drag, or click each corner. Hold Ctrl for the first to build on top of a piece."))
        self._sort = forms.choice_row("Kind", _SORTS, self._sort)
        self._height = forms.text_row("Tall", self._height)
        self.settings()
        if len(self.editor.pieces) == 1:
            piece = self.editor.pieces[0]
            widgets.section(f"How tall is {piece.id}?")
            self._focus.give()
            if typed := forms.entry("its height", piece.shape.height):
                self.editor.change("resizing", lambda scene: resized(scene, piece.id, height=typed))

    def settings(self) -> None:
        pass

    @property
    def height(self) -> float:
        with reading("tall"):
            return size(self._height)


class DrawWall(DrawTerrain):
    title, menu_title, is_filled = "Wall", "Draw walls", False
    _thickness = "0.25"

    def drawn(self, scene: Scene, points: Sequence[Point], z: float) -> Scene:
        return add_wall(scene, points, self.height, z, thickness=self._thickness, traits=self._sort.split())

    def settings(self) -> None:
        self._thickness = forms.text_row("Thick", self._thickness)


class DrawBlock(DrawTerrain):
    title, menu_title = "Block", "Draw blocks, hills and woods"

    def drawn(self, scene: Scene, points: Sequence[Point], z: float) -> Scene:
        return add_outline(scene, points, self.height, z, traits=self._sort.split())


class DrawZone(DrawMode):
    title, menu_title = "Zone", "Draw zones"
    _kind, _team = "deployment", "red"

    def drawn(self, scene: Scene, points: Sequence[Point], z: float) -> Scene:
        return add_zone(scene, points, self._kind, self._team.strip() or None)

    def panel(self) -> None:
        widgets.note("A team's deployment zone takes the place of the game's usual one. Any other word will do too.")
        self._kind = forms.text_row("Kind", self._kind)
        self._team = team_row(self.editor.scene, self._team, may_be_none=True)
