"""Shares work between the processor's cores. Only kernels, which release the interpreter's lock, truly run at once."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import cache

from ..progress import Stopped, stop_if_asked, watching

_CORES = os.cpu_count() or 1
_NAME = "kernels"
_SECONDS_BETWEEN_YIELDS = 0.1


def in_chunks(work: Callable[[slice], None], rows: int, chunk: int) -> None:
    """Call `work` on each `chunk` of so many rows. The work can be stopped between chunks."""
    chunks = (slice(first, first + chunk) for first in range(0, rows, chunk))
    # A worker that waited for the others could wait for ever.
    is_alone = rows <= chunk or threading.current_thread().name.startswith(_NAME)
    for _ in (map if is_alone else _workers().map)(work, chunks):
        stop_if_asked()


def side_by_side(jobs: Iterable[Iterator[None]]) -> Iterator[int]:
    """Run the jobs, one on each core, and yield how many are finished whenever one pauses.

    It also yields several times a second while none does. Once the caller stops asking, no job goes further than its
    next pause or report of progress.
    """
    waiting, running, finished = deque(jobs), dict[Future[bool | None], Iterator[None]](), 0
    dropped = threading.Event()
    try:
        while waiting or running:
            while waiting and len(running) < _CORES:
                job = waiting.popleft()
                running[_workers().submit(copy_context().run, _until_it_pauses, job, dropped)] = job
            for step in wait(running, _SECONDS_BETWEEN_YIELDS, FIRST_COMPLETED).done:
                job = running.pop(step)
                finished += bool(step.result())
                waiting.extendleft(() if step.result() else [job])
            yield finished
    finally:
        dropped.set()


def _until_it_pauses(job: Iterator[None], dropped: threading.Event) -> bool | None:
    """Runs the job a little further. True if it is finished."""

    def stop_if_dropped(share: float, words: str) -> None:
        if dropped.is_set():
            raise Stopped

    with watching(stop_if_dropped):
        return next(job, True)


@cache
def _workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_CORES, thread_name_prefix=_NAME)
