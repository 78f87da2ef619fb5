"""Runs numeric functions as machine code, or as plain Python until that is ready.

A `@kernel` is an ordinary function that numba compiles into whichever `@EntryPoint` calls it.
Kernels allocate nothing and return no arrays, which lets numba leave out reference counting.
"""

import hashlib
import os
import platform
import sys
import threading
from collections.abc import Callable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np
import platformdirs

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OPTIONS = {"error_model": "numpy", "_nrt": False}
# Calls pass every field of every tuple, which costs more than a short kernel's own work.
_LONGEST_INLINED = 32
_unregistered: list[Callable[..., Any]] = []
_registering = threading.Lock()
_loaders: set[threading.Thread] = set()

# While this is set, entry points run as plain Python: the same answers, about 500 times more slowly.
interpreting = threading.Event()


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Marks a function to be compiled into the entry points that call it, and returns it unchanged."""
    _unregistered.append(function)
    return function


class EntryPoint(Generic[Arguments, Result]):
    """A kernel that Python calls. It is compiled on first use, cached on disk, and releases the GIL."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self._function = function
        self._compiled: Callable[Arguments, Result] | None = None

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if interpreting.is_set() and threading.current_thread() not in _loaders:
            with np.errstate(all="ignore"):
                return self._function(*args, **kwargs)
        return self.compiled(*args, **kwargs)

    @property
    def compiled(self) -> Callable[Arguments, Result]:
        if self._compiled is None:
            self._compiled = _compile(self._function)
        return self._compiled


def load_while_interpreting(warm_up: Callable[[], None]) -> None:
    """Run `warm_up` compiled on this thread, then let every other thread use what it loaded."""
    _loaders.add(threading.current_thread())
    try:
        warm_up()
    finally:
        interpreting.clear()


@cache
def cache_folder() -> Path:
    """The folder that machine code is kept in: outside the installation, which may be read-only.

    numba watches only an entry point's own file, so the name carries a digest of this whole package. It also carries
    all else that makes numba compile afresh, so that a folder is either of use throughout or not at all.
    """
    setting = __file__, sys.version, metadata.version("numba"), platform.machine()
    digest = hashlib.sha256(repr(setting).encode(errors="replace"))
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    root = os.environ.get("TABLETOP_CACHE") or platformdirs.user_cache_dir("tabletop")
    return Path(root) / f"kernels-{digest.hexdigest()[:16]}"


def has_compiled() -> bool:
    """Whether any machine code has been kept."""
    return any(cache_folder().rglob("*.nbc"))


def _compile(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    import numba
    from numba.extending import register_jitable

    with _registering:
        while _unregistered:
            inner = _unregistered.pop()
            register_jitable(**_OPTIONS, forceinline=_line_count(inner) <= _LONGEST_INLINED)(inner)
        # numba reads this setting as the function is wrapped. Put it back for the host program's sake.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
        try:
            return numba.njit(cache=_is_writable(cache_folder()), nogil=True, **_OPTIONS)(function)
        finally:
            numba.config.CACHE_DIR = theirs


def _line_count(function: Callable[..., Any]) -> int:
    return len({line for _, _, line in function.__code__.co_lines()})


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)
