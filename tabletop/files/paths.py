"""The files that a scene names, and the scratch folder for those that came out of another file."""

import atexit
import math
import os
import stat
import tempfile
from functools import cache
from pathlib import Path

from ..scene.errors import SceneError


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Removed when the program ends."""
    folder = tempfile.TemporaryDirectory(prefix="tabletop-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    return folder


def scratch_folder() -> Path:
    """A new, empty one."""
    try:
        return Path(tempfile.mkdtemp(dir=_scratch().name)).resolve()
    except OSError as error:
        raise SceneError(f"cannot make a temporary folder: {error.strerror}") from error


def is_scratch(path: Path) -> bool:
    """Whether it will be gone when the program ends."""
    return bool(_scratch.cache_info().currsize) and path.is_relative_to(Path(_scratch().name).resolve())


def file_in(folder: Path, typed: str) -> Path:
    """A scene that came in a bundle may name only files that came with it."""
    file = Path(os.path.normpath(folder / typed.strip().replace("\\", "/")))
    if is_scratch(folder) and not file.is_relative_to(folder):
        raise SceneError(f"{typed!r} leads outside the bundle")
    return file


def absolute(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 - resolving a link would part a mesh from its side files


def path_from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()


def checked_stamp(file: Path, largest: int) -> tuple[int, int]:
    """The time and size of a file that is worth opening, which change when it does."""
    try:
        status = file.stat()
    except (OSError, ValueError) as error:
        raise SceneError(f"cannot open {file}: {getattr(error, 'strerror', error)}") from error
    if not stat.S_ISREG(status.st_mode):
        raise SceneError(f"{file.name} is not a file")
    if not status.st_size:
        raise SceneError(f"{file.name} is empty")
    if status.st_size > largest:
        raise SceneError(
            f"{file.name} is {math.ceil(status.st_size / 1e6):,} MB, over the limit of {largest // 10**6:,} MB"
        )
    return status.st_mtime_ns, status.st_size


def read_bytes(file: Path, largest: int) -> bytes:
    checked_stamp(file, largest)
    try:
        return file.read_bytes()
    except OSError as error:
        raise SceneError(f"cannot open {file}: {error.strerror}") from error
