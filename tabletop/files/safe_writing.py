"""Writes a file without ever leaving half of one."""

import errno
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .. import bundled
from ..scene import SceneError
from .paths import os_errors

_TRIES, _SECONDS_BETWEEN_TRIES = 20, 0.05


def write_whole(path: Path, content: bytes) -> None:
    """Replaces the file in one step. If anything fails, it raises SceneError and the old one is untouched."""
    refuse_bundled(path)
    with os_errors(f"cannot write {path}", ". Nothing was changed"):
        target = Path(os.path.realpath(path))
        # Renaming asks only the folder's permission, and would get round a file's own.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, "it is read-only" if target.is_file() else "it is not a file")
        with replacing(target) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """A new file to write, which takes the target's place and permissions if the block ends well."""
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            yield file
        if target.is_file():
            shutil.copymode(target, draft)
        _replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Renames the draft. Windows refuses for as long as a virus scanner or a sync program has either file open."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(_SECONDS_BETWEEN_TRIES)
    try:
        draft.replace(target)
    except PermissionError as error:
        raise OSError(error.errno, f"{error.strerror}. Another program may have it open") from error


def refuse_bundled(path: Path) -> None:
    if bundled.is_bundled(path):
        raise SceneError(
            f"cannot save {path.name} among the bundled maps, which are never overwritten. Choose another folder"
        )
