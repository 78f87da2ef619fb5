"""Breachstorm: a flat game of bases and terrain templates, in which heights never matter."""

from ..rulebook import Rulebook
from . import book

RULEBOOK = Rulebook(
    schema=book.SCHEMA,
    package=__name__,
    ruleset="ruleset:Breachstorm",
    movement="movement:BreachstormMovement",
    set_up="setting_up:BreachstormSetUp",
    combat="attacks:BreachstormCombat",
    turns="turn:BreachstormTurns",
    costing="teams:BreachstormCosting",
)
