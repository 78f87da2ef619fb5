"""What a team may cost, and whom and what it may hold."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import final

from ...rules.costing import Costing, mixed_factions
from ...rules.slots import Item, fitted
from ...scene import Member, Roster
from ...scene.keywords import keywords_of
from ...scene.roster import Gear, Slot
from .keywords import UPGRADES

SPECIAL_REQUISITION = 5
_ASSET_POINT, _ANY = "asset-point", "any-upgrade"


@final
class BreachstormCosting(Costing):
    """A team's requisition. Gear stands for upgrades and asset points, which special requisition pays for first."""

    unit = "requisition"
    usual_limit = 100

    def spent_on(self, roster: Roster) -> float:
        upgrades = sum(member.count * _cost_of_gear(member) for member in roster.members)
        return self.total_of(roster.members) - min(upgrades, SPECIAL_REQUISITION)

    def counters_of(self, member: Member) -> Mapping[str, int]:
        return {UPGRADES: round(_cost_of_gear(member))} if _cost_of_gear(member) else {}

    def objections(self, roster: Roster) -> Iterator[str]:
        yield from mixed_factions(each for each in roster.members if "contractor" not in keywords_of(each.figure))
        yield from _repeated_subtypes(roster)
        yield from _faulty_upgrades(roster)


def _cost_of_gear(member: Member) -> float:
    return sum(gear.price.amount for gear in member.gear)


def _after(start: str, keywords: Sequence[str]) -> list[str]:
    """The rest of each keyword that starts like that."""
    return [word.removeprefix(start).removesuffix("]") for word in keywords if word.startswith(start)]


def _repeated_subtypes(roster: Roster) -> Iterator[str]:
    counts = Counter[str]()
    for member in roster.members:
        subtypes = {*_after("unique-", member.figure.keywords), *_after("[", member.figure.keywords)}
        counts.update(dict.fromkeys(subtypes, member.count))
    yield from (f"A team has one unit of the subtype {name} at most." for name, count in counts.items() if count > 1)


def _upgrades(member: Member) -> list[Gear]:
    return [each for each in member.gear if _ASSET_POINT not in each.keywords]


def _faulty_upgrades(roster: Roster) -> Iterator[str]:
    counts = Counter(gear.name for member in roster.members for gear in _upgrades(member) * member.count)
    yield from (f"A team takes the upgrade {name} once at most." for name, count in counts.items() if count > 1)
    for member in roster.members:
        words, symbols = keywords_of(member.figure), _after("slot-", member.figure.keywords)
        # A unit whose slots have not been typed in is not checked.
        if symbols or "slots" in words:
            slots = [Slot((_ANY,), words["slots"]), *(Slot((_ANY, symbol)) for symbol in symbols)]
            homeless = (
                item for item, slot in fitted(member, _sorts_of, slots) if not slot and item in _upgrades(member)
            )
            yield from (f"{member.name} has no slot for {item.name}." for item in homeless)


def _sorts_of(item: Item) -> Sequence[str]:
    if not isinstance(item, Gear) or _ASSET_POINT in item.keywords:
        return []
    return _after("symbol-", item.keywords) or [_ANY]
