"""A first start against a later one, and that against the libraries alone: `python -m benchmarks.starting`."""

import os
import subprocess
import sys
import tempfile
from functools import partial

from .timing import best_times

_QUESTIONS = {
    "los": ("los", "refinery", "marksman", "ripper"),
    "dispute": ("dispute", "--distance", "12", "--obstacle", "5 0 1.2 kind=barricade"),
}


def run(*words: str, cache: str | None = None) -> None:
    """Runs Python with that folder as the cache, or else an empty one."""
    with tempfile.TemporaryDirectory() as empty:
        settings = os.environ | {"TABLETOP_CACHE": cache or empty}
        subprocess.run([sys.executable, *words], env=settings, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    with tempfile.TemporaryDirectory() as full:
        run("-m", "tabletop.planning.warm_up", cache=full)
        tasks = {"import": partial(run, "-c", "import numpy, shapely, numba")}
        for name, words in _QUESTIONS.items():
            tasks[f"first {name}"] = partial(run, "-m", "tabletop", *words)
            tasks[name] = partial(run, "-m", "tabletop", *words, cache=full)
        seconds = best_times({**tasks}, rounds=7)
    print(f"Importing numpy, shapely and numba takes {seconds['import']:.2f} s")
    for name in _QUESTIONS:
        later, first = seconds[name], seconds[f"first {name}"]
        print(f"`{name}` takes {later:.2f} s, {later / seconds['import']:.2f} times that", end="")
        print(f", and with an empty cache {first / later:.2f} times as long again")


if __name__ == "__main__":
    main()
