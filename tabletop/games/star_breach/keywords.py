"""The keywords and weapon traits that the program knows, and the tests for them. Psychic powers have their own file."""

from ...rules.keywords import keywords_of
from ...rules.sight import Reason
from ...scene import Model, Weapon
from . import constants

# An attack lists any other as not applied.
KNOWN = (
    *("deadeye", "fire-and-movement", "stealth", "tough-skin", "plasma-shielding"),  # attacks.py: shots
    *("compact", "unwieldy", "ignores-cover", "ignores-dodge-modifiers", "fixed-wounds"),  # attacks.py: guns
    *("melee", "close-combat", "fighting-instinct", "psychic", "psychic-prowess"),  # attacks.py: the other tests
    *("aoe", "grenade", "line", "smoke", "no-cover-fire"),  # combat.py
    *("mech", "numb", "jetpack", "wings"),  # health.py and movement.py
    *("alpha", "specialist", "field-medicine", "ancient-spring", "auto-mend-protocol"),  # orders.py and actions.py
    *("unique", "peacetime", "wartime", "natural-leader", "first-mate", "one-per-warband"),  # no bearing on any attack
)


def is_mech(model: Model) -> bool:
    return "mech" in keywords_of(model)


def is_area(weapon: Weapon) -> bool:
    return keywords_of(weapon).has_any("aoe", "grenade", "line")


def why_no_cover_fire(weapon: Weapon) -> Reason | None:
    cannot = is_area(weapon) or "no-cover-fire" in keywords_of(weapon)
    return Reason(f"The {weapon.name} cannot give cover fire.", constants.COVER_FIRE) if cannot else None
