"""The keywords, weapon traits and statuses that the program knows, and the tests for them."""

from ...rules.sight import Reason
from ...scene import Model, Weapon
from ...scene.keywords import keywords_of
from . import constants

_SUPPORT_WEAPON = "Abilities: Support weapon"
LYING = frozenset({constants.PINNED, "down", "stunned"})
# The trait that each special way of shooting needs.
NEEDS_TRAIT = {"blaze-away": "rapid-fire", "sniping": "sniper-scope"}

# An attack lists any other as not applied.
KNOWN = (
    *("firing-platform", "lunge", "optics", "rapid-fire", "sniper-scope", "stealthy", "weight-of-fire"),  # attacks.py
    *("esd", "energy-shield-depleter", "horde", "imposing", "lethal", "melee", "smash", "unstoppable"),  # attacks.py
    *("blast", "explosive", "frag", "grenade", "implosion", "sticky"),  # attacks.py and combat.py: explosions
    *("continuous-fire", "knockback", "one-use", "two-uses", "suppression"),  # combat.py
    *("acrobatic", "energy-shield", "fearless", "life-support", "stoic"),  # damage.py and gear.py
    *("long", "medic", "scout", "flight", "jump-pack", "support-weapon"),  # actions.py and movement.py
    *("active-camouflage", "legend"),  # shot_bonuses.py and costing.py
    *("pack-mule", "tactician"),  # items.py and command_dice.py
)


def is_pinned(model: Model) -> bool:
    return not LYING.isdisjoint(model.status)


def can_be_pinned(model: Model) -> bool:
    return "fearless" not in keywords_of(model) and "stoic" not in keywords_of(model)


def is_explosive(weapon: Weapon) -> bool:
    return "explosive" in keywords_of(weapon) or "grenade" in keywords_of(weapon)


def most_uses(weapon: Weapon) -> int | None:
    """How often the weapon can be used in a game, or None if there is no limit."""
    return 1 if "one-use" in keywords_of(weapon) else 2 if "two-uses" in keywords_of(weapon) else None


def why_pinned_down(model: Model) -> Reason | None:
    return Reason(f"{model.id} is pinned, and must stand up first.", constants.ACTIONS) if is_pinned(model) else None


def is_laden(model: Model) -> bool:
    return "support-weapon" in keywords_of(model, *model.weapons)


def why_too_laden(model: Model, to: str) -> Reason | None:
    """Why the model cannot sprint, throw a grenade or fight, which `to` names. None if it can."""
    sentence = f"{model.id} carries a support weapon, so it cannot {to}."
    return Reason(sentence, _SUPPORT_WEAPON) if is_laden(model) else None
