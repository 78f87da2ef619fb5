"""The one error that bad input raises."""

NO_MEMORY = "needs more memory than there is"
_LONGEST = 2000


class SceneError(ValueError):
    """A file, id or value makes no sense. The message says which, and how to put it right."""

    def __init__(self, message: str) -> None:
        # A message quotes the input, which may be huge. Its place is at the start, and its advice at the end.
        kept = _LONGEST // 4
        super().__init__(message if len(message) <= _LONGEST else f"{message[:kept]} ... {message[-kept:]}")
