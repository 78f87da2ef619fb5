"""The psychic schools, their powers' figures, and who knows which."""

from typing import Literal, NamedTuple

from ...rules.keywords import keywords_of
from ...scene import Model, Weapon
from ...scene.names import plain

LOWEST_LEVEL = 9


class Power(NamedTuple):
    """A psychic ability. One with neither wounds nor healing is tested for, and its effect left to the players."""

    name: str
    range: float | None = None
    wounds: int = 0
    heals: int = 0
    # An area is about a point. Friends and enemies are all those in range.
    reaches: Literal["model", "area", "friends", "enemies", "nobody"] = "model"
    needs_sight: bool = True
    has_more: bool = False  # part of its effect is left to the players
    only_for: Literal["friends", "enemies"] | None = None  # if it reaches one model, and neither heals nor wounds


_ALL_HEALTH = 1000
# Each school in order of power level, from 9 to 15.
SCHOOLS = {
    "school-of-order": (
        Power("Mend", 12, heals=4),
        Power("Push", 18),
        Power("Dismantle", 18, only_for="enemies"),
        Power("Heal", 18, heals=_ALL_HEALTH),
        Power("Halt", 18, only_for="enemies"),
        Power("Disremember", only_for="enemies"),
        Power("Thrive", 12, heals=4, reaches="friends", needs_sight=False),
    ),
    "school-of-disorder": (
        Power("Decay", 18, 3),
        Power("Wither", 18, 3, reaches="area"),
        Power("Scar", only_for="friends"),
        Power("Choke", 18, only_for="enemies"),
        Power("Blast", reaches="nobody"),
        Power("Leech", 24, 4, has_more=True),
        Power("Possess", 24, only_for="enemies"),
    ),
    "school-of-time": (
        Power("Stride", 12, only_for="friends"),
        Power("Crumble", reaches="nobody"),
        Power("Swap"),
        Power("Teleport", only_for="friends"),
        Power("Rearm", only_for="friends"),
        Power("Retry", reaches="nobody"),
        Power("Recall", reaches="nobody"),
    ),
    "school-of-bio-instinct": (
        Power("Burrow", 12, needs_sight=False, only_for="friends"),
        Power("Hunt", 18, only_for="enemies"),
        Power("Adapt", only_for="friends"),
        Power("Evolve", only_for="friends"),
        Power("Roar", reaches="nobody"),
        Power("Screech", 12, 3, reaches="enemies", needs_sight=False),
        Power("Frenzy", reaches="nobody"),
    ),
    "plasmids": (
        Power("Hack", 24, needs_sight=False, only_for="enemies"),
        Power("Bullseye", 24, only_for="enemies"),
        Power("Freeze", 18, only_for="enemies"),
        Power("Enrage", only_for="friends"),
        Power("Incinerate", 18, 3, reaches="area", needs_sight=False),
        Power("Collide", reaches="nobody"),
        Power("Electro-Bolt", 24, 5, has_more=True),
    ),
}
POWERS = {power.name: power for school in SCHOOLS.values() for power in school}
LEVELS = {power.name: level for school in SCHOOLS.values() for level, power in enumerate(school, LOWEST_LEVEL)}
KEYWORDS = (*SCHOOLS, *map(plain, POWERS))


def powers_of(model: Model) -> tuple[Weapon, ...]:
    """Its powers, as weapons: those its keywords name, by school or one by one. A psychic with none may try any."""
    keywords = keywords_of(model)
    listed = ((school, power) for school, powers in SCHOOLS.items() for power in powers)
    named = [power for school, power in listed if school in keywords or plain(power.name) in keywords]
    known = named or (list(POWERS.values()) if "psychic" in keywords else [])
    return tuple(map(_as_weapon, known))


def _as_weapon(power: Power) -> Weapon:
    is_automatic = (power.wounds or power.heals) and not power.has_more
    traits = ("psychic",) if is_automatic else ("psychic", f"effect-of-{plain(power.name)}")
    return Weapon(power.name, {"range": power.range} if power.range else {}, traits=traits)


def is_power(weapon: Weapon) -> bool:
    return "psychic" in keywords_of(weapon) and weapon.name in POWERS
