"""A 3D table and line-of-sight referee for skirmish wargames.

The names here are the whole public API. Every submodule is private, and may change in any release.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403

# ruff: noqa: F405
__all__ = [
    "Ruling",
    "Scene",
    "SceneError",
    "advise",
    "attack_odds",
    "check_setup",
    "find_route",
    "firing_positions",
    "line_of_sight",
    "load",
    "place_template",
    "read_photo",
    "resume_game",
    "save",
    "start_game",
    "survey",
    "threat_map",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `tabletop --help` loads no geometry.
    if name not in __all__:
        raise AttributeError(f"module 'tabletop' has no attribute {name!r}")
    from . import api

    globals()[name] = found = getattr(api, name)
    return found


def __dir__() -> list[str]:
    return list(__all__)
