"""Exact odds and seeded rolls. A roll is described once, as a `Chance`, which can be both thrown and weighed."""

from .chance import Chance, certain
from .pools import Pool, exploding, total
from .seeded_dice import Dice, Guesswork, Rolled, SeededDice

__all__ = ["Chance", "Dice", "Guesswork", "Pool", "Rolled", "SeededDice", "certain", "exploding", "total"]
