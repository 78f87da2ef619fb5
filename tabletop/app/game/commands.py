"""The Game menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons

from ..command import Command, taking_up
from ..forces.editor import edit_roster
from ..forces.muster_dialog import choose_roster
from ..state import Desk
from .lobby import put_game_away
from .panel import LOG, SCORE, TURN
from .recovery import has_unfinished, offer_recovery
from .tool import Play

PLAY = taking_up(Play, "Play a game", "G", icons.ICON_FA_DICE, "Turns, dice, wounds and score, on this table.")


def _in_game(title: str, run: Callable[[Desk], object], *keys: str) -> Command:
    return Command(title, run, keys, is_enabled=lambda desk: desk.scene.game is not None)


def _start_again(desk: Desk) -> None:
    put_game_away(desk)
    desk.take_up(Play)


def _show(desk: Desk, page: str) -> None:
    desk.take_up(Play).pages.page = page


def _step(desk: Desk, way: int) -> None:
    _show(desk, LOG)
    desk.document.replay_to(len(desk.document.settled.log) + way)


def _override(title: str, key: str) -> Command:
    def run(desk: Desk) -> None:
        seat = desk.take_up(Play).seat
        seat.play(seat.game.cancel().choose(key))

    return _in_game(title, run)


_REAL_DICE = replace(
    _override("Type in real dice", "switch-dice"),
    is_on=lambda desk: bool(desk.scene.game and desk.scene.game.real_dice),
)

GAME_MENU: tuple[Command | None, ...] = (
    PLAY,
    _in_game("Start again", _start_again),
    Command("Recover a game…", offer_recovery, is_enabled=has_unfinished),
    None,
    _in_game("Turn", partial(_show, page=TURN)),
    _in_game("Score and counters", partial(_show, page=SCORE)),
    _in_game("Log", partial(_show, page=LOG)),
    _in_game("Replay: step back", partial(_step, way=-1), ","),
    _in_game("Replay: step on", partial(_step, way=1), "."),
    None,
    _REAL_DICE,
    _override("Roll dice…", "roll-dice"),
    _override("Write a note…", "write-a-note"),
    None,
    Command("Build a force…", edit_roster),
    Command("Bring a saved force…", choose_roster, tip="Or drop its file on the window."),
)
