"""Notes what an answer relies on, so that a planner can tell at which other spots the same answer holds.

Code that measures a range against a limit, or goes by a model's exact place, says so here. Sight, cover, height and
the terrain that a base touches need no note: planners always tell those apart.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class Reliance:
    """In each entry, no ids at all stand for the attacker and its target."""

    limits: set[tuple[frozenset[str], float]] = field(default_factory=set)  # on the range between two models
    places: set[frozenset[str]] = field(default_factory=set)  # the models whose exact places mattered
    measures_round_corners: bool = False  # a range was along a clear line, and so may be longer than the direct one

    @property
    def is_on_range_alone(self) -> bool:
        """Whether every note is of the range between the attacker and its target."""
        return not self.places and not any(ids for ids, _ in self.limits)


_noting = ContextVar[Reliance | None]("reliance", default=None)


@contextmanager
def noting(reliance: Reliance) -> Iterator[None]:
    """Adds to it the notes that are made inside. Answers that a scene has kept make none again."""
    token = _noting.set(reliance)
    try:
        yield
    finally:
        _noting.reset(token)


def relies_on_limit(limit: float, *between: str) -> None:
    if reliance := _noting.get():
        reliance.limits.add((frozenset(between), limit))


def relies_on_place(*ids: str) -> None:
    if reliance := _noting.get():
        reliance.places.add(frozenset(ids))


def relies_on_clear_line() -> None:
    if reliance := _noting.get():
        reliance.measures_round_corners = True
