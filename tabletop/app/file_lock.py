"""Marks a file as open in one window. The system lifts the mark when that window ends, however it ends."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    import msvcrt

    def _lock_now(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock_now(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


class FileLock:
    """A lock for one file. It is held on a file beside it, since each save puts a new file in the old one's place."""

    def __init__(self, path: Path) -> None:
        self._path = path.with_suffix(".lock")
        self._file: BinaryIO | None = None

    def take(self) -> bool:
        """Takes the lock, and returns False if another has it. Where no lock can be had, anyone may use the file."""
        if self._file:
            return True
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            file = self._path.open("ab")
        except OSError:
            return True
        try:
            _lock_now(file)
        except OSError as error:
            file.close()
            return not isinstance(error, BlockingIOError | PermissionError)
        self._file = file
        return True

    def release(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
            with suppress(OSError):
                self._path.unlink()


def is_locked(path: Path) -> bool:
    lock = FileLock(path)
    is_free = lock.take()
    lock.release()
    return not is_free
