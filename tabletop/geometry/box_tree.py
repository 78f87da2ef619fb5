"""A bounding volume hierarchy, stored depth first so that it can be walked without a stack."""

from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats, Ints, Record, Records, record_type
from .compiler import EntryPoint, kernel
from .vectors import FAR, Vec, store, sub

# A node's children follow it, and `after` is the first node that is not beneath it.
# A leaf holds triangles `first` up to `last`; for any other node that range is empty.
NODE = record_type(low="3f8", high="3f8", after="i8", first="i8", last="i8", has_open_edge="?")

_LEAF_SIZE = 4
# Beyond this many triangles, waiting for the compiler is quicker than interpreting the build.
_WORTH_COMPILING = 5000


class Sweep(NamedTuple):
    """A box with half-sides `margin`, carried along a segment."""

    start: Vec
    inverse_travel: Vec
    margin: Vec


def build_tree(triangles: Floats, has_open_edge: Flags, leaf_size: int = _LEAF_SIZE) -> tuple[Records, Ints]:
    """The tree's nodes, and the order into which the triangles must be put to match them."""
    count = len(triangles)
    nodes, order = np.zeros(2 * count, NODE), np.arange(count)
    boxes = np.hstack([triangles.min(axis=1), triangles.max(axis=1)])
    build = _build.compiled if count > _WORTH_COMPILING else _build
    used = build(boxes, has_open_edge, leaf_size, order, nodes, np.zeros((count + 1, 2), np.int64))
    return nodes[:used].copy(), order


@EntryPoint
def _build(boxes: Floats, has_open_edge: Flags, leaf_size: int, order: Ints, nodes: Records, pending: Ints) -> int:
    pending[0, 0], pending[0, 1] = 0, len(order)
    waiting, used = 1, 0
    while waiting:
        waiting -= 1
        first, last = pending[waiting, 0], pending[waiting, 1]
        node = nodes[used]
        used += 1
        _enclose(node, boxes, has_open_edge, order[first:last])
        if last - first <= leaf_size:
            node["first"], node["last"] = first, last
        else:
            middle = first + _partition(boxes, order[first:last])
            pending[waiting, 0], pending[waiting, 1] = middle, last
            pending[waiting + 1, 0], pending[waiting + 1, 1] = first, middle
            waiting += 2
    for index in range(used - 1, -1, -1):
        node = nodes[index]
        node["after"] = index + 1 if node["last"] else nodes[nodes[index + 1]["after"]]["after"]
    return used


@kernel
def _enclose(node: Record, boxes: Floats, has_open_edge: Flags, members: Ints) -> None:
    store(node["low"], (FAR, FAR, FAR))
    store(node["high"], (-FAR, -FAR, -FAR))
    for member in members:
        node["has_open_edge"] |= has_open_edge[member]
        for axis in range(3):
            node["low"][axis] = min(node["low"][axis], boxes[member, axis])
            node["high"][axis] = max(node["high"][axis], boxes[member, 3 + axis])


@kernel
def _partition(boxes: Floats, members: Ints) -> int:
    """Split the members in place across the middle of their widest spread. Returns the size of the first part."""
    widest, axis, middle = -1.0, 0, 0.0
    for candidate in range(3):
        low, high = FAR, -FAR
        for member in members:
            centre = boxes[member, candidate] + boxes[member, 3 + candidate]
            low, high = min(low, centre), max(high, centre)
        if high - low > widest:
            widest, axis, middle = high - low, candidate, 0.5 * (low + high)
    before = 0
    for index in range(len(members)):
        if boxes[members[index], axis] + boxes[members[index], 3 + axis] < middle:
            members[index], members[before] = members[before], members[index]
            before += 1
    return before if 0 < before < len(members) else len(members) // 2


@kernel
def sweep_along(start: Vec, end: Vec, margin: Vec) -> Sweep:
    x, y, z = sub(end, start)
    return Sweep(start, (1.0 / x if x else FAR, 1.0 / y if y else FAR, 1.0 / z if z else FAR), margin)


@kernel
def meets_box(sweep: Sweep, boxed: Record) -> bool:
    """Whether the sweep meets the box between a record's `low` and `high`."""
    enter, leave = 0.0, 1.0
    low, high = boxed["low"], boxed["high"]
    for axis in range(3):
        first = (low[axis] - sweep.margin[axis] - sweep.start[axis]) * sweep.inverse_travel[axis]
        second = (high[axis] + sweep.margin[axis] - sweep.start[axis]) * sweep.inverse_travel[axis]
        enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
    return enter <= leave


@kernel
def next_leaf(nodes: Records, index: int, end: int, sweep: Sweep) -> int:
    """The first leaf from `index` on that the sweep meets, or `end`."""
    while index < end:
        node = nodes[index]
        if not meets_box(sweep, node):
            index = node["after"]
        elif node["last"]:
            break
        else:
            index += 1
    return index
