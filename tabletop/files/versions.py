"""Tells whether a file still holds what it did."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class FileVersion(NamedTuple):
    path: Path
    digest: str  # of its content; empty if it could not be read

    @classmethod
    def of(cls, path: Path) -> "FileVersion":
        with suppress(OSError, ValueError), path.open("rb") as file:
            return cls(path, hashlib.file_digest(file, "sha256").hexdigest())
        return cls(path, "")

    def is_outdated(self) -> bool:
        """Whether the file holds something else now. One that is gone holds nothing that a save could destroy."""
        return FileVersion.of(self.path).digest not in (self.digest, "")


def stamp_of(path: Path) -> tuple[int, ...]:
    """Figures that are quick to get, and that nearly always change when the file does."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return ()
