"""What every mode of the editor can do, and the kind that changes the table with one click."""

from collections.abc import Iterable
from contextlib import suppress

from ...explain.palette import TAPE
from ...geometry.vectors import Vec
from ...render.colours import faded
from ...render.marks import Glow, Mark
from ...scene.editing.things import added_ids
from ...scene.errors import SceneError
from ...scene.scene import Scene
from ..pointer import Pointer
from ..tools.subtool import Subtool
from ..tools.tool import Drag, look_around
from .state import Bench


class Mode(Subtool):
    menu_title: str
    needs_cubes = False

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.desk)
        self.bench = bench

    def press(self, press: Pointer) -> Drag:
        yield from look_around(self.desk, press)

    def put_down(self) -> None:
        self.hover(None)

    def turn(self, degrees: float) -> bool:
        """Whether it has something in hand that the keys for turning apply to."""
        return False


class Stamp(Mode):
    """The table shows what a click would do, before the click."""

    action: str  # finishes the sentence "Undo ..."
    _tried: object = None  # what the preview was made for
    _new_ids: Iterable[str] = ()

    def stamped(self, scene: Scene, point: Vec, pointer: Pointer) -> Scene:
        raise NotImplementedError

    def hover(self, pointer: Pointer | None) -> None:
        place = pointer and (pointer.pixel, pointer.alt, pointer.shift)
        if place != self._tried:
            self._tried, self._new_ids = place, ()
            self.desk.document.preview(None)
            with suppress(SceneError):  # a click will say why
                if pointer and pointer.point:
                    after = self.stamped(self.bench.scene, pointer.point, pointer)
                    self._new_ids = added_ids(self.bench.scene, after)
                    self.desk.document.preview(after)

    def press(self, press: Pointer) -> Drag:
        if (yield from look_around(self.desk, press)) and press.point:
            self._new_ids = ()
            self.bench.commit(self.action, self.stamped(self.bench.scene, press.point, press))

    def marks(self) -> Iterable[Mark]:
        return [Glow(id, faded(TAPE, 0.35)) for id in self._new_ids]
