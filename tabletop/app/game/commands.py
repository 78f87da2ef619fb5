"""The Game menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons

from ..command import Command, tool_command
from ..forces.editor import edit_roster
from ..forces.import_dialog import choose_builders_roster
from ..forces.muster_dialog import choose_roster
from ..state import AppState
from .lobby import put_game_away
from .panel import LOG, SCORE, TURN
from .tool import PlayTool

PLAY = tool_command(PlayTool, "Play a game", "G", icons.ICON_FA_DICE, "Turns, dice, wounds and score, on this table.")


def _in_game(title: str, run: Callable[[AppState], object], *keys: str) -> Command:
    return Command(title, run, keys, is_enabled=lambda app: app.scene.game is not None)


def _start_again(app: AppState) -> None:
    put_game_away(app)
    app.use_tool(PlayTool)


def _show(app: AppState, page: str) -> None:
    app.use_tool(PlayTool).pages.page = page


def _step(app: AppState, way: int) -> None:
    _show(app, LOG)
    app.document.replay_to(len(app.document.settled.log) + way)


def _override(title: str, action: str) -> Command:
    def run(app: AppState) -> None:
        controller = app.use_tool(PlayTool).controller
        controller.play(controller.game.cancel().choose(action))

    return _in_game(title, run)


_REAL_DICE = _override("Type in real dice", "switch-dice")

GAME_MENU: tuple[Command | None, ...] = (
    PLAY,
    _in_game("Start again", _start_again),
    None,
    _in_game("Turn", partial(_show, page=TURN)),
    _in_game("Score and counters", partial(_show, page=SCORE)),
    _in_game("Log", partial(_show, page=LOG)),
    _in_game("Replay: step back", partial(_step, way=-1), ","),
    _in_game("Replay: step on", partial(_step, way=1), "."),
    None,
    replace(_REAL_DICE, is_on=lambda app: bool(app.scene.game and app.scene.game.real_dice)),
    _override("Roll dice…", "roll-dice"),
    _override("Write a note…", "write-a-note"),
    None,
    Command("Build a force…", edit_roster),
    Command("Bring a saved force…", choose_roster, tip="Or drop its file on the window."),
    Command("Import a force…", choose_builders_roster, tip="From BattleScribe, New Recruit or Warbander."),
)
