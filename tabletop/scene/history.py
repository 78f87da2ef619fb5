"""Undo and redo, for any frozen value: a list of what it has been, and a place in that list."""

from collections.abc import Callable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class History(Generic[Value]):
    """A replay looks at earlier values without giving up the later ones, so it leaves `kept` as it was."""

    def __init__(self, first: Value, before: Callable[[Value], Value | None] = lambda value: None) -> None:
        """`before` works out what came before a value, for a past that is older than this history."""
        self._values, self._before = [first], before
        self._now = self._kept = 0

    @property
    def now(self) -> Value:
        return self._values[self._now]

    @property
    def kept(self) -> Value:
        """What saving writes."""
        return self._values[self._kept]

    @property
    def undone(self) -> list[Value]:
        """The values that can be redone, the next first."""
        return self._values[self._now + 1 :]

    @property
    def is_replaying(self) -> bool:
        return self._now < self._kept

    def add(self, value: Value) -> None:
        """Goes on to a new value, and drops any that were undone."""
        self._values[self._now + 1 :] = [value]
        self._kept = self._now = self._now + 1

    def undo(self, is_replay: bool = False) -> None:
        if self._now == 0 and (earlier := self._before(self.now)) is not None:
            self._values.insert(0, earlier)
            self._now, self._kept = 1, self._kept + 1
        self._go_to(max(self._now - 1, 0), is_replay)

    def redo(self, is_replay: bool = False) -> None:
        self._go_to(min(self._now + 1, len(self._values) - 1), is_replay)

    def _go_to(self, index: int, is_replay: bool) -> None:
        self._kept = max(self._kept, index) if is_replay or self.is_replaying else index
        self._now = index
