"""Star Breach: true line of sight between the cylinders that the bases and heads make."""

from .ruleset import StarBreach

__all__ = ["StarBreach"]
