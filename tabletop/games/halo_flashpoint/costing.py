"""What a fireteam may hold. The game has no points."""

from collections.abc import Iterator
from typing import final

from ...rules.costing import Costing, having, mixed_factions, model_count
from ...scene import Roster

USUAL_SIZE = 4


@final
class HaloCosting(Costing):
    unit = "models"
    usual_limit = USUAL_SIZE

    def spent_on(self, roster: Roster) -> float:
        """The places that the roster takes in a fireteam. A legend takes two."""
        return model_count(roster.members) + model_count(having(roster, "legend"))

    def objections(self, roster: Roster) -> Iterator[str]:
        yield from mixed_factions(roster.members)
        if model_count(having(roster, "legend")) > 1:
            yield "A fireteam has one legend at most."
