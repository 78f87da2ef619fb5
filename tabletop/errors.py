"""The one error that bad input raises, and ways to say where the fault lies."""

from typing import TypeVar

Expected = TypeVar("Expected")

NO_MEMORY = "needs more memory than there is"
_LONGEST = 2000
_TYPES = {"str": "text", "bool": "True or False", "int": "a whole number"}


class SceneError(ValueError):
    """A file, id or value makes no sense. The message says which, and how to put it right."""

    def __init__(self, message: str) -> None:
        # A message quotes the input, which may be huge. Its place is at the start, and its advice at the end.
        kept = _LONGEST // 4
        super().__init__(message if len(message) <= _LONGEST else f"{message[:kept]} ... {message[-kept:]}")


class reading:  # noqa: N801 - used as a function, but a class is several times quicker for every key of a file
    """Puts `where`, and then `joiner`, in front of any error raised inside."""

    def __init__(self, where: str, joiner: str = ": ") -> None:
        self._where, self._joiner = where, joiner

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, SceneError):
            raise SceneError(f"{self._where}{self._joiner}{error}") from error.__cause__
        if isinstance(error, MemoryError):
            raise SceneError(f"{self._where}: it {NO_MEMORY}") from error


def of_type(value: object, kind: type[Expected], argument: str) -> Expected:
    """Returns a public function's argument, or raises SceneError, naming it, if it is not of that type."""
    if not isinstance(value, kind):
        wanted = _TYPES.get(kind.__name__, f"a {kind.__name__}")
        raise SceneError(f"{argument}: expected {wanted}, not {value!r:.60}")
    return value
