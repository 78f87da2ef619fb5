"""What a unit or a weapon is, and the counters in which a game keeps its tokens."""

import math

from ...scene import Model, Weapon
from ...scene.keywords import keywords_of
from . import constants

ACTION_TOKENS, ORDER_TOKENS, FURY, PKP, CONCENTRATED_FIRE = (
    "action tokens",
    "order tokens",
    "fury",
    "pkp",
    "concentrated fire",
)
ASSETS, UPGRADES, USED, CARRIER = "asset points", "cost of upgrades", "used this round", "carrier"


def is_officer(model: Model) -> bool:
    return "officer" in keywords_of(model) or "command_radius" in model.stats


def is_melee(weapon: Weapon) -> bool:
    """Whether the weapon is for melee, as one that reaches no further than the engagement zone must be."""
    is_short = weapon.figures.get("range", math.inf) <= constants.ENGAGEMENT_INCHES and "blast" not in weapon.figures
    return is_short or "melee" in keywords_of(weapon)
