"""Work that is done off the main thread, so that the model under the mouse never waits for it."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakSet

from ..progress import Stopped, watching
from ..scene import SceneError

Result = TypeVar("Result")
# Ever better results. A None between them is only a chance to stop.
Work = Callable[[], Iterable[Result | None]]

_NICENESS = 10
# Work that has gone on for this long shows its progress.
_LONG_SECONDS = 0.5


class Progress(NamedTuple):
    share: float  # from 0 to 1
    words: str
    started: float  # by the monotonic clock


class Resource:
    """Something that workers wait for, between their steps, while the main thread has need of it."""

    def __init__(self) -> None:
        self._is_free = threading.Event()
        self._is_free.set()

    @contextmanager
    def reserved(self) -> Iterator[None]:
        self._is_free.clear()
        try:
            yield
        finally:
            self._is_free.set()

    def wait(self) -> None:
        self._is_free.wait()


# Python runs one thread at a time. Kernels run beside it, and compete only with drawing in software.
INTERPRETER, SPARE_CORES = Resource(), Resource()
_workers: "WeakSet[Background[Any]]" = WeakSet()
# Each live result that was followed in this frame or the last, and whether it was in this one.
_followed: "dict[LiveResult[Any], bool]" = {}


def is_any_busy() -> bool:
    return any(worker.is_busy for worker in _workers)


def longest_work() -> Progress | None:
    """The progress of the work that has been going on for longest, if that is long enough to notice."""
    oldest = min(filter(None, (each.progress for each in _workers)), key=lambda each: each.started, default=None)
    return oldest if oldest and time.monotonic() - oldest.started > _LONG_SECONDS else None


def stop_unwanted_work() -> None:
    """Stops the work of each live result that has not been followed since the last call: whatever showed it is gone."""
    for each, is_wanted in list(_followed.items()):
        _followed[each] = False
        if not is_wanted:
            each.stop()
            del _followed[each]


class Background(Generic[Result]):
    """Answers only the latest question. Each one that it starts gives at least one result, so a drag never starves."""

    def __init__(self, wake: Callable[[], None], needs: Resource = INTERPRETER) -> None:
        self.result: Result | None = None
        self._wake, self._needs, self._lock = wake, needs, threading.Lock()
        self._question: object = None
        self._waiting: Work[Result] | None = None
        self._failure: Exception | None = None
        self._is_running, self._generation = False, 0
        self.progress: Progress | None = None  # of the work under way
        _workers.add(self)

    @property
    def is_busy(self) -> bool:
        return self._is_running

    def ask(self, question: object, work: Work[Result]) -> None:
        """Queues the work, unless that is the question already. Raises here whatever earlier work raised."""
        with self._lock:
            if question != self._question:
                self._question, self._waiting = question, work
                if not self._is_running:
                    self._is_running = True
                    threading.Thread(target=self._run, daemon=True).start()
            failure, self._failure = self._failure, None
        if failure:
            raise failure

    def stop(self) -> None:
        """Stops any work at its next step or report. Asked again, it starts afresh."""
        with self._lock:
            self._question, self._waiting = None, None
            self._generation += 1

    def forget(self) -> None:
        self.stop()
        self.result = None

    def _run(self) -> None:
        _lower_priority()
        while True:
            self._needs.wait()
            with self._lock:
                work, generation, self._waiting = self._waiting, self._generation, None
                self._is_running = work is not None
            if work is None:
                break
            try:
                with suppress(Stopped):
                    self._do(work, generation)
            except Exception as failure:  # it is shown in the window
                self.result, self._failure = None, failure
            self.progress = None
        self._wake()

    def _do(self, work: Work[Result], generation: int) -> None:
        has_answered, started = False, time.monotonic()

        def stop_if_unwanted() -> None:
            if generation != self._generation or (has_answered and self._waiting):
                raise Stopped

        def watch(share: float, words: str) -> None:
            stop_if_unwanted()
            self.progress = Progress(share, words, started)

        with watching(watch):
            watch(0.0, "")
            for result in work():
                with self._lock:
                    if result is not None and generation == self._generation:
                        self.result, has_answered = result, True
                if result is not None:
                    self._wake()
                self._needs.wait()
                stop_if_unwanted()


def _lower_priority() -> None:
    """Lowers this thread's priority, which only Linux allows, since drawing in software needs every core."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


class LiveResult(Generic[Result]):
    """Background work on input that may make no sense. Its SceneError becomes `problem`, and the last result stays.

    It must be followed in every frame, or its work stops.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        self.result: Result | None = None
        self.problem = ""
        self.is_current = False  # the result answers the form as it now stands
        self._background: Background[tuple[object, Result | SceneError]] = Background(wake)

    @property
    def share_done(self) -> float:
        return progress.share if (progress := self._background.progress) else 0.0

    def stop(self) -> None:
        """Stops any work that is under way, and keeps the last result."""
        if self._background.is_busy:
            self._background.stop()

    def forget(self) -> None:
        """Drops the result, and any work that is under way."""
        self._background.forget()
        self.result, self.problem, self.is_current = None, "", False

    def follow(self, question: object, work: Callable[[], Iterable[Result]]) -> None:
        def outcomes() -> Iterator[tuple[object, Result | SceneError]]:
            try:
                yield from ((question, result) for result in work())
            except SceneError as error:
                yield question, error

        _followed[self] = True
        self._background.ask(question, outcomes)
        if latest := self._background.result:
            answered, outcome = latest
            if isinstance(outcome, SceneError):
                self.problem, self.is_current = str(outcome) if answered == question else "", False
            else:
                self.result, self.problem, self.is_current = outcome, "", answered == question
