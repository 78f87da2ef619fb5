"""Each game's costs, and a roster's total and faults under them."""

from collections import Counter
from collections.abc import Mapping

from ..breachstorm import Breachstorm
from ..breachstorm.teams import BreachstormCosting
from ..halo_flashpoint import HaloFlashpoint
from ..halo_flashpoint.fireteams import HaloCosting
from ..star_breach import StarBreach
from ..star_breach.warbands import StarBreachCosting
from ..xenotactics import FirstEdition, SecondEdition
from ..xenotactics.warbands import FirstEditionCosting, SecondEditionCosting
from .costing import Costing, having
from .roster import Roster

COSTINGS: Mapping[str, Costing] = {
    StarBreach.schema.name: StarBreachCosting(),
    FirstEdition.schema.name: FirstEditionCosting(),
    SecondEdition.schema.name: SecondEditionCosting(),
    Breachstorm.schema.name: BreachstormCosting(),
    HaloFlashpoint.schema.name: HaloCosting(),
}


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
