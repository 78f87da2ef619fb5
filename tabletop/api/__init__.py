"""The public functions."""

from ..errors import SceneError as SceneError
from ..rules.sight.ruling import Ruling as Ruling
from ..scene.scene import Scene as Scene
from .files import load as load
from .files import save as save
from .game import resume_game as resume_game
from .game import start_game as start_game
from .odds import attack_odds as attack_odds
from .planning import check_setup as check_setup
from .planning import find_route as find_route
from .planning import threat_map as threat_map
from .sight import line_of_sight as line_of_sight
from .sight import place_template as place_template
from .sight import survey as survey
