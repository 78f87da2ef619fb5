"""What all dialogs share, and the simplest ones."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from imgui_bundle import imgui

from ...explain.palette import BAD
from ...files.drafts import Draft
from ...scene import SceneError
from ..gui import widgets
from ..gui.keys import was_pressed
from ..state import AppState, Modal

_POPUP = "###dialog"


class Dialog:
    """A modal dialog, shown while it is `app.dialog`. A SceneError from `fill` is shown inside it, and it stays open.

    One that is opened over another leads back to it, so that backing out loses nothing that was typed.
    """

    title: str
    width = 460
    problem = ""
    under: Modal | None = None

    def open(self, app: AppState) -> None:
        self.under, app.dialog = app.dialog, self

    def close(self, app: AppState) -> None:
        app.dialog = self.under

    def fill(self, app: AppState) -> None:
        """Draws its contents for one frame."""
        raise NotImplementedError

    def cancel(self, app: AppState) -> None:
        self.close(app)

    def before_closing(self, app: AppState, go_on: Callable[[], None]) -> None:
        """Calls `go_on` when the window may close. A dialog that holds unsaved work asks first."""
        if self.under:
            self.under.before_closing(app, go_on)
        else:
            go_on()

    def draft(self) -> Draft | None:
        """Any unsaved work that it holds, or that a dialog under it does."""
        return self.under.draft() if self.under else None

    @contextmanager
    def explaining(self, app: AppState) -> Iterator[None]:
        """Shows a SceneError from the block inside this dialog, which comes back if it had closed."""
        try:
            yield
        except SceneError as error:
            self.problem, app.dialog = str(error), self

    def answer(self, app: AppState, *labels: str, can_cancel: bool = True) -> str | None:
        """Draws a row of buttons, and returns the label of the one pressed. Enter presses the first."""
        if self.problem:
            widgets.caution(self.problem, BAD)
        imgui.spacing()
        chosen = labels[0] if labels and _is_meant_for_dialog("Enter") else None
        for label in (*labels, *["Cancel"] * can_cancel):
            if widgets.button(label, label in labels[:1], (max(90, imgui.calc_text_size(label).x + 24), 0)):
                chosen = label
            imgui.same_line()
        imgui.new_line()
        if chosen == "Cancel":
            self.cancel(app)
            return None
        return chosen

    def show(self, app: AppState) -> None:
        """Draws it for one frame, and acts on its keys and buttons."""
        name = f"{widgets.literal(self.title)}{_POPUP}{id(self)}"
        if not imgui.is_popup_open(name):
            imgui.open_popup(name)
        width, height = app.viewpoint.size
        imgui.set_next_window_pos((width / 2, height / 2), pivot=(0.5, 0.5))
        imgui.set_next_window_size((min(self.width, width - 20), 0))
        imgui.set_next_window_size_constraints((0, 0), (width, height - 20))
        if imgui.begin_popup_modal(name, None, imgui.WindowFlags_.no_resize | imgui.WindowFlags_.no_move)[0]:
            if _is_meant_for_dialog("Esc"):
                self.cancel(app)
            else:
                if was_pressed("Esc"):
                    imgui.internal.close_popups_except_modals()
                with self.explaining(app), widgets.recovering():
                    self.fill(app)
            if app.dialog is not self:
                imgui.close_current_popup()
            imgui.end_popup()


def _is_meant_for_dialog(key: str) -> bool:
    """Whether the key was pressed, other than to open the dialog or while one of its lists is down."""
    has_list_open = imgui.is_popup_open("", imgui.PopupFlags_.any_popup_id)
    return was_pressed(key) and not imgui.is_window_appearing() and not has_list_open


@dataclass
class Message(Dialog):
    title: str
    text: str

    def fill(self, app: AppState) -> None:
        widgets.text(self.text)
        if self.answer(app, "OK", can_cancel=False):
            self.close(app)


@dataclass
class QuestionDialog(Dialog):
    title: str
    text: str
    answers: Mapping[str, Callable[[], None]]

    def fill(self, app: AppState) -> None:
        widgets.text(self.text)
        if chosen := self.answer(app, *self.answers):
            self.close(app)
            self.answers[chosen]()

    def before_closing(self, app: AppState, go_on: Callable[[], None]) -> None:
        """Closes this question first, so that questions do not pile up when the window is closed twice."""
        self.close(app)
        super().before_closing(app, go_on)


def ask_to_save(app: AppState, name: str, save: Callable[[], None], discard: Callable[[], None]) -> None:
    answers = {"Save": save, "Don't save": discard}
    QuestionDialog("Save first?", f"{name} has changes that are not saved.", answers).open(app)
