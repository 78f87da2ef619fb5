"""Offers again a game that was never saved or put away."""

import time
from contextlib import suppress
from pathlib import Path

from ...play import Autosave, unfinished_games
from .. import files
from ..desk import Desk
from ..dialogs.dialog import Question


def offer_recovery(desk: Desk) -> None:
    """The latest one. Cancel keeps it for another time."""
    for path in unfinished_games():
        with suppress(OSError):
            if not desk.document.spare.is_at(path):
                desk.dialog = _offer(desk, path)
                return


def has_unfinished(desk: Desk) -> bool:
    return not all(map(desk.document.spare.is_at, unfinished_games()))


def _offer(desk: Desk, path: Path) -> Question:
    def discard() -> None:
        Autosave(path).discard()
        offer_recovery(desk)

    when = time.strftime("%A %d %B at %H:%M", time.localtime(path.stat().st_mtime))
    answers = {"Carry on": lambda: files.open_table(desk, path), "Throw it away": discard}
    return Question("Carry on with your game?", f"A game that was last played on {when} was never saved.", answers)
