"""The Game menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons

from ..command import Command, setting_command, tool_command
from ..forces.editor import edit_roster
from ..forces.import_dialog import choose_builders_roster
from ..forces.muster_dialog import choose_roster
from ..state import AppState
from .new_game import NewGame
from .panel import LOG, SCORE, TURN
from .tool import PlayTool


def _play(app: AppState) -> None:
    if app.scene.game:
        app.use_tool(PlayTool)
    else:
        _new_game(app)


def _new_game(app: AppState) -> None:
    NewGame(app).open(app)


PLAY = replace(
    tool_command(PlayTool, "Play a game", "G", icons.ICON_FA_DICE, "Against the computer, or a friend at this screen."),
    run=_play,
)


def _in_game(title: str, run: Callable[[AppState], object], *keys: str) -> Command:
    return Command(title, run, keys, is_enabled=lambda app: app.scene.game is not None)


def _hint(app: AppState) -> None:
    controller = app.use_tool(PlayTool).controller
    controller.computer.ask_for_hint(controller.game)


def _pause(app: AppState) -> None:
    app.use_tool(PlayTool).controller.computer.toggle_pause()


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
    Command("New game…", _new_game),
    None,
    _in_game("Hint", _hint, "K"),
    replace(
        _in_game("Pause the computer", _pause, "P"),
        is_on=lambda app: app.tool_of(PlayTool).controller.computer.is_paused,
    ),
    setting_command("animations", "Animations", tip="Any key skips one."),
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
