"""How far a stride has got, and the trail that it has left."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Record, Records, record_type
from ..compiler import kernel
from ..tolerances import RIM_OFFSET, RIM_ON_SLOPE
from .spans import Spans, room_for_spans

# How the base got to a point of its trail. FELL_ON is a drop that continues the fall before it.
WALKED, CLIMBED, DROPPED, JUMPED, FELL_ON = 0, 1, 2, 3, 4
# scaled, fallen: the heights of the climb and the fall since the model could last have stood.
# riser: the part of either since the last tread. changed: where the height last changed.
# aloft: where the jump in progress lands. on: the slab that carries the base. marks, spans: how many there are.
_STATE = record_type(
    **dict.fromkeys(("along", "z", "cost", "scaled", "fallen", "riser", "changed", "aloft"), "f8"),
    **dict.fromkeys(("on", "marks", "spans"), "i8"),
)


class Workspace(NamedTuple):
    spans: Spans
    state: Records
    trail: Floats  # rows of inches along, height and how, for the last stride


def new_workspace() -> Workspace:
    spans = room_for_spans()
    return Workspace(spans, np.zeros(1, _STATE), np.empty((4 * len(spans.rim), 3)))


@kernel
def rests_on(slab: Record, centre: float, rim: float) -> bool:
    """Whether a base with its centre at one height may have its rim on the slab at the other."""
    is_on_slope = slab["is_slope"] and centre > slab["foot"]
    return -RIM_OFFSET <= rim - centre <= (RIM_ON_SLOPE if is_on_slope else RIM_OFFSET)


@kernel
def mark(work: Workspace, along: float, z: float, how: int) -> None:
    """Add a point to the trail: inches along the stride, a height, and how it was reached."""
    row = min(work.state[0]["marks"], len(work.trail) - 1)
    work.trail[row, 0], work.trail[row, 1], work.trail[row, 2] = along, z, how
    work.state[0]["marks"] = row + 1


@kernel
def change_height(work: Workspace, z: float, how: int) -> None:
    state = work.state[0]
    mark(work, state["along"], state["z"], WALKED)
    mark(work, state["along"], z, how)
    state["z"], state["changed"] = z, state["along"]
