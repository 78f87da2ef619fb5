"""The keywords and weapon traits that the program knows, and the tests for them."""

import math

from ...scene import Model, Weapon
from ...scene.keywords import keywords_of
from . import constants, dice

# "rend" comes with any hit, "moderate-rend" with a moderate hit or better, and "critical-rend" only with that.
LEVELLED = {
    f"{prefix}{name}": (name, level)
    for name in dice.MODIFIERS
    for prefix, level in (("", 1), *((f"{each}-", rank) for rank, each in enumerate(dice.LEVELS, 1)))
}
# An attack lists any other as not applied.
KNOWN = (
    *("officer", "actions", "command", "orders", "assault", "storm"),  # actions.py
    *("melee", "assassinate", "armor", "dodge", "resist", *LEVELLED),  # attacks.py
    *("indirect", "breaching", "rapid-fire", "slow"),  # combat.py
    *("infantry", "unique"),  # no bearing on play
)
# For a profile that does not give its own, as the keywords "actions 2", "command 1" and "orders 2".
_USUAL = {"actions": (1, 2), "command": (1, 0), "orders": (0, 2)}


def is_officer(model: Model) -> bool:
    return "officer" in keywords_of(model) or "command_radius" in model.stats


def rating_of(model: Model, name: str) -> int:
    """The unit's "actions", "command" or "orders"."""
    return keywords_of(model)[name] if name in keywords_of(model) else _USUAL[name][is_officer(model)]


def is_melee(weapon: Weapon) -> bool:
    """Whether the weapon is for melee, as one that reaches no further than the engagement zone must be."""
    is_short = weapon.figures.get("range", math.inf) <= constants.ENGAGEMENT_INCHES and "blast" not in weapon.figures
    return is_short or "melee" in keywords_of(weapon)
