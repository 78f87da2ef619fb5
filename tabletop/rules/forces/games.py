"""A roster's total and faults under its own game."""

from collections import Counter

from ...scene.roster import Roster
from ..games import EachGame
from .costing import Costing, having

COSTINGS = EachGame[Costing](lambda book: book.make(book.costing))


def total_of(roster: Roster) -> float:
    """In the game's `unit`."""
    return COSTINGS[roster.rules].spent_on(roster)


def objections_to(roster: Roster) -> list[str]:
    """Advice only: such a roster can still be saved and played."""
    costing, found = COSTINGS[roster.rules], []
    if roster.limit is not None and total_of(roster) > roster.limit:
        found.append(f"It comes to {total_of(roster):g} {costing.unit}, over the limit of {roster.limit:g}.")
    uniques = Counter[str]()
    for member in having(roster, "unique"):
        uniques[member.profile or member.name] += member.count
    found += [f"{name} is unique, and there are {count}." for name, count in uniques.items() if count > 1]
    return [*found, *costing.objections(roster)]
