"""The side panel during a game."""

from imgui_bundle import imgui

from ...explain.palette import BAD, GOOD
from ..gui import widgets
from .computer_panel import computer_section, hint_section, players_section
from .controller import GameController
from .controls import capitalised, colour_of_team
from .last_action import latest_section
from .log_view import LogView
from .offer_list import offers_section, overrides_section, tray_section
from .question_form import question_section
from .scoreboard import scoreboard
from .summary import summary_section

TURN, SCORE, LOG = "Turn", "Score", "Log"


class GamePanel:
    def __init__(self) -> None:
        self.page, self._log = TURN, LogView()

    def fill(self, controller: GameController) -> None:
        """Draws the question that an action has come to, or else the chosen page."""
        self._tabs(controller)
        _heading(controller)
        computer_section(controller)
        hint_section(controller)
        if controller.is_waiting and self.page == TURN:
            latest_section(controller)
            return
        if (question := controller.game.question) and not controller.is_waiting:
            question_section(controller, question)
            latest_section(controller)
            return
        {TURN: _turn, SCORE: scoreboard, LOG: self._log.fill}[self.page](controller)

    def _tabs(self, controller: GameController) -> None:
        is_asking = controller.game.question is not None and not controller.is_waiting
        shown = TURN if is_asking else self.page
        imgui.begin_disabled(is_asking)
        self.page = widgets.chips("page", {each: f"    {each}    " for each in (TURN, SCORE, LOG)}, shown) or self.page
        imgui.end_disabled()


def _heading(controller: GameController) -> None:
    game, prompt = controller.game, controller.game.prompt
    widgets.note(" · ".join([f"Round {prompt.round}"] * bool(prompt.round) + [prompt.phase]))
    if game.state.is_over and not game.question:
        widgets.heading(capitalised(prompt.text), GOOD, 26)
        return
    if prompt.team:
        turn = (game.shown.game or game.state).turn
        words = f"{prompt.team}'s turn" if prompt.team == turn else f"{prompt.team} decides"
        widgets.heading(capitalised(words), colour_of_team(controller.app, prompt.team), 26)
    if controller.is_waiting:
        widgets.note("The computer is playing.")
    elif game.objection:
        widgets.caution(prompt.text, BAD)
    else:
        widgets.text(prompt.text)


def _turn(controller: GameController) -> None:
    first = summary_section if controller.game.result else offers_section
    for section in (first, latest_section, tray_section, players_section, overrides_section):
        if not controller.game.question:
            section(controller)
