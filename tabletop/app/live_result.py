"""Work on what is being typed into a dialog, which is often not yet sense."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from ..scene.errors import SceneError
from .background import Background

Result = TypeVar("Result")


class LiveResult(Generic[Result]):
    """Follows a form off the main thread. The last good result is kept while the form has a problem."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.result: Result | None = None
        self.problem = ""
        self.is_current = False  # the result answers the form as it now stands
        self._background: Background[tuple[object, Result | SceneError]] = Background(wake)

    def forget(self) -> None:
        """Drops the result, and any work that is under way."""
        self._background.forget()
        self.result, self.problem, self.is_current = None, "", False

    def follow(self, question: object, work: Callable[[], Iterable[Result]]) -> None:
        def outcomes() -> Iterator[tuple[object, Result | SceneError]]:
            try:
                yield from ((question, result) for result in work())
            except SceneError as error:
                yield question, error

        self._background.ask(question, outcomes)
        if latest := self._background.result:
            answered, outcome = latest
            if isinstance(outcome, SceneError):
                self.problem, self.is_current = str(outcome) if answered == question else "", False
            else:
                self.result, self.problem, self.is_current = outcome, "", answered == question
