"""Shares a batch of questions between the processor's cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache


def in_chunks(work: Callable[[slice], None], rows: int, chunk: int) -> None:
    """Call `work` on each `chunk` of so many rows. It must release the interpreter's lock, as kernels do."""
    if rows <= chunk:
        work(slice(0, rows))
    else:
        list(_cores().map(work, (slice(first, first + chunk) for first in range(0, rows, chunk))))


@cache
def _cores() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="kernels")
