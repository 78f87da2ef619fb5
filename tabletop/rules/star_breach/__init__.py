"""Star Breach: true line of sight between the cylinders that the bases and heads make."""

from ..rulebook import Rulebook
from . import book

RULEBOOK = Rulebook(
    schema=book.SCHEMA,
    package=__name__,
    ruleset="ruleset:StarBreach",
    movement="movement:StarBreachMovement",
    set_up="setting_up:StarBreachSetUp",
    combat="attacks:StarBreachCombat",
    turns="turn:StarBreachTurns",
    costing="warbands:StarBreachCosting",
)
