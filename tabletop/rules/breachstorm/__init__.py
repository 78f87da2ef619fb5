"""Breachstorm: a flat game of bases and terrain templates, in which heights never matter."""

from .ruleset import Breachstorm

__all__ = ["Breachstorm"]
