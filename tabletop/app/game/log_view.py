"""The whole log, to step through."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from ...explain.palette import BAD, MUTED
from ...explain.story import outcome_of
from ...render.colours import WHITE
from ..gui import widgets
from ..state import AppState
from .controller import GameController
from .controls import colour_of_team
from .last_action import latest_section

_LOG_HEIGHT = 280
_START, _BACK = f"{icons.ICON_FA_BACKWARD_FAST} Start", f"{icons.ICON_FA_BACKWARD_STEP} Back"
_NEXT, _LATEST = f"Next {icons.ICON_FA_FORWARD_STEP}", f"Latest {icons.ICON_FA_FORWARD_FAST}"


class LogView:
    _shown_step = -1

    def fill(self, controller: GameController) -> None:
        document = controller.app.document
        step, last = len(document.settled.log), len(document.whole_log)
        steps = {_START: 0, _BACK: step - 1, _NEXT: step + 1, _LATEST: last}
        pressed = widgets.chips("replay", {label: label for label in steps}, None)
        wanted = self._entries(controller.app, step)
        if step < last:
            widgets.note(f"Action {step} of {last}. Playing on from here drops the later ones.")
        if pressed:
            wanted = steps[pressed]
        latest_section(controller)
        if wanted is not None:
            document.replay_to(wanted)

    def _entries(self, app: AppState, step: int) -> int | None:
        """Draws the log, and returns the step that was clicked."""
        log, clicked, clipper = app.document.whole_log, None, imgui.ListClipper()
        imgui.begin_child("log", (0, _LOG_HEIGHT), imgui.ChildFlags_.borders)
        clipper.begin(len(log), height := 2 * imgui.get_text_line_height_with_spacing())
        while clipper.step():
            for index in range(clipper.display_start, clipper.display_end):
                entry = log[index]
                colour = MUTED if index >= step else BAD if entry.forced else WHITE
                round_cell = 0, f"R{entry.round}", colour_of_team(app, entry.team)
                action_cell = 34, entry.action + " (forced)" * entry.forced, colour
                if widgets.row(f"action {index + 1}", index + 1 == step, round_cell, action_cell):
                    clicked = index + 1
                widgets.tooltip("\n".join(entry.lines))
                if widgets.row(f"outcome {index + 1}", False, (34, outcome_of(entry), MUTED)):
                    clicked = index + 1
        if step != self._shown_step:
            imgui.set_scroll_y(step * height - _LOG_HEIGHT / 2)
            self._shown_step = step if not imgui.is_window_appearing() else -1
        imgui.end_child()
        return clicked
