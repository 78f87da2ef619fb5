"""The line on a terminal that shows how far long work has got."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_DELAY, _SECONDS_BETWEEN_DRAWINGS = 0.5, 0.1
_WIDTH, _USUAL_COLUMNS = 20, 80


class ProgressBar:
    """Draws from a thread of its own, so that it keeps moving while the work is inside a kernel."""

    def __init__(self) -> None:
        self._latest = 0.0, ""
        # Returns the share and the words of anything that the work is waiting for, which is shown in its place.
        self.holdup: Callable[[], tuple[float, str] | None] = lambda: None
        self._terminal, self._is_over, self._columns_drawn = threading.Lock(), threading.Event(), 0

    def watch(self, share: float, words: str) -> None:
        self._latest = share, words

    def start(self) -> None:
        """Shows the bar on stderr after half a second, if that is a terminal."""
        self._latest, self._is_over = (0.0, ""), threading.Event()
        if sys.stderr.isatty():
            threading.Thread(target=self._keep_drawing, args=[self._is_over], daemon=True).start()

    def end(self) -> None:
        self._is_over.set()
        # Whoever is printing has rubbed it out already, and may be kept waiting by the reader.
        if self._terminal.acquire(timeout=_SECONDS_BETWEEN_DRAWINGS):
            self._draw("")
            self._terminal.release()

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Rubs the bar out while the block prints."""
        with self._terminal:
            self._draw("")
            yield

    def _keep_drawing(self, is_over: threading.Event) -> None:
        started = time.monotonic()
        is_over.wait(_DELAY)
        while not is_over.wait(_SECONDS_BETWEEN_DRAWINGS):
            with self._terminal:
                if not is_over.is_set():
                    self._draw(_line(*(self.holdup() or self._latest), time.monotonic() - started))

    def _draw(self, line: str) -> None:
        if line or self._columns_drawn:
            with suppress(OSError):
                line = line[: (os.get_terminal_size(sys.stderr.fileno()).columns or _USUAL_COLUMNS) - 1]
                print(f"\r{line:{self._columns_drawn}}\r", end="", file=sys.stderr, flush=True)
            self._columns_drawn = len(line)


def _line(share: float, words: str, seconds: float) -> str:
    """The bar for a share from 0 to 1. Where there is none to show, a mark goes to and fro."""
    if 0 < share < 1:
        bar = f"[{'#' * round(_WIDTH * share):{_WIDTH}}] {share:4.0%}"
    else:
        place = abs(round(10 * seconds) % (2 * _WIDTH - 2) - _WIDTH + 1)
        bar = f"[{' ' * place + '#':{_WIDTH}}]     "
    doing = "".join(filter(str.isprintable, words)) if words and share < 1 else "Working"
    return f"{bar} {seconds:.0f} s  {doing}"


BAR = ProgressBar()
