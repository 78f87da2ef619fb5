"""Makes Ctrl+C end a command within a second, even inside a kernel, where Python would not notice it."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from .progress_bar import BAR

INTERRUPTED = 130
# For the command to unwind, which removes any half-written file, and for Python to exit.
_SECONDS_OF_GRACE = 0.5


class _Interruption:
    def __init__(self) -> None:
        self._has_come = False
        self._close: Callable[[], None] | None = None

    @contextmanager
    def handled(self) -> Iterator[None]:
        """Exits quietly with INTERRUPTED if Ctrl+C comes during the block. Only the main thread may enter it."""
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a job in the background ignores it
            self._listen()
        try:
            yield
        finally:
            # Compiled code that is interrupted may raise anything.
            if self._has_come:
                sys.exit(INTERRUPTED)

    def hand_over(self, close: Callable[[], None]) -> None:
        """Has Ctrl+C only call `close` from now on. A window must take its time, to save what is in it."""
        self._close = close

    def _listen(self) -> None:
        heard, told = socket.socketpair()
        told.setblocking(False)
        signal.set_wakeup_fd(told.detach(), warn_on_full_buffer=False)
        signal.signal(signal.SIGINT, self._on_signal)
        threading.Thread(target=self._enforce, args=[heard], daemon=True).start()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second one would cut the tidying short
        sys.unraisablehook = lambda _: None  # or one that lands in the compiler's callbacks is printed
        self._has_come = True
        if self._close is None:
            raise KeyboardInterrupt
        self._close()

    def _enforce(self, heard: socket.socket) -> None:
        while signal.SIGINT not in heard.recv(64):
            pass
        BAR.end()
        time.sleep(_SECONDS_OF_GRACE)
        if self._close is None:
            os._exit(INTERRUPTED)


CTRL_C = _Interruption()
