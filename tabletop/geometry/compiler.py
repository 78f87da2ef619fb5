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
from contextvars import ContextVar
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
_is_loading = ContextVar("is_loading", default=False)
_entry_points: list[Callable[..., Any]] = []
_being_compiled: list[object] = []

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
        _entry_points.append(function)
        self._compiled: Callable[Arguments, Result] | None = None

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if interpreting.is_set() and not _is_loading.get():
            with np.errstate(all="ignore"):
                return self._function(*args, **kwargs)
        return self.compiled(*args, **kwargs)

    @property
    def compiled(self) -> Callable[Arguments, Result]:
        if self._compiled is None:
            self._compiled = _compile(self._function)
        return self._compiled


def load_while_interpreting(warm_up: Callable[[], None]) -> None:
    """Run `warm_up` compiled, on whichever cores it uses, then let every other thread use what it loaded."""
    token = _is_loading.set(True)
    try:
        warm_up()
    finally:
        interpreting.clear()
        _is_loading.reset(token)


@cache
def cache_folder() -> Path:
    """The folder that machine code is kept in: outside the installation, which may be read-only.

    Its name is a digest of this whole package and of all else that makes numba compile afresh, so that a folder is
    either of use throughout or not at all. Where the package is installed makes no difference.
    """
    setting = sys.version, metadata.version("numba"), platform.machine()
    digest = hashlib.sha256(repr(setting).encode(errors="replace"))
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    root = os.environ.get("TABLETOP_CACHE") or platformdirs.user_cache_dir("tabletop")
    return Path(root) / f"kernels-{digest.hexdigest()[:16]}"


def share_compiled() -> float:
    """The share, from 0 to 1, of the entry points imported so far whose machine code is kept, by any process."""
    kept = {file.name.partition("-")[0] for file in cache_folder().glob("*.nbc")}
    names = [f"{each.__module__.rpartition('.')[2]}.{each.__qualname__}" for each in _entry_points]
    return sum(name in kept for name in names) / max(len(names), 1)


def is_compiling() -> bool:
    """Whether any thread of this process is waiting for numba to compile."""
    return bool(_being_compiled)


class CacheLocator:
    """Tells numba where to keep an entry point. Its own locators would start afresh for each copy of the package."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder, self._package = cache_folder(), function.__module__.split(".")[-2]
        self._py_file = function.__code__.co_filename  # numba's warnings read this

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "CacheLocator":
        return cls(function)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return self._package


@cache
def _listen_to_numba() -> None:
    from numba.core import event

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: object) -> None:
            _being_compiled.append(started)

        def on_end(self, ended: object) -> None:
            del _being_compiled[-1:]

    event.register("numba:compile", Listener())


def _compile(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    import numba
    from numba.extending import register_jitable

    with _registering:
        _listen_to_numba()
        while _unregistered:
            inner = _unregistered.pop()
            register_jitable(**_OPTIONS, forceinline=_line_count(inner) <= _LONGEST_INLINED)(inner)
        # numba reads this setting as the function is wrapped. Put it back for the host program's sake.
        theirs = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{CacheLocator.__name__}"
        try:
            return numba.njit(cache=_is_writable(cache_folder()), nogil=True, **_OPTIONS)(function)
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = theirs


def _line_count(function: Callable[..., Any]) -> int:
    return len({line for _, _, line in function.__code__.co_lines()})


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)
