"""The one error that bad input raises."""


class SceneError(ValueError):
    """A file, id or value makes no sense. The message says which, and how to put it right."""
