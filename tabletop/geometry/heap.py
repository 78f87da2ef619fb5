"""A binary heap in two arrays, for kernels: each entry is a key and a slot, and the least key comes first."""

from .arrays import Floats, Ints
from .compiler import kernel


@kernel
def heap_add(keys: Floats, slots: Ints, size: int, key: float, slot: int) -> None:
    """Add an entry to a heap that has `size` already."""
    place = size
    while place and keys[(place - 1) // 2] > key:
        parent = (place - 1) // 2
        keys[place], slots[place] = keys[parent], slots[parent]
        place = parent
    keys[place], slots[place] = key, slot


@kernel
def heap_take(keys: Floats, slots: Ints, size: int) -> int:
    """Remove the entry with the least key from a heap that has `size`, and return its slot."""
    least, last, place = slots[0], size - 1, 0
    while 2 * place + 1 < last:
        child = 2 * place + 1
        if child + 1 < last and keys[child + 1] < keys[child]:
            child += 1
        if keys[child] >= keys[last]:
            break
        keys[place], slots[place] = keys[child], slots[child]
        place = child
    keys[place], slots[place] = keys[last], slots[last]
    return least
