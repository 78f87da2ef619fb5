"""Xenotactics, in two editions: sight between 2" volumes, whatever the miniatures' heights."""

from .ruleset import FirstEdition, SecondEdition

__all__ = ["FirstEdition", "SecondEdition"]
