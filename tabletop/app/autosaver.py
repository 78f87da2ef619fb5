"""Autosaves a game off the main thread, for as long as it has actions that no other file holds."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..play.autosave import autosave_folder, discard_autosave, new_autosave, write_autosave
from ..scene import Scene
from .file_lock import FileLock, is_locked


class Autosaver:
    def __init__(self, source: Path | None) -> None:
        """Takes over `source` if it is an autosave that no other window is using, and else picks a new file."""
        self.is_recovered = source is not None and source.resolve().parent == autosave_folder().resolve()
        self.problem = ""
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._wanted: Scene | None = None
        self._written: Scene | None = None
        self._may_exist = source is not None and self.is_recovered and not is_locked(source)
        self._path = source if source and self._may_exist else new_autosave()
        self._lock = FileLock(self._path)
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
            if scene is None:
                discard_autosave(self._path)
                self._lock.release()
            elif scene is not self._written:
                self._lock.take()
                write_autosave(scene, self._path)
            self._written, self.problem = scene, ""
        except Exception as error:  # on this thread it would otherwise pass in silence
            self.problem = f"The game is not being autosaved: {error}"
