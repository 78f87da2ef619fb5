"""Autosaves a game off the main thread, for as long as it has actions that no other file holds."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..play.autosave import Autosave, autosave_folder
from ..scene import Scene
from .file_lock import FileLock, is_locked


class Autosaver:
    def __init__(self, source: Path | None) -> None:
        """Takes over `source` if it is an autosave that no other window is using, and else picks a new file."""
        self.is_recovered = source is not None and source.resolve().parent == autosave_folder().resolve()
        self.problem = ""
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._wanted: Scene | None = None
        self._may_exist = source is not None and self.is_recovered and not is_locked(source)
        self._autosave = Autosave(source if self._may_exist else None)
        self._lock = FileLock(self._autosave.path)
        if self._may_exist:
            self._lock.take()

    def keep(self, scene: Scene | None) -> None:
        """Writes the autosave, or with None removes it. Of several that come in a rush, only the last is written."""
        self._wanted = scene
        if scene or self._may_exist:
            self._may_exist = scene is not None
            self._writer.submit(self._write)

    def close(self, is_wanted: bool = False) -> None:
        """Waits for the disk, and removes the autosave unless it is wanted."""
        if not is_wanted:
            self.keep(None)
        self._writer.shutdown()
        self._lock.release()

    def _write(self) -> None:
        scene = self._wanted
        try:
            if scene:
                self._lock.take()
                self._autosave.keep(scene)
            else:
                self._autosave.discard()
                self._lock.release()
            self.problem = ""
        except Exception as error:  # on this thread it would otherwise pass in silence
            self.problem = f"The game is not being autosaved: {error}"
