"""The keywords, weapon traits and statuses that the program knows, and the tests for them."""

from ...scene import Model
from ...scene.keywords import Keywords

# Each edition has its own word for a model laid on its side.
LYING = frozenset({"stunned", "pinned", "down"})

# An attack lists any other as not applied.
_KNOWN_IN_BOTH = (
    *("melee", "armor-piercing", "ignores-cover", "nonlethal", "energy-shield"),  # attacks.py
    *("heavy", "reload", "smoke", "smoke-screen", "push"),  # actions.py and combat.py
    *("leader", "robot", "ai", "rush"),  # activation.py
    *("invisibility", "pathfinder", "flying"),  # targeting.py and movement.py
    *("flank-entry", "shock-entry"),  # turns.py
    *("hivemind", "teleport", "hacker"),  # left to the players
)
KNOWN_IN_FIRST = (
    *_KNOWN_IN_BOTH,
    *("double-impact", "triple-impact", "close-impact", "always"),  # attacks.py: the attack roll
    *("energy-charge", "crushing", "thrusting"),  # attacks.py: the defence roll
    *("spray", "balanced"),  # damage.py, and left to the players
)
KNOWN_IN_SECOND = (
    *_KNOWN_IN_BOTH,
    *("energy", "poison", "big", "psychic", "medic"),  # attacks.py and actions.py
    *("bodyguard", "infiltrator", "telepathic"),  # targeting.py, survey.py and activation.py
)


def is_lying(model: Model) -> bool:
    return not LYING.isdisjoint(model.status)


def abilities_of(model: Model) -> Keywords:
    """Its keywords, or none while it is lying down."""
    return Keywords(() if is_lying(model) else model.keywords)
