"""Autosaves a game off the main thread, for as long as it has actions that no other file holds."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..play import Autosave, Game
from ..play.autosave import autosave_folder
from ..scene.scene import Scene


class SpareCopy:
    def __init__(self, source: Path | None) -> None:
        """A table that was opened from an autosave carries on in that file."""
        self.is_recovered = source is not None and source.resolve().parent == autosave_folder().resolve()
        self.problem = ""
        self._autosave = Autosave(source if self.is_recovered else None)
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._wanted: Scene | None = None
        self._may_exist = self.is_recovered

    def is_at(self, path: Path) -> bool:
        return path == self._autosave.path

    def keep(self, scene: Scene | None) -> None:
        """None removes the copy. Of several that come in a rush, only the last is written."""
        self._wanted = scene
        if scene or self._may_exist:
            self._may_exist = scene is not None
            self._writer.submit(self._write)

    def close(self, is_wanted: bool = False) -> None:
        """Waits for the disk."""
        if not is_wanted:
            self.keep(None)
        self._writer.shutdown()

    def _write(self) -> None:
        scene = self._wanted
        try:
            self._autosave.keep(Game(scene)) if scene else self._autosave.discard()
            self.problem = ""
        except Exception as error:  # on this thread it would otherwise pass in silence
            self.problem = f"The game is not being autosaved: {error}"
