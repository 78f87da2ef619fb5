"""The tape measure: base to base, point to point, or one of each."""

from collections.abc import Iterable

from ...explain.palette import TAPE
from ...explain.tape import End, Reading, measure, tape_marks
from ...render.marks import Mark
from ...scene.units import MM_PER_INCH
from ..gui import widgets
from ..panels.rings import rings_section
from ..pointer import Pointer
from ..state import AppState
from .tool import Drag, Tool, first_move


class TapeTool(Tool):
    def __init__(self, app: AppState) -> None:
        self.app = app
        self._start: End | None = None
        self._end: End | None = None
        self._is_running = False  # one end is down, and the other follows the mouse

    def hint(self) -> str:
        if self._is_running:
            return "Click the other end. Esc winds the tape in."
        return "Drag, or click twice, between two models or points. Alt measures to the very point, not to a base."

    def hover(self, pointer: Pointer | None) -> None:
        if self._is_running and pointer:
            self._end = _end_at(pointer) or self._end

    def press(self, press: Pointer) -> Drag:
        if self._is_running:
            self._end, self._is_running = _end_at(press) or self._end, False
            return
        self._start = self._end = _end_at(press)
        pointer = yield from first_move(press)
        self._is_running = pointer is None and self._start is not None
        while pointer:
            self._end = _end_at(pointer) or self._end
            pointer = yield

    def reading(self) -> Reading | None:
        start, end = self._start, self._end
        are_there = all(each in self.app.scene.model_index for each in (start, end) if isinstance(each, str))
        return measure(self.app.scene, start, end) if start and end and are_there else None

    def marks(self) -> Iterable[Mark]:
        reading = self.reading()
        return tape_marks(reading) if reading else ()

    def panel(self) -> None:
        widgets.heading("Tape measure")
        if reading := self.reading():
            widgets.heading(f'{reading.inches:.2f}"', TAPE, 34)
            widgets.text(f"From {_name(self.app, self._start)} to {_name(self.app, self._end)}.")
            millimetres = reading.inches * MM_PER_INCH
            widgets.note(f'{reading.level:.2f}" level · {reading.rise:+.2f}" in height · {millimetres:.0f}mm')
        else:
            widgets.note("Drag from one model to another to measure base to base, or between any two points.")
        if self.app.selected:
            rings_section(self.app)

    def back_out(self) -> bool:
        was_out, self._start, self._is_running = self._start is not None, None, False
        return was_out


def _end_at(pointer: Pointer) -> End | None:
    return pointer.model.id if pointer.model and not pointer.alt else pointer.point


def _name(app: AppState, end: End | None) -> str:
    return f"the base of {app.scene.model(end).label}" if isinstance(end, str) else "a point"
