"""The files that a scene names, and the scratch folder for those that came out of another file."""

import atexit
import math
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from ..scene import SceneError


@contextmanager
def os_errors(failure: str, remark: str = "") -> Iterator[None]:
    """Turns the system's refusal, or its ValueError for a NUL in a path, into a SceneError that starts so."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise SceneError(f"{failure}: {getattr(error, 'strerror', error)}{remark}") from error


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """The temporary folder of this run, which is removed when the program ends."""
    folder = tempfile.TemporaryDirectory(prefix="tabletop-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    return folder


def scratch_folder() -> Path:
    """A new, empty folder that lasts until the program ends."""
    with os_errors("cannot make a temporary folder"):
        return Path(tempfile.mkdtemp(dir=_scratch().name)).resolve()


def is_scratch(path: Path) -> bool:
    """Whether it will be gone when the program ends."""
    return bool(_scratch.cache_info().currsize) and path.is_relative_to(Path(_scratch().name).resolve())


def file_in(folder: Path, typed: str) -> Path:
    """The file that a scene in `folder` names. A scene from a bundle may name only files that came with it."""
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
    """The file's time and size, which change when it does. Raises SceneError if it is empty or over `largest` bytes."""
    with os_errors(f"cannot open {file}"):
        status = file.stat()
    if not stat.S_ISREG(status.st_mode):
        raise SceneError(f"{file.name} is not a file")
    if not status.st_size:
        raise SceneError(f"{file.name} is empty")
    if status.st_size > largest:
        megabytes = math.ceil(status.st_size / 1e6)
        raise SceneError(f"{file.name} is {megabytes:,} MB, over the limit of {largest // 10**6:,} MB")
    return status.st_mtime_ns, status.st_size


def read_bytes(file: Path, largest: int) -> bytes:
    checked_stamp(file, largest)
    with os_errors(f"cannot open {file}"):
        return file.read_bytes()
