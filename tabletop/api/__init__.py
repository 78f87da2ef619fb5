"""The public functions. Each is imported when it is first asked for, so that a ruling loads no game or planner."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..errors import SceneError as SceneError
    from ..rules.sight.ruling import Ruling as Ruling
    from ..scene.scene import Scene as Scene
    from .files import load as load
    from .files import save as save
    from .game import advise as advise
    from .game import resume_game as resume_game
    from .game import start_game as start_game
    from .odds import attack_odds as attack_odds
    from .photo import read_photo as read_photo
    from .planning import check_setup as check_setup
    from .planning import find_route as find_route
    from .planning import firing_positions as firing_positions
    from .planning import threat_map as threat_map
    from .sight import line_of_sight as line_of_sight
    from .sight import place_template as place_template
    from .sight import survey as survey

_NAMES_IN = {
    "..errors": ("SceneError",),
    "..rules.sight.ruling": ("Ruling",),
    "..scene.scene": ("Scene",),
    ".files": ("load", "save"),
    ".game": ("advise", "resume_game", "start_game"),
    ".odds": ("attack_odds",),
    ".photo": ("read_photo",),
    ".planning": ("check_setup", "find_route", "firing_positions", "threat_map"),
    ".sight": ("line_of_sight", "place_template", "survey"),
}


def __getattr__(name: str) -> Any:
    for module, names in _NAMES_IN.items():
        if name in names:
            return getattr(import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
