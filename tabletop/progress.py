"""Lets whoever starts long work watch it and stop it, however deep in the program the work is done.

Work calls `steps`, `report` or `stop_if_asked` several times a second, on the thread that was given the work. A kernel
cannot, so it must return that often. With nobody watching, all three cost next to nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

Item = TypeVar("Item")
# Takes the share done, from 0 to 1, and what is happening now. It raises Stopped to stop the work.
Watcher = Callable[[float, str], None]


class Stopped(BaseException):
    """The user stopped the work. Like KeyboardInterrupt, it passes through `except Exception`."""


@dataclass(eq=False)
class _Loop:
    words: str
    total: int
    done: int = 0


@dataclass
class _Watch:
    watcher: Watcher
    loops: list[_Loop] = field(default_factory=list)  # outermost first
    latest: tuple[float, str] = (0.0, "")


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    """Sends to `watcher` the progress of all that this thread does inside the block."""
    token = _watch.set(_Watch(watcher) if watcher else _watch.get())
    try:
        yield
    finally:
        _watch.reset(token)


def steps(items: Iterable[Item], words: str = "", total: int | None = None) -> Iterator[Item]:
    """Yields the items, reporting each as an equal part of the work. Give `total` if they have no length.

    Progress reported during one step fills that step's part of the bar. The outermost words are the ones shown.
    """
    if (watch := _watch.get()) is None:
        yield from items
        return
    loop = _Loop(words, max(len(items) if isinstance(items, Sized) else total or 0, 1))
    watch.loops.append(loop)
    try:
        report(0.0)
        for item in items:
            yield item
            loop.done += 1
            report(0.0)
    finally:
        watch.loops.remove(loop)


def report(share: float, words: str = "") -> None:
    """Says that this share of the present step is done, or of all the work if it is not in steps."""
    if watch := _watch.get():
        for loop in reversed(watch.loops):
            share, words = min((loop.done + share) / loop.total, 1.0), loop.words or words
        watch.latest = share, words
        watch.watcher(share, words)


def stop_if_asked() -> None:
    """Gives the watcher a chance to stop work that cannot tell how much of it is left."""
    if watch := _watch.get():
        watch.watcher(*watch.latest)
