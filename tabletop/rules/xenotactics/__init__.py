"""Xenotactics, in two editions: sight between 2" volumes, whatever the miniatures' heights."""

from ..rulebook import Rulebook
from . import book

FIRST = Rulebook(
    schema=book.FIRST,
    package=__name__,
    ruleset="ruleset:FirstEdition",
    movement="movement:FirstEditionMovement",
    set_up="setting_up:FirstEditionSetUp",
    combat="attacks:XenotacticsCombat",
    turns="turn:FirstEditionTurns",
    costing="warbands:FirstEditionCosting",
)
SECOND = Rulebook(
    schema=book.SECOND,
    package=__name__,
    ruleset="ruleset:SecondEdition",
    movement="movement:SecondEditionMovement",
    set_up="setting_up:SecondEditionSetUp",
    combat="attacks:XenotacticsCombat",
    turns="turn:SecondEditionTurns",
    costing="warbands:SecondEditionCosting",
)
