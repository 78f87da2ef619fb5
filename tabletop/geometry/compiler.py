"""Runs numeric functions as machine code, or as plain Python until that is ready.

A `@kernel` is an ordinary function that numba compiles into whichever `@EntryPoint` calls it.
Kernels allocate nothing and return no arrays, which lets numba leave out reference counting.
"""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from . import machine_code

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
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
    """A kernel that Python calls. Its code is loaded on first use, or else compiled and kept. It releases the GIL."""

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


def share_compiled() -> float:
    """The share, from 0 to 1, of the entry points imported so far whose machine code is kept, by any process."""
    return sum(machine_code.is_kept(_name_of(each)) for each in _entry_points) / max(len(_entry_points), 1)


def is_compiling() -> bool:
    """Whether any thread of this process is waiting for numba to compile."""
    return bool(_being_compiled)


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
        machine_code.remove_old_folders()
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        dispatcher._cache = machine_code.KeptCode(_name_of(function))
        return dispatcher


def _name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__.rpartition('.')[2]}.{function.__qualname__}"


def _line_count(function: Callable[..., Any]) -> int:
    return len({line for _, _, line in function.__code__.co_lines()})
