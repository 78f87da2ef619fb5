"""A roster that is being edited, with its past and its file."""

from collections.abc import Callable
from pathlib import Path

from ...files.rosters.roster_file import write_roster
from ...scene import Roster
from ...scene.history import History
from ..dialogs.dialog import ask_to_save
from ..dialogs.file_picker import FilePicker, stem_from
from ..state import AppState
from .muster_dialog import ROSTER_SUFFIXES


class OpenRoster:
    def __init__(self, roster: Roster, path: Path | None = None) -> None:
        self.history, self.path = History(roster), path
        self._saved: Roster | None = roster if path else None

    @property
    def roster(self) -> Roster:
        return self.history.now

    @property
    def is_modified(self) -> bool:
        """A force with no models and no file is not worth keeping."""
        return self.roster != self._saved and bool(self.roster.members or self.path)

    def save(self, app: AppState, then: Callable[[], None] = lambda: None) -> None:
        if self.path:
            self._save_to(self.path, then)
        else:
            self.save_as(app, then)

    def save_as(self, app: AppState, then: Callable[[], None] = lambda: None) -> None:
        name = f"{stem_from(self.roster.name) or 'force'}.toml"
        FilePicker(app, "Save the force", ROSTER_SUFFIXES, lambda path: self._save_to(path, then), name).open(app)

    def once_saved(self, app: AppState, then: Callable[[], None]) -> None:
        """Goes on at once if nothing would be lost, and otherwise asks first."""
        if self.is_modified:
            ask_to_save(app, self.roster.name, lambda: self.save(app, then), then)
        else:
            then()

    def _save_to(self, path: Path, then: Callable[[], None]) -> None:
        write_roster(self.roster, path)
        self.path, self._saved = path, self.roster
        then()
