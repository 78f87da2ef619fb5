"""A queue of edges, nearest the probe first: near edges make the constraints that far ones hide behind."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Records, record_type
from ..compiler import kernel
from ..heap import heap_add, heap_take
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
    state = queue.state[0]
    if state["stored"] == _MOST_EDGES:
        state["overflowed"] = True
        return
    stored = queue.edges[state["stored"]]
    store(stored["start"], edge.start)
    store(stored["end"], edge.end)
    stored["beyond"] = beyond
    u, z = nearest_to_probe(edge)
    heap_add(queue.distances, queue.slots, state["size"], u * u + z * z, state["stored"])
    state["size"] += 1
    state["stored"] += 1


@kernel
def pop(queue: EdgeQueue) -> tuple[Segment, int]:
    state = queue.state[0]
    nearest = queue.edges[heap_take(queue.distances, queue.slots, state["size"])]
    state["size"] -= 1
    return Segment(vec(nearest["start"]), vec(nearest["end"])), nearest["beyond"]
