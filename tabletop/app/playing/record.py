"""What has happened: the latest action with its dice, and the whole log."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from ...explain.verdict import BAD, MUTED
from ...render.colours import INK, WHITE
from ...rules.turns.dialogue import Roll
from ..desk import Desk
from ..dialogs.dialog import Dialog
from ..gui import widgets
from .controls import beside_if_room, colour_of_team
from .seat import Seat

_DIE, _LOG_HEIGHT = 24, 230


def latest_section(seat: Seat) -> None:
    game = seat.game
    if not game.lines:
        return
    widgets.section("So far" if game.underway else game.log[-1].action)
    rolls = {roll.line: (number, roll) for number, roll in enumerate(game.rolls)}
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (4, 3))
    for index, line in enumerate(game.lines):
        if index in rolls:
            _dice(seat, line.rpartition(":")[0], *rolls[index])
        else:
            widgets.text(line, BAD if line.startswith("Forced") else WHITE, 15)
    imgui.pop_style_var()


def _dice(seat: Seat, label: str, number: int, roll: Roll) -> None:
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
            RollEditor(seat, label, number, roll).open(seat.desk)


class RollEditor(Dialog):
    title = "Change a roll"

    def __init__(self, seat: Seat, label: str, number: int, roll: Roll) -> None:
        self._seat, self._label, self._number = seat, label, number
        self._typed = " ".join(map(str, roll.faces))

    def fill(self, desk: Desk) -> None:
        widgets.text(self._label)
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        self._typed = widgets.field("faces", self._typed)
        widgets.note("The action goes on from this roll, and the log says that it was changed.")
        if self.answer(desk, "Change"):
            self._seat.change_roll(self._number, self._typed)
            self.close(desk)


class LogView:
    def __init__(self) -> None:
        self._shown_step = -1

    def fill(self, seat: Seat) -> None:
        document = seat.desk.document
        step, last = len(document.settled.log), len(document.whole_log)
        steps = {0: f"{icons.ICON_FA_BACKWARD_FAST} Start", -1: f"{icons.ICON_FA_BACKWARD_STEP} Back"}
        steps |= {1: f"Next {icons.ICON_FA_FORWARD_STEP}", 2: f"Latest {icons.ICON_FA_FORWARD_FAST}"}
        pressed = widgets.chips("replay", steps, None)
        wanted = self._entries(seat.desk, step)
        if step < last:
            widgets.note(f"Action {step} of {last}. Playing on from here drops the later ones.")
        if pressed is not None:
            wanted = {0: 0, -1: step - 1, 1: step + 1, 2: last}[pressed]
        latest_section(seat)
        if wanted is not None:
            document.replay_to(wanted)

    def _entries(self, desk: Desk, step: int) -> int | None:
        """The step that was clicked."""
        log, clicked, clipper = desk.document.whole_log, None, imgui.ListClipper()
        imgui.begin_child("log", (0, _LOG_HEIGHT), imgui.ChildFlags_.borders)
        clipper.begin(len(log), imgui.get_text_line_height_with_spacing())
        while clipper.step():
            for index in range(clipper.display_start, clipper.display_end):
                entry = log[index]
                colour = MUTED if index >= step else BAD if entry.forced else WHITE
                cells = (
                    (0, f"R{entry.round}", colour_of_team(desk, entry.team)),
                    (34, entry.action + " (forced)" * entry.forced, colour),
                )
                if widgets.row(f"action {index + 1}", index + 1 == step, *cells):
                    clicked = index + 1
                widgets.tooltip("\n".join(entry.lines))
        if step != self._shown_step:
            imgui.set_scroll_y(step * imgui.get_text_line_height_with_spacing() - _LOG_HEIGHT / 2)
            self._shown_step = step if not imgui.is_window_appearing() else -1
        imgui.end_child()
        return clicked
