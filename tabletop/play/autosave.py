"""Keeps a game on disk after every action, so that a crash loses no more than the action under way."""

import uuid
from contextlib import suppress
from pathlib import Path

from ..files.kit import own_kit_folder
from ..files.scene_writer import write_scene
from ..scene import Scene, SceneError


def autosave_folder() -> Path:
    return own_kit_folder().parent / "autosaves"


def unfinished_games() -> list[Path]:
    """The autosaves of games that were never finished, the latest first. Each is an ordinary scene file."""
    with suppress(OSError):
        return sorted(autosave_folder().glob("game-*.toml"), key=lambda path: path.stat().st_mtime, reverse=True)
    return []


class Autosave:
    """One game's autosave. Each has a file of its own, so two windows never write over each other."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or autosave_folder() / f"game-{uuid.uuid4().hex[:12]}.toml"
        self._saved: Scene | None = None

    def keep(self, scene: Scene) -> None:
        """Writes the scene if it has changed. Raises SceneError if it cannot, and then the last save stands."""
        if scene is self._saved:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SceneError(f"cannot make {self.path.parent}: {error.strerror}") from error
        write_scene(scene, self.path)
        self._saved = scene

    def discard(self) -> None:
        """Deletes the file, once the game is finished, saved by name, or not wanted."""
        with suppress(OSError):
            self.path.unlink()
        self._saved = None
