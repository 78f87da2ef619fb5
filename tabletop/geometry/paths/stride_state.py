"""How far a stride has got, and the trail that it has left."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Record, Records, record_type
from ..compiler import kernel
from ..tolerances import BUMP
from .spans import SPAN

# How the base got to a point of its trail.
WALKED, CLIMBED, DROPPED, JUMPED = 0, 1, 2, 3
# Rises or drops with less level ground than this between them are one climb or one fall.
LEDGE = 0.2
# On a slope, the rim of a base may be this far above its centre.
_LEAN = 1.2
NEAR_ENOUGH = BUMP + 0.02
# scaled, fallen: the heights of the climb and the fall in progress. aloft: where the jump in progress lands.
_WALKER = record_type(
    **dict.fromkeys(("along", "z", "cost", "scaled", "fallen", "changed", "aloft"), "f8"), on="i8", marks="i8"
)


class Scratch(NamedTuple):
    cuts: Floats
    spans: Records
    walker: Records
    trail: Floats  # rows of inches along, height and how, for the last stride


def new_scratch() -> Scratch:
    return Scratch(np.zeros(256), np.zeros(1024, SPAN), np.zeros(1, _WALKER), np.zeros((1024, 3)))


@kernel
def rests_on(hurdle: Record, centre: float, rim: float) -> bool:
    """Whether a base with its centre at one height may have its rim on the hurdle at the other."""
    is_on_slope = hurdle["is_slope"] and centre > hurdle["foot"]
    return -NEAR_ENOUGH <= rim - centre <= (_LEAN if is_on_slope else NEAR_ENOUGH)


@kernel
def mark(work: Scratch, along: float, z: float, how: int) -> None:
    row = min(work.walker[0]["marks"], len(work.trail) - 1)
    work.trail[row, 0], work.trail[row, 1], work.trail[row, 2] = along, z, how
    work.walker[0]["marks"] = row + 1


@kernel
def change_height(work: Scratch, z: float, how: int) -> None:
    walker = work.walker[0]
    mark(work, walker["along"], walker["z"], WALKED)
    mark(work, walker["along"], z, how)
    walker["z"], walker["changed"] = z, walker["along"]
