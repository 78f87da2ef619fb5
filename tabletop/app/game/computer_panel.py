"""What the side panel says of the computer: its turn, its last choice, a hint, and who plays each team."""

from imgui_bundle import imgui

from ...explain.palette import BAD, TAPE
from ...opponent.levels import LEVELS
from ..gui import forms, widgets
from .controller import GameController
from .controls import capitalised

PLAYERS = {"": "Player", **{name: f"{name.capitalize()} computer" for name in LEVELS}}


def computer_section(controller: GameController) -> None:
    computer, game = controller.computer, controller.game
    if computer.failure:
        widgets.caution(f"The computer could not choose ({computer.failure}). The game is as it was.", BAD)
    if computer.is_paused and computer.levels(game) and not game.result:
        widgets.note("The computer is paused, so you may take its turn.")
        if widgets.button("Let it go on (P)", size=(-1, 0)):
            computer.toggle_pause()
    elif computer.decides(game) and widgets.button("Pause (P)", size=(-1, 0), tip="You may then take its turn."):
        computer.toggle_pause()
    if computer.last and not game.result:
        widgets.text(computer.last, TAPE, 15)


def hint_section(controller: GameController) -> None:
    computer, game = controller.computer, controller.game
    if (hint := computer.hint(game)) and hint.advice and hint.after:
        widgets.text(f"Hint: {hint.advice.option['text'].rstrip('.')}. {hint.advice.why}", TAPE, 15)
        if widgets.button("Do that", size=(-1, 0)):
            controller.go_on(hint.after)
    elif hint:
        widgets.caution(f"The computer could not choose ({hint.failure}).", BAD)
    elif computer.is_hinting(game):
        widgets.note("Thinking what it would do…")


def players_section(controller: GameController) -> None:
    if imgui.collapsing_header("Who plays"):
        computer, game = controller.computer, controller.game
        for team in game.state.teams:
            level = computer.levels(game).get(team, "")
            if (chosen := forms.choice_row(capitalised(team), PLAYERS, level)) != level:
                computer.hand(team, chosen)
