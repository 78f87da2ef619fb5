"""The stops that wait to be searched from, cheapest first. A kernel cannot grow a list, so `heapq` will not serve."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..compiler import kernel

_NEVER_IN = -1


class Heap(NamedTuple):
    members: Ints  # a binary heap, by cost and then by number
    places: Ints  # where each stop is among the members
    size: Ints  # one number


def heap_with_first(count: int) -> Heap:
    """A heap with room for that many stops, which holds the first."""
    places = np.full(count, _NEVER_IN)
    places[0] = 0
    return Heap(np.zeros(count, np.int64), places, np.ones(1, np.int64))


@kernel
def _comes_before(costs: Floats, one: int, other: int) -> bool:
    return costs[one] < costs[other] or (costs[one] == costs[other] and one < other)


@kernel
def _put(heap: Heap, place: int, member: int) -> None:
    heap.members[place], heap.places[member] = member, place


@kernel
def push(heap: Heap, costs: Floats, member: int) -> None:
    """Add a stop, or move it forward because its cost has fallen."""
    place = heap.places[member]
    if place == _NEVER_IN:
        place = heap.size[0]
        heap.size[0] += 1
    while place and _comes_before(costs, member, heap.members[(place - 1) // 2]):
        _put(heap, place, heap.members[(place - 1) // 2])
        place = (place - 1) // 2
    _put(heap, place, member)


@kernel
def pop(heap: Heap, costs: Floats) -> int:
    """Take out the cheapest stop."""
    heap.size[0] -= 1
    cheapest, last, place = heap.members[0], heap.members[heap.size[0]], 0
    while 2 * place + 1 < heap.size[0]:
        child = 2 * place + 1
        if child + 1 < heap.size[0] and _comes_before(costs, heap.members[child + 1], heap.members[child]):
            child += 1
        if not _comes_before(costs, heap.members[child], last):
            break
        _put(heap, place, heap.members[child])
        place = child
    _put(heap, place, last)
    return cheapest
