"""The one list of games. A new game needs only its package, and a place in this list."""

from ..rules.referee import Referee
from ..rules.ruleset import Ruleset
from ..rules.sight import Layout
from ..scene import Scene, Schema
from .breachstorm import Breachstorm
from .halo_flashpoint import HaloFlashpoint
from .star_breach import StarBreach
from .xenotactics import FirstEdition, SecondEdition

_GAMES = StarBreach(), FirstEdition(), SecondEdition(), Breachstorm(), HaloFlashpoint()
RULESETS: dict[str, Ruleset] = {each.schema.name: each for each in _GAMES}


def schemas() -> dict[str, Schema]:
    """Each game's schema by its name, which is all that the file readers need to know of it."""
    return {name: ruleset.schema for name, ruleset in RULESETS.items()}


def ruleset_of(scene: Scene) -> Ruleset:
    """The ruleset that the scene is judged under."""
    return RULESETS[scene.rules]


def referee_of(scene: Scene) -> Referee:
    """The scene together with its ruleset, which is what the functions in `rules` are handed."""
    return Referee.of(scene, ruleset_of(scene))


def layout_of(scene: Scene) -> Layout:
    """The scene's obstacles and volumes under its ruleset."""
    return referee_of(scene).layout
