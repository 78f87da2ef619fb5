"""A game's copy on disk, written after every action, so that a crash loses no more than the action under way."""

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


def new_autosave() -> Path:
    """A file for one game alone, so that two windows never write over each other."""
    return autosave_folder() / f"game-{uuid.uuid4().hex[:12]}.toml"


def write_autosave(scene: Scene, path: Path) -> None:
    """Writes the scene. Raises SceneError if it cannot, and then the last save stands."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SceneError(f"cannot make {path.parent}: {error.strerror}") from error
    write_scene(scene, path)


def discard_autosave(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
