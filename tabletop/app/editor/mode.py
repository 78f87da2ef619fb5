"""What every mode of the editor can do, and the kind that changes the table with one click."""

from collections.abc import Iterable
from contextlib import suppress

from ...explain.palette import TAPE
from ...geometry import Vec
from ...render.colours import faded
from ...render.marks import Glow, Mark
from ...scene import Scene, SceneError
from ...scene.editing.things import added_ids
from ..pointer import Pointer
from ..tools.tool import Drag, Tool, look_around
from .state import EditorState


class EditMode(Tool):
    menu_title: str
    needs_cubes = False

    def __init__(self, editor: EditorState) -> None:
        self.editor, self.app = editor, editor.app

    def press(self, press: Pointer) -> Drag:
        yield from look_around(self.app.viewpoint, press)

    def deactivate(self) -> None:
        self.hover(None)

    def turn(self, degrees: float) -> bool:
        """Turns whatever it is about to put down, and returns whether there was anything."""
        return False


class PlaceMode(EditMode):
    """A mode that changes the table with one click, and shows the change before the click."""

    action: str  # finishes the sentence "Undo ..."
    _tried: object = None  # what the preview was made for
    _new_ids: Iterable[str] = ()

    def placed(self, scene: Scene, point: Vec, pointer: Pointer) -> Scene:
        """The scene as a click at that point would leave it. Raises SceneError if it would make no sense."""
        raise NotImplementedError

    def hover(self, pointer: Pointer | None) -> None:
        place = pointer and (pointer.pixel, pointer.alt, pointer.shift)
        if place != self._tried:
            self._tried, self._new_ids = place, ()
            self.app.document.preview(None)
            with suppress(SceneError):  # a click will say why
                if pointer and pointer.point:
                    after = self.placed(self.editor.scene, pointer.point, pointer)
                    self._new_ids = added_ids(self.editor.scene, after)
                    self.app.document.preview(after)

    def press(self, press: Pointer) -> Drag:
        if (yield from look_around(self.app.viewpoint, press)) and press.point:
            self._new_ids = ()
            self.editor.commit(self.action, self.placed(self.editor.scene, press.point, press))

    def marks(self) -> Iterable[Mark]:
        return [Glow(id, faded(TAPE, 0.35)) for id in self._new_ids]
