"""What all dialogs share, and the simplest ones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from ...explain.verdict import BAD
from ...scene.errors import SceneError
from ..gui import widgets
from ..gui.keys import was_pressed

if TYPE_CHECKING:
    from ..desk import Desk

_POPUP = "###dialog"


class Dialog:
    """Shown while it is `desk.dialog`. A SceneError from `fill` is shown inside it, and it stays open."""

    title: str
    width = 460
    problem = ""

    def fill(self, desk: "Desk") -> None:
        raise NotImplementedError

    def cancel(self, desk: "Desk") -> None:
        desk.dialog = None

    def before_closing(self, desk: "Desk", go_on: Callable[[], None]) -> None:
        """The window is being closed. One that holds unsaved work asks first."""
        go_on()

    def answer(self, desk: "Desk", *labels: str, can_cancel: bool = True) -> str | None:
        """A row of buttons, of which Enter presses the first."""
        if self.problem:
            widgets.caution(self.problem, BAD)
        imgui.spacing()
        chosen = labels[0] if labels and was_pressed("Enter") and not imgui.is_window_appearing() else None
        for label in (*labels, *["Cancel"] * can_cancel):
            if widgets.button(label, label in labels[:1], (max(90, imgui.calc_text_size(label).x + 24), 0)):
                chosen = label
            imgui.same_line()
        imgui.new_line()
        if chosen == "Cancel":
            self.cancel(desk)
            return None
        return chosen


def show_dialog(desk: "Desk") -> None:
    dialog = desk.dialog
    if dialog is None:
        return
    name = f"{widgets.literal(dialog.title)}{_POPUP}{id(dialog)}"
    if not imgui.is_popup_open(name):
        imgui.open_popup(name)
    width, height = desk.viewpoint.size
    imgui.set_next_window_pos((width / 2, height / 2), pivot=(0.5, 0.5))
    imgui.set_next_window_size((min(dialog.width, width - 20), 0))
    imgui.set_next_window_size_constraints((0, 0), (width, height - 20))
    if imgui.begin_popup_modal(name, None, imgui.WindowFlags_.no_resize | imgui.WindowFlags_.no_move)[0]:
        if was_pressed("Esc") and not imgui.is_window_appearing():
            dialog.cancel(desk)
        else:
            _fill(desk, dialog)
        if desk.dialog is not dialog:
            imgui.close_current_popup()
        imgui.end_popup()


def _fill(desk: "Desk", dialog: Dialog) -> None:
    try:
        with widgets.recovering():
            dialog.fill(desk)
    except SceneError as error:
        dialog.problem, desk.dialog = str(error), dialog


@dataclass
class Message(Dialog):
    title: str
    text: str

    def fill(self, desk: "Desk") -> None:
        widgets.text(self.text)
        if self.answer(desk, "OK", can_cancel=False):
            desk.dialog = None


@dataclass
class Question(Dialog):
    title: str
    text: str
    answers: Mapping[str, Callable[[], None]]

    def fill(self, desk: "Desk") -> None:
        widgets.text(self.text)
        if chosen := self.answer(desk, *self.answers):
            desk.dialog = None
            self.answers[chosen]()
