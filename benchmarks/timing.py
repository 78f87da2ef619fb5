"""Stopwatches."""

import time
from collections.abc import Callable


def best_times(tasks: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Seconds for each task. They take turns, so a busy moment on the machine slows them all alike."""
    best = dict.fromkeys(tasks, float("inf"))
    for _ in range(rounds + 1):
        for name, task in tasks.items():
            best[name] = min(best[name], seconds(task))
    return best


def seconds(task: Callable[[], object]) -> float:
    start = time.perf_counter()
    task()
    return time.perf_counter() - start
