"""What each game's BattleScribe data calls things."""

from collections.abc import Mapping
from typing import NamedTuple


class Dialect(NamedTuple):
    system: str
    rules: str
    model_type: str
    stats: Mapping[str, str]  # ours, by their characteristic
    weapon_types: Mapping[str, tuple[str, ...]]  # and the traits that each implies
    figures: Mapping[str, str]  # a weapon's
    keywords: str | None = None  # the characteristic that lists them, of a model or a weapon
    keyword_stats: Mapping[str, str] = {}  # stats that are written as a keyword with a number
    categories: tuple[str, ...] = ()  # those that are keywords
    keyword_types: tuple[str, ...] = ()  # profiles whose names are keywords
    dash: float | None = None  # what "-" stands for among the figures
    has_points: bool = True  # whether the game's own limit is in the builder's points


DIALECTS = (
    Dialect(
        "Halo: Flashpoint",
        "halo-flashpoint",
        "Model Profile",
        {"SP": "speed", "RA": "ranged", "FI": "fight", "SV": "survive", "AR": "armour", "HP": "health"},
        {"Weapons": ()},
        {"Range": "range", "AP": "ap"},
        keywords="Keywords",
        keyword_stats={"energy-shield": "shields"},
        dash=0,
        has_points=False,
    ),
    Dialect(
        "Star Breach",
        "star-breach",
        "Characteristic",
        {"Movement": "move", "Initiative": "initiative", "Health": "health", "Armor": "armor"},
        {"Weapon": (), "Grenade": ("grenade",)},
        {"Range": "range", "Attack Roll Per Target": "attacks", "Damage Bonus": "damage"},
        categories=("Specialist", "Alpha", "Psychic", "Mech"),
        keyword_types=("Psychic Ability",),
    ),
)
