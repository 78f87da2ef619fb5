"""What a game must supply for its rosters to be totalled and checked."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

from ..scene import Member, Roster, Scene
from ..scene.keywords import keywords_of
from .campaign import Step
from .wording import listed


class Costing(Protocol):
    """Prices a roster and says what is wrong with it. A game gives `unit` and `usual_limit`; the rest have defaults."""

    unit: str  # what costs are counted in, such as "points"
    usual_limit: float | None  # for a new roster

    def cost_of_stats(self, stats: Mapping[str, Any]) -> float | None:
        """What a model with these stats costs by the book's formula, in `unit`. None if the game has no formula."""
        return None

    def objections(self, roster: Roster) -> Iterable[str]:
        """A sentence for each thing that the book forbids, besides going over the limit or doubling a unique."""
        return ()

    def counters_of(self, member: Member) -> Mapping[str, int]:
        """What a game needs to know of how the model was paid for."""
        return {}

    def campaign_steps(self, roster: Roster, played: Scene | None = None) -> Mapping[str, Step]:
        """What the force can do between games, by title. `played` may hold a game that it has just finished."""
        return {}

    def cost_of(self, member: Member) -> float:
        """What one such model costs, with everything it carries."""
        figure = member.figure
        own = self.cost_of_stats(figure.stats) if figure.cost is None else figure.cost
        prices = (*(arm.price for arm in member.arms), *(gear.price for gear in member.gear))
        return (own or 0) + sum(price.for_stats(figure.stats) for price in prices)

    def spent_on(self, roster: Roster) -> float:
        """The cost that counts against the roster's limit."""
        return self.total_of(roster.members)

    def total_of(self, members: Iterable[Member]) -> float:
        return sum(member.count * self.cost_of(member) for member in members)


def having(roster: Roster, keyword: str) -> list[Member]:
    return [member for member in roster.members if keyword in keywords_of(member.equipped)]


def model_count(members: Iterable[Member]) -> int:
    return sum(member.count for member in members)


def objections_to(roster: Roster, costing: Costing) -> list[str]:
    """A sentence for each rule that the roster breaks. They are advice: it can still be saved and played."""
    spent, found = costing.spent_on(roster), []
    if roster.limit is not None and spent > roster.limit:
        found.append(f"It comes to {spent:g} {costing.unit}, over the limit of {roster.limit:g}.")
    uniques = Counter[str]()
    for member in having(roster, "unique"):
        uniques[member.profile or member.name] += member.count
    found += [f"{name} is unique, and there are {count}." for name, count in uniques.items() if count > 1]
    return [*found, *costing.objections(roster)]


def mixed_factions(members: Iterable[Member]) -> Iterator[str]:
    """Objects if they are of several factions, in a game whose profiles name theirs in a keyword "faction-NAME"."""
    words = (word for member in members for word in member.figure.keywords if word.startswith("faction-"))
    if len(factions := dict.fromkeys(word.removeprefix("faction-") for word in words)) > 1:
        yield f"A force has one faction, and this has {listed([*factions])}."
