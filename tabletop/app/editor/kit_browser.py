"""The mode that adds pieces from the kit, chosen by their pictures."""

import time
from dataclasses import replace
from itertools import groupby

from imgui_bundle import imgui, imgui_ctx

from ...explain.pictures import close_up
from ...files.editing.additions import add_piece
from ...files.kit import Kit, KitPiece, whole_kit
from ...files.own_kit import remove_from_kit
from ...geometry import Vec
from ...render.renderer import Canvas
from ...render.view import View
from ...scene import Board, Piece, Scene, SceneError, Terrain
from ...scene.editing.piece_stacking import stacked
from ...scene.shapes import size_of
from ..background import LiveResult
from ..dialogs.dialog import QuestionDialog
from ..gui import widgets
from ..gui.painter import reference_to
from ..gui.theme import ACCENT
from ..pointer import Pointer
from .mode import PlaceMode
from .state import EditorState

_PICTURE, _COLUMNS, _SHELF_HEIGHT = (92, 66), 3, 330
_BACKDROP = Board(60.0, 60.0, look="snow")
# Pictures are drawn for this long in each frame, in seconds, and the rest wait for the next.
_DRAWING_TIME = 0.03


class KitBrowser(PlaceMode):
    title, menu_title, action = "Kit", "Add from the kit", "adding a piece"
    usage = "Click to put it down, on the table or on top of something. [ and ] turn it. Alt stops it snapping."

    def __init__(self, editor: EditorState) -> None:
        super().__init__(editor)
        self._kit: LiveResult[Kit] = LiveResult(editor.app.wake)
        self._visit = 0
        self._held: KitPiece | None = None
        self._sought, self._turn = "", 0.0
        self._pictures: dict[Piece, Canvas] = {}

    def placed(self, scene: Scene, point: Vec, pointer: Pointer) -> Scene:
        if self._held is None:
            raise SceneError("Choose a piece from the kit first.")
        scene = add_piece(scene, self._held.name, point[:2], turn=self._turn)
        id = scene.terrain.pieces[-1].id
        if point[2]:
            scene = stacked(scene, id, from_height=point[2])
        return self.editor.snapped_piece(scene, id, pointer)

    def turn(self, degrees: float) -> bool:
        self._turn, self._tried = (self._turn + degrees) % 360, None
        return True

    def deactivate(self) -> None:
        """Drops the preview, and has the player's own pieces read afresh next time."""
        super().deactivate()
        self._visit += 1

    def panel(self) -> None:
        self._kit.follow(self._visit, lambda: [_ready_kit()])
        kit = self._kit.result
        if kit is None:
            widgets.note("Opening the kit…")
            return
        self._sought = widgets.field("find", self._sought, "Find a piece")
        with imgui_ctx.begin_child("shelves", imgui.ImVec2(0, _SHELF_HEIGHT)):
            self._shelves(kit)
        widgets.note(_described(self._held) if self._held else "Choose a piece, then click the table.")
        if self._held and self._held.is_own and widgets.button("Remove from my kit…"):
            self._ask_to_remove(self._held)
        for problem in kit.problems:
            widgets.caution(problem)

    def _shelves(self, kit: Kit) -> None:
        deadline, sought = time.monotonic() + _DRAWING_TIME, self._sought.strip().casefold()
        found = [each for each in kit.pieces if sought in f"{each.title} {each.name} {each.group}".casefold()]
        for group, pieces in groupby(sorted(found, key=_shelf_order), lambda each: each.group):
            widgets.section(group)
            for index, each in enumerate(pieces):
                if index % _COLUMNS:
                    imgui.same_line(spacing=4)
                self._tile(each, may_draw=time.monotonic() < deadline)

    def _tile(self, each: KitPiece, may_draw: bool) -> None:
        if imgui.button(f"##kit {widgets.literal(each.name)}", _PICTURE):
            self._held = each
        widgets.tooltip(_described(each))
        if not imgui.is_item_visible():
            return
        low, high, pen = imgui.get_item_rect_min(), imgui.get_item_rect_max(), imgui.get_window_draw_list()
        if each.piece not in self._pictures:
            if may_draw:
                self._pictures[each.piece] = self._portrait(each.piece)
            self.app.wake()
            return
        pen.add_image(reference_to(self._pictures[each.piece].texture), low, high, (0, 1), (1, 0))
        if each == self._held:
            pen.add_rect(low, high, widgets.packed(ACCENT), thickness=4)

    def _portrait(self, piece: Piece) -> Canvas:
        views, scene = self.app.views, _alone(piece, self.editor.scene.rules)
        canvas = Canvas(views.renderer.context, (round(_PICTURE[0] * views.scale), round(_PICTURE[1] * views.scale)))
        views.renderer.draw(View(scene, close_up(scene, _PICTURE, 30.0, 30.0)), canvas)
        return canvas

    def _ask_to_remove(self, own: KitPiece) -> None:
        def remove() -> None:
            remove_from_kit(own.name)
            self._held, self._visit = None, self._visit + 1

        text = f"{own.title} will leave your kit for good. Tables that use it keep it."
        QuestionDialog("Remove it?", text, {"Remove": remove}).open(self.app)


def _shelf_order(each: KitPiece) -> tuple[bool, bool, str]:
    """A sort key that puts the player's own pieces first, and stand-ins last."""
    return not each.is_own, each.is_stand_in, each.group


def _alone(piece: Piece, rules: str) -> Scene:
    middle = _BACKDROP.width / 2, _BACKDROP.depth / 2, 0.0
    return Scene("", rules, rules, _BACKDROP, Terrain((replace(piece, at=middle),)))


def _ready_kit() -> Kit:
    """The whole kit, ready to draw. The player's own pieces may be large meshes, so this is slow."""
    kit = whole_kit()
    for each in kit.pieces:
        _ = each.piece.footprint, each.piece.placed.solid.simplified
    return kit


def _described(each: KitPiece) -> str:
    size = " x ".join(f"{side:.3g}" for side in size_of(each.piece.shape))
    return " · ".join([each.title, f'{size}"', *each.piece.traits])
