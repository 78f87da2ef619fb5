"""The latest action, with its dice to change."""

from imgui_bundle import imgui

from ...explain.palette import BAD, MUTED
from ...render.colours import INK, WHITE
from ...rules.turns.dialogue import Roll
from ..dialogs.dialog import Dialog
from ..gui import widgets
from ..gui.widgets import beside_if_room
from ..state import AppState
from .controller import GameController

_DIE = 24


def latest_section(controller: GameController) -> None:
    game = controller.game
    if not game.lines:
        return
    widgets.section("So far" if game.question else game.log[-1].action)
    rolls = {roll.line: (number, roll) for number, roll in enumerate(game.rolls)}
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (4, 3))
    for index, line in enumerate(game.lines):
        if index in rolls:
            _dice(controller, line.rpartition(":")[0], *rolls[index])
        else:
            widgets.text(line, BAD if line.startswith("Forced") else WHITE, 15)
    imgui.pop_style_var()


def _dice(controller: GameController, label: str, number: int, roll: Roll) -> None:
    imgui.align_text_to_frame_padding()
    widgets.note(label)
    for place, face in enumerate(roll.faces):
        beside_if_room(_DIE)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (0, 4))
        for part, colour in ((imgui.Col_.button, WHITE), (imgui.Col_.button_hovered, MUTED), (imgui.Col_.text, INK)):
            imgui.push_style_color(part, colour)
        was_clicked = imgui.button(f"{face}##roll {number} die {place}", (_DIE, _DIE))
        imgui.pop_style_color(3)
        imgui.pop_style_var()
        widgets.tooltip("Click to change this roll.")
        if was_clicked:
            RollEditor(controller, label, number, roll).open(controller.app)


class RollEditor(Dialog):
    title = "Change a roll"

    def __init__(self, controller: GameController, label: str, number: int, roll: Roll) -> None:
        self._controller, self._label, self._number = controller, label, number
        self._typed = " ".join(map(str, roll.faces))

    def fill(self, app: AppState) -> None:
        widgets.text(self._label)
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        self._typed = widgets.field("faces", self._typed)
        widgets.note("The action goes on from this roll, and the log says that it was changed.")
        if self.answer(app, "Change"):
            self._controller.change_roll(self._number, self._typed)
            self.close(app)
