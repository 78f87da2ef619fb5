"""The public functions."""

from ..rules.sight.ruling import Ruling
from ..scene.errors import SceneError
from ..scene.scene import Scene
from .files import load, save
from .odds import attack_odds
from .planning import check_setup, find_route, threat_map
from .sight import line_of_sight, place_template, survey

__all__ = [
    "Ruling",
    "Scene",
    "SceneError",
    "attack_odds",
    "check_setup",
    "find_route",
    "line_of_sight",
    "load",
    "place_template",
    "save",
    "survey",
    "threat_map",
]
