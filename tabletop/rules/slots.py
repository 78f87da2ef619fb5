"""Fits a model's weapons and gear into the slots of its profile."""

from collections.abc import Callable, Sequence

from ..scene import Member
from ..scene.names import comparable
from ..scene.roster import Arm, Gear, Slot

Item = Arm | Gear
# The sorts that an item is of, in a game's words, such as "grenade".
Sorts = Callable[[Item], Sequence[str]]


def fitted(member: Member, sorts_of: Sorts, more: Sequence[Slot] = ()) -> list[tuple[Item, Slot | None]]:
    """Each thing that the member carries, with its slot or None. As many are fitted as can be, and the dearest free."""
    items: list[Item] = [*member.arms, *member.gear]
    own = member.allowance.slots if member.allowance else ()
    places = [slot for slot in (*own, *more) for _ in range(slot.count)]
    holders: dict[int, int] = {}

    def fits(item: Item, slot: Slot) -> bool:
        is_meant = not {comparable(item.name), *sorts_of(item)}.isdisjoint(map(comparable, slot.of))
        return is_meant and comparable(slot.named) in comparable(item.name)

    def house(index: int, tried: set[int], is_free: bool) -> bool:
        """Finds the item a place, moving others to places that suit them as well."""
        for place, slot in enumerate(places):
            if place not in tried and (slot.free or not is_free) and fits(items[index], slot):
                tried.add(place)
                if place not in holders or house(
                    holders[place], tried, places[place].free and _costs(items[holders[place]])
                ):
                    holders[place] = index
                    return True
        return False

    for is_free in (True, False):
        for index in sorted(range(len(items)), key=lambda index: -items[index].price.amount):
            if index not in holders.values() and (_costs(items[index]) or not is_free):
                house(index, set(), is_free)
    slots = {index: places[place] for place, index in holders.items()}
    return [(item, slots.get(index)) for index, item in enumerate(items)]


def _costs(item: Item) -> bool:
    return item.price.amount > 0


def free_picks(member: Member, sorts_of: Sorts) -> float:
    """What the things in the member's free slots would have cost."""
    return sum(item.price.amount for item, slot in fitted(member, sorts_of) if slot and slot.free)
