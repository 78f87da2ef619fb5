"""The games there are."""

from collections.abc import Mapping

from ..scene.scene import Scene
from ..scene.schema import Schema
from .breachstorm import Breachstorm
from .halo_flashpoint import HaloFlashpoint
from .ruleset import Ruleset
from .star_breach import StarBreach
from .xenotactics import FirstEdition, SecondEdition

_ALL: tuple[Ruleset, ...] = (StarBreach(), FirstEdition(), SecondEdition(), Breachstorm(), HaloFlashpoint())
RULESETS: Mapping[str, Ruleset] = {ruleset.schema.name: ruleset for ruleset in _ALL}
SCHEMAS: Mapping[str, Schema] = {name: ruleset.schema for name, ruleset in RULESETS.items()}


def ruleset_of(scene: Scene) -> Ruleset:
    return RULESETS[scene.rules]
