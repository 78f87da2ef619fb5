"""How far a stride has got, and the trail that it has left."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Record, Records, record_type
from ..compiler import kernel
from ..tolerances import RIM_OFFSET, RIM_ON_SLOPE
from .spans import SPAN

# How the base got to a point of its trail.
WALKED, CLIMBED, DROPPED, JUMPED = 0, 1, 2, 3
# scaled, fallen: the heights of the climb and the fall in progress. aloft: where the jump in progress lands.
_STATE = record_type(
    **dict.fromkeys(("along", "z", "cost", "scaled", "fallen", "changed", "aloft"), "f8"), on="i8", marks="i8"
)


class Workspace(NamedTuple):
    cuts: Floats
    spans: Records
    state: Records
    trail: Floats  # rows of inches along, height and how, for the last stride


def new_workspace() -> Workspace:
    return Workspace(np.zeros(256), np.zeros(1024, SPAN), np.zeros(1, _STATE), np.zeros((1024, 3)))


@kernel
def rests_on(hurdle: Record, centre: float, rim: float) -> bool:
    """Whether a base with its centre at one height may have its rim on the hurdle at the other."""
    is_on_slope = hurdle["is_slope"] and centre > hurdle["foot"]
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
