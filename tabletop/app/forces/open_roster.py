"""A roster that is being edited, with its past and its file."""

from collections.abc import Callable
from pathlib import Path

from ...files.rosters.roster_file import read_roster, write_roster
from ...files.versions import FileVersion
from ...games import schemas
from ...scene import Roster
from ...scene.history import History
from ..dialogs.dialog import ask_to_save
from ..dialogs.file_picker import FilePicker, stem_from
from ..outside_changes import save_unless_changed
from ..state import AppState
from .muster_dialog import ROSTER_SUFFIXES


class OpenRoster:
    def __init__(self, roster: Roster, file: FileVersion | None = None, is_saved: bool = True) -> None:
        self.history, self.file = History(roster), file
        self._saved: Roster | None = roster if file and is_saved else None

    @classmethod
    def read(cls, path: Path) -> "OpenRoster":
        file = FileVersion.of(path)
        return cls(read_roster(path, schemas()), file)

    @property
    def roster(self) -> Roster:
        return self.history.now

    @property
    def is_modified(self) -> bool:
        """A force with no models and no file is not worth keeping."""
        return self.roster != self._saved and bool(self.roster.members or self.file)

    def save(self, app: AppState, then: Callable[[], None] = lambda: None) -> None:
        if self.file:
            save_unless_changed(app, self.file, lambda path: self._save_to(path, then), self.reload)
        else:
            self.save_as(app, then)

    def reload(self) -> None:
        """Takes up what the file holds now, as a step that can be undone."""
        if self.file:
            newer = OpenRoster.read(self.file.path)
            self.history.add(newer.roster)
            self.file, self._saved = newer.file, newer.roster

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
        self.file, self._saved = FileVersion.of(path), self.roster
        then()
