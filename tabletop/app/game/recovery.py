"""The offer to carry on with a game that was never saved or put away."""

import time
from contextlib import suppress
from pathlib import Path

from ...play.autosave import discard_autosave, unfinished_games
from .. import files
from ..dialogs.dialog import QuestionDialog
from ..file_lock import is_locked
from ..state import AppState


def offer_recovery(app: AppState) -> None:
    """Asks whether to carry on with the latest unsaved game. Cancel keeps it for another time."""
    for path in _abandoned_games():
        with suppress(OSError):
            _offer(app, path).open(app)
            return


def has_unfinished(app: AppState) -> bool:
    return bool(_abandoned_games())


def _abandoned_games() -> list[Path]:
    """The autosaves that no window is still playing, the latest first."""
    return [path for path in unfinished_games() if not is_locked(path)]


def _offer(app: AppState, path: Path) -> QuestionDialog:
    def discard() -> None:
        # Another window may have taken it up since this one asked.
        if not is_locked(path):
            discard_autosave(path)
        offer_recovery(app)

    when = time.strftime("%A %d %B at %H:%M", time.localtime(path.stat().st_mtime))
    answers = {"Carry on": lambda: files.open_table(app, path), "Throw it away": discard}
    text = f"A game that was last played on {when} was never saved."
    return QuestionDialog("Carry on with your game?", text, answers)
