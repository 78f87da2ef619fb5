"""Halo: Flashpoint: sight from a model's eye, on a table divided into cubes."""

from ..rulebook import Rulebook
from . import book

RULEBOOK = Rulebook(
    schema=book.SCHEMA,
    package=__name__,
    ruleset="ruleset:HaloFlashpoint",
    movement="movement:HaloMovement",
    set_up="setting_up:HaloSetUp",
    combat="attacks:HaloCombat",
    turns="turn:HaloTurns",
    costing="fireteams:HaloCosting",
)
