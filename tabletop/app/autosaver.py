"""Keeps a draft of some work, written off the main thread, for as long as no other file holds that work."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..files.drafts import Draft, discard_draft, drafts_folder, new_draft, write_draft
from .file_lock import FileLock, is_locked


class Autosaver:
    def __init__(self, source: Path | None) -> None:
        """Takes over `source` if it is a draft that no other window is using, and else picks a new file."""
        self.is_recovered = source is not None and source.resolve().parent == drafts_folder().resolve()
        self.problem = ""
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._wanted: Draft | None = None
        self._written: Draft | None = None
        self._may_exist = source is not None and self.is_recovered and not is_locked(source)
        self._path = source if source and self._may_exist else new_draft()
        self._lock = FileLock(self._path)
        if self._may_exist:
            self._lock.take()

    def keep(self, draft: Draft | None) -> None:
        """Writes the draft, or with None removes it. Of several that come in a rush, only the last is written."""
        is_new, self._wanted = draft != self._wanted, draft
        if is_new if draft else self._may_exist:
            self._may_exist = draft is not None
            self._writer.submit(self._write)

    def close(self, is_wanted: bool = False) -> None:
        """Waits for the disk, and removes the draft unless it is wanted."""
        if not is_wanted:
            self.keep(None)
        self._writer.shutdown()
        self._lock.release()

    def _write(self) -> None:
        draft = self._wanted
        try:
            if draft is None:
                discard_draft(self._path)
                self._lock.release()
            elif draft != self._written:
                self._lock.take()
                write_draft(draft, self._path)
            self._written, self.problem = draft, ""
        except Exception as error:  # on this thread it would otherwise pass in silence
            self.problem = f"Your work is not being autosaved: {error}"
