"""Gets the kernels ready. If any is missing, another process compiles it while this one uses plain Python."""

import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from .. import bundled
from ..geometry import compiler
from ..planning.warm_up import warm_up_kernels


class KernelLoader:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_stopping = False
        if compiler.share_compiled() < 1:
            compiler.interpreting.set()

    @property
    def is_ready(self) -> bool:
        return not compiler.interpreting.is_set()

    def start(self, when_ready: Callable[[], None]) -> None:
        """Compiles or loads the kernels in the background, so that the first click need not."""
        if not self.is_ready and not bundled.IS_APP:  # the app has no Python to start
            # Compiling holds the interpreter's lock, and would freeze the window if a thread did it.
            command = [sys.executable, "-P", "-m", warm_up_kernels.__module__]
            with suppress(OSError):
                self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        threading.Thread(target=self._load, args=[when_ready], daemon=True).start()

    def stop(self) -> None:
        """Stops compiling. What has been compiled so far is kept for the next start."""
        self._is_stopping = True
        if self._process:
            self._process.terminate()
            self._process.wait()
        compiler.interpreting.clear()

    def _load(self, when_ready: Callable[[], None]) -> None:
        """Waits for the other process and loads the kernels, compiling them after all if it failed."""
        if self._process:
            self._process.wait()
        if self._is_stopping:
            return
        try:
            compiler.load_while_interpreting(warm_up_kernels)
        except RuntimeError:
            if not self._is_stopping:  # or it is just that Python starts no more threads as it exits
                raise
        else:
            when_ready()
