"""What a team may cost."""

from collections.abc import Iterator
from typing import final

from ...rules.costing import Costing
from ...scene import Roster

SPECIAL_REQUISITION = 5


@final
class BreachstormCosting(Costing):
    """A team's requisition. Gear stands for upgrades, which special requisition pays for first."""

    unit = "requisition"
    usual_limit = 100

    def spent_on(self, roster: Roster) -> float:
        upgrades = sum(member.count * gear.price.amount for member in roster.members for gear in member.gear)
        return self.total_of(roster.members) - min(upgrades, SPECIAL_REQUISITION)

    def objections(self, roster: Roster) -> Iterator[str]:
        names = [gear.name for member in roster.members for gear in member.gear for _ in range(member.count)]
        for name in dict.fromkeys(name for name in names if names.count(name) > 1):
            yield f"A team takes the upgrade {name} once at most."
