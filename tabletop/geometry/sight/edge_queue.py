"""A binary heap of edges, nearest the probe first: near edges make the constraints that far ones hide behind."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Records, record_type
from ..compiler import kernel
from ..vectors import Segment, store, vec
from .constraints import nearest_to_probe

_MOST_EDGES = 1 << 15
# `beyond` is the triangle across the edge if the surface may go on there, else OPEN.
_EDGE = record_type(start="3f8", end="3f8", beyond="i8")
_STATE = record_type(size="i8", stored="i8", overflowed="?")


class EdgeQueue(NamedTuple):
    edges: Records
    distances: Floats
    slots: Ints
    state: Records


def new_edge_queue() -> EdgeQueue:
    return EdgeQueue(
        np.empty(_MOST_EDGES, _EDGE), np.empty(_MOST_EDGES), np.empty(_MOST_EDGES, np.int64), np.zeros(1, _STATE)
    )


@kernel
def clear(queue: EdgeQueue) -> None:
    state = queue.state[0]
    state["size"], state["stored"], state["overflowed"] = 0, 0, False


@kernel
def push(queue: EdgeQueue, edge: Segment, beyond: int) -> None:
    state, distances, slots = queue.state[0], queue.distances, queue.slots
    if state["stored"] == _MOST_EDGES:
        state["overflowed"] = True
        return
    stored = queue.edges[state["stored"]]
    store(stored["start"], edge.start)
    store(stored["end"], edge.end)
    stored["beyond"] = beyond
    u, z = nearest_to_probe(edge)
    place, distance = state["size"], u * u + z * z
    while place and distances[(place - 1) // 2] > distance:
        parent = (place - 1) // 2
        distances[place], slots[place] = distances[parent], slots[parent]
        place = parent
    distances[place], slots[place] = distance, state["stored"]
    state["size"] += 1
    state["stored"] += 1


@kernel
def pop(queue: EdgeQueue) -> tuple[Segment, int]:
    state, distances, slots = queue.state[0], queue.distances, queue.slots
    nearest = queue.edges[slots[0]]
    state["size"] -= 1
    last, place = state["size"], 0
    while 2 * place + 1 < last:
        child = 2 * place + 1
        if child + 1 < last and distances[child + 1] < distances[child]:
            child += 1
        if distances[child] >= distances[last]:
            break
        distances[place], slots[place] = distances[child], slots[child]
        place = child
    distances[place], slots[place] = distances[last], slots[last]
    return Segment(vec(nearest["start"]), vec(nearest["end"])), nearest["beyond"]
