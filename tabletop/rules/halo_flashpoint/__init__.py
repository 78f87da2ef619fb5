"""Halo: Flashpoint: sight from a model's eye, on a table divided into cubes."""

from .ruleset import HaloFlashpoint

__all__ = ["HaloFlashpoint"]
