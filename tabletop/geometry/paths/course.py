"""Everything that is in one base's way, packed for the kernels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from ..arrays import Floats, Records, record_type
from .slabs import Slab

# Ground can be stood on and perhaps climbed. A barrier cannot be entered. A chasm must be leapt.
GROUND, BARRIER, CHASM = 0, 1, 2


class Passage(NamedTuple):
    """How a piece may be crossed."""

    kind: int = GROUND
    limit: float = 0.0  # the tallest climb, or for a chasm the widest leap
    rate: float = 1.0  # the cost of each inch of that
    is_ladder: bool = False  # it lends its rate to whatever it leans on
    is_slope: bool = False  # a base may stand on it with its rim in the ground
    is_hatch: bool = False  # the floor that it lies in can be passed, up or down


class Hurdle(NamedTuple):
    """A slab of a piece or a model, grown by the moving base, and how it may be crossed."""

    slab: Slab
    passage: Passage
    foot: float  # the bottom and top of the whole piece
    summit: float
    id: str


class Mobility(NamedTuple):
    """What a model can do on the move. Lengths are in inches, and a rate is the cost of each inch."""

    height: float
    bridges: float  # the widest gap that the base bridges
    jump: float = 0.0  # the widest gap that it may jump
    jump_rate: float = 1.0
    longest_fall: float = math.inf  # from this high it must climb down
    flies: bool = False


# A hurdle's outline is edges `first` up to `last`, within the box from `low` to `high`.
HURDLE = record_type(
    **dict.fromkeys(("bottom", "top", "foot", "summit", "limit", "rate"), "f8"),
    **dict.fromkeys(("first", "last", "kind"), "i8"),
    **dict.fromkeys(("is_ladder", "is_slope", "is_hatch"), "?"),
    low="2f8",
    high="2f8",
)


class Course(NamedTuple):
    edges: Floats  # (n, 4): the x and y of both ends
    hurdles: Records
    mobility: Mobility


def course_of(hurdles: Sequence[Hurdle], mobility: Mobility) -> Course:
    outlines, rows = np.array([each.slab.outline for each in hurdles], object), np.zeros(len(hurdles), HURDLE)
    parts, owners = shapely.get_parts(outlines, return_index=True)
    rings, parts_of = shapely.get_rings(parts, return_index=True)
    points, rings_of = shapely.get_coordinates(rings, return_index=True)
    is_edge = rings_of[:-1] == rings_of[1:]
    starts = np.searchsorted(owners[parts_of[rings_of[:-1][is_edge]]], np.arange(len(hurdles) + 1))
    bounds = np.nan_to_num(shapely.bounds(outlines)).reshape(-1, 4)
    rows["first"], rows["last"], rows["low"], rows["high"] = starts[:-1], starts[1:], bounds[:, :2], bounds[:, 2:]
    rows["bottom"], rows["top"] = [each.slab.bottom for each in hurdles], [each.slab.top for each in hurdles]
    rows["foot"], rows["summit"] = [each.foot for each in hurdles], [each.summit for each in hurdles]
    for column, name in enumerate(Passage._fields):
        rows[name] = [each.passage[column] for each in hurdles]
    # One type for every mobility, so that the kernels are compiled once.
    uniform = Mobility(*(float(figure) for figure in mobility[:-1]), mobility.flies)  # type: ignore[arg-type, call-arg]
    return Course(np.ascontiguousarray(np.c_[points[:-1], points[1:]][is_edge]), rows, uniform)
