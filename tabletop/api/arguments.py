"""Checks the types of the public functions' arguments, so that a wrong one is named in a SceneError."""

import numpy as np

from ..scene import Model, Scene, of_type


def model_in(scene: object, id: object, argument: str) -> Model:
    """The model that has that id, which may be a whole number."""
    name = str(id) if isinstance(id, int | np.integer) else of_type(id, str, argument)
    return of_type(scene, Scene, "scene").model(name)


def optional_name(name: object, argument: str) -> str | None:
    return None if name is None else of_type(name, str, argument)


def switch(value: object, argument: str) -> bool:
    """True or false, which may also be given as 1, 0 or None."""
    return bool(value) if isinstance(value, int | np.integer | np.bool_ | None) else of_type(value, bool, argument)
