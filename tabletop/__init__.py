"""A 3D table and line-of-sight referee for skirmish wargames.

The names here are the whole public API. Every submodule is private, and may change in any release.
"""

from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from .api import Ruling, Scene, SceneError, attack_odds, line_of_sight, load, place_template, save, survey

__all__ = ["Ruling", "Scene", "SceneError", "attack_odds", "line_of_sight", "load", "place_template", "save", "survey"]

# Reserved for questions that this version cannot answer. Programs may look them up, but calling one raises.
_RESERVED = {"find_route": "routes"}


def __getattr__(name: str) -> Any:
    if name in _RESERVED:
        return partial(_refuse, _RESERVED[name])
    # Imported on first use, so that `tabletop --help` loads no geometry.
    if name not in __all__:
        raise AttributeError(f"module 'tabletop' has no attribute {name!r}")
    from . import api

    return getattr(api, name)


def _refuse(subject: str, *args: object, **kwargs: object) -> NoReturn:
    raise NotImplementedError(f"this version of tabletop does not work out {subject}")


def __dir__() -> list[str]:
    return list(__all__)
