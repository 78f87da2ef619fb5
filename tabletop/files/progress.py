"""Lets whoever starts a slow read watch it, however deep in the reader the work is done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# The share done, from 0 to 1, and what is happening now. It may raise, to cancel the work.
Progress = Callable[[float, str], None]

_watcher: ContextVar[Progress | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(progress: Progress | None) -> Iterator[None]:
    """Sends to `progress` the reports of each file that this thread reads inside the block, from 0 to 1."""
    token = _watcher.set(progress or _watcher.get())
    try:
        yield
    finally:
        _watcher.reset(token)


def report(share: float, words: str) -> None:
    if watcher := _watcher.get():
        watcher(share, words)
