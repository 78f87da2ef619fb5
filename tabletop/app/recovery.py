"""The offer to carry on with work that was never saved or put away."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..files.drafts import DISPUTE, FORCE, all_drafts, discard_draft, read_dispute_draft, read_note
from ..files.rosters.roster_file import read_roster
from ..games import schemas
from . import files
from .autosaver import Autosaver
from .command import Command
from .dialogs.dialog import Dialog, QuestionDialog
from .dispute.dialog import QuickDispute
from .file_lock import is_locked
from .forces.editor import RosterEditor
from .forces.open_roster import OpenRoster
from .state import AppState


def offer_recovery(app: AppState) -> None:
    """Asks about each draft in turn. Cancel keeps them all for another time."""
    # Tables come first, since a dialog that is carried on with is in the way of all else.
    _offer_each(app, sorted(_abandoned(), key=_is_of_a_dialog))


def _abandoned() -> list[Path]:
    """The drafts that no window is still working on, the latest first."""
    return [path for path in all_drafts() if not is_locked(path)]


def _is_of_a_dialog(path: Path) -> bool:
    return read_note(path).kind in (FORCE, DISPUTE)


def _offer_each(app: AppState, paths: Sequence[Path]) -> None:
    for place, path in enumerate(paths, 1):
        with suppress(OSError):
            _offer(app, path, paths[place:]).open(app)
            return


def _offer(app: AppState, path: Path, others: Sequence[Path]) -> QuestionDialog:
    def carry_on() -> None:
        if _is_of_a_dialog(path):
            _reopen_dialog(app, path)
        else:
            files.open_table(app, path, partial(_offer_each, app, list(filter(_is_of_a_dialog, others))))

    def discard() -> None:
        # Another window may have taken it up since this one asked.
        if not is_locked(path):
            discard_draft(path)
        _offer_each(app, others)

    kind, name, origin = read_note(path)
    when = time.strftime("%A %d %B at %H:%M", time.localtime(path.stat().st_mtime))
    answers = {"Carry on": carry_on, "Throw it away": discard}
    if others:
        answers["Later"] = partial(_offer_each, app, others)
    which = origin.path.name if origin else name or f"A {kind}"
    return QuestionDialog(
        f"Carry on with your {kind}?", f"{which} has changes from {when} that were never saved.", answers
    )


def _reopen_dialog(app: AppState, path: Path) -> None:
    kind, _, origin = read_note(path)
    dialog: Dialog
    if kind == FORCE:
        dialog = RosterEditor(OpenRoster(read_roster(path, schemas()), origin, is_saved=False))
    else:
        dialog = QuickDispute(app, read_dispute_draft(path))
    dialog.open(app)
    app.dialog_autosaver.close()
    app.dialog_autosaver = Autosaver(path)


RECOVER = Command("Recover unsaved work…", offer_recovery, is_enabled=lambda app: bool(_abandoned()))
