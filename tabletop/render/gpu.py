"""Caches for what is on the graphics card, and conversions for shaders."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

import moderngl
import numpy as np

from ..geometry import Floats

Kept = TypeVar("Kept")


class FrameCache(Generic[Kept]):
    """Keeps what was asked for lately, and lets go of the rest."""

    def __init__(self, frames: int = 8) -> None:
        self._frames, self._now = frames, 0
        self._kept: dict[Hashable, tuple[int, Kept]] = {}

    def get(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        value = self._kept[key][1] if key in self._kept else make()
        self._kept[key] = self._now, value
        return value

    def end_frame(self) -> None:
        self._now += 1
        if self._now % self._frames == 0:
            self._kept = {key: kept for key, kept in self._kept.items() if kept[0] >= self._now - self._frames}


class LastValue(Generic[Kept]):
    """Keeps one value, until it is asked for under another key."""

    def __init__(self) -> None:
        self._kept: tuple[object, Kept] | None = None

    def get(self, key: object, make: Callable[[], Kept]) -> Kept:
        if self._kept is None or self._kept[0] != key:
            self._kept = key, make()
        return self._kept[1]


def floats(values: Any) -> bytes:
    return np.asarray(values, np.float32).tobytes()


def columns(matrix: Floats) -> list[float]:
    """The matrix column by column, as a shader's mat4 wants it."""
    return matrix.T.ravel().tolist()


def set_uniforms(program: moderngl.Program, **uniforms: object) -> None:
    """Sets those of the uniforms that the program uses."""
    for name, value in uniforms.items():
        if (uniform := program.get(name, None)) is not None:
            uniform.value = value
