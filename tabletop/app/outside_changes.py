"""What the window does when another program changes a file that is open in it."""

import itertools
import os
import threading
from collections.abc import Callable
from pathlib import Path

from ..files.versions import FileVersion, stamp_of
from .dialogs.dialog import QuestionDialog
from .state import AppState

_SECONDS_BETWEEN_LOOKS = 0.4


def save_unless_changed(
    app: AppState, file: FileVersion, save_to: Callable[[Path], None], reload: Callable[[], None]
) -> None:
    """Saves over the file if it still holds that version, and otherwise asks what to do."""
    if not file.is_outdated():
        save_to(file.path)
        return
    spare = _free_name_beside(file.path)
    answers = {"Keep both": lambda: save_to(spare), "Reload": reload, "Overwrite": lambda: save_to(file.path)}
    text = (
        f"Another program has changed {file.path.name} since it was opened here.\n\n"
        f"Keep both saves yours as {spare.name}. Reload drops your changes, and Overwrite drops the other's."
    )
    QuestionDialog("The file has changed", text, answers).open(app)


def _free_name_beside(path: Path) -> Path:
    endings = itertools.chain(["mine"], (f"mine {number}" for number in itertools.count(2)))
    return next(spare for each in endings if not os.path.lexists(spare := path.with_stem(f"{path.stem} ({each})")))


class FileWatcher:
    """Looks at a file from a thread of its own, so that a window at rest need draw no frames."""

    def __init__(self, watched: Callable[[], FileVersion | None], wake: Callable[[], None]) -> None:
        self._watched, self._wake = watched, wake
        self._outdated: FileVersion | None = None
        self._is_stopped = threading.Event()
        threading.Thread(target=self._keep_looking, daemon=True).start()

    def take_change(self) -> bool:
        """Whether the file has changed since this was last asked."""
        if self._outdated is None or self._outdated is not self._watched():
            return False
        self._outdated = None
        return True

    def stop(self) -> None:
        self._is_stopped.set()

    def _keep_looking(self) -> None:
        seen: object = None
        checked: object = None
        while not self._is_stopped.wait(_SECONDS_BETWEEN_LOOKS):
            file = self._watched()
            before, seen = seen, file and (file, stamp_of(file.path))
            # A file that differs from one look to the next is still being written.
            if file and before == seen != checked:
                checked = seen
                if file.is_outdated():
                    self._outdated = file
                    self._wake()
