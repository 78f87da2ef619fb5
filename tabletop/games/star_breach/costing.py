"""What a warband may hold."""

from collections import Counter
from collections.abc import Iterator
from typing import final

from ...rules.costing import Costing, having, model_count
from ...rules.keywords import keywords_of
from ...scene import Roster

SPECIALIST_SHARE = 0.4


@final
class StarBreachCosting(Costing):
    unit = "UC"
    usual_limit = 120

    def objections(self, roster: Roster) -> Iterator[str]:
        alphas = having(roster, "alpha")
        # A warband whose alphas are paid for, as the Hunters' are, may have several.
        if not alphas or model_count(alpha for alpha in alphas if not alpha.figure.cost) > 1:
            yield f"A warband has one alpha, and this has {model_count(alphas)}."
        spent, most = self.total_of(having(roster, "specialist")), SPECIALIST_SHARE * (roster.limit or 0)
        if roster.limit and spent > most:
            yield f"Specialists cost {spent:g} UC, over their {SPECIALIST_SHARE:.0%} share of {most:g}."
        carried = (gear for member in roster.members for gear in member.gear * member.count)
        for name, count in Counter(each.name for each in carried if "one-per-warband" in each.keywords).items():
            if count > 1:
                yield f"A warband has one {name} at most, and this has {count}."
        for member in roster.members:
            if not member.arms:
                yield f"{member.name} has no weapon."
            for arm in member.arms:
                if arm.name.endswith("(m)") and "mech" not in keywords_of(member.figure):
                    yield f"{member.name} is no mech, so it cannot take the {arm.name}."
