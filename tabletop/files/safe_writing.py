"""Writes a file without ever leaving half of one."""

import errno
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from .. import bundled
from ..scene.errors import SceneError
from .paths import os_errors


def write_whole(path: Path, content: bytes) -> None:
    """Replaces the file in one step. If anything fails, the old one is untouched."""
    refuse_bundled(path)
    with os_errors(f"cannot write {path}", ". Nothing was changed"):
        _replace(Path(os.path.realpath(path)), content)


def refuse_bundled(path: Path) -> None:
    if bundled.is_bundled(path):
        raise SceneError(
            f"cannot save {path.name} among the bundled maps, which are never overwritten. Choose another folder"
        )


def _replace(target: Path, content: bytes) -> None:
    # Renaming asks only the folder's permission, and would get round a file's own.
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "it is read-only" if target.is_file() else "it is not a file")
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
