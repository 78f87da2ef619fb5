"""Everything that is in one base's way, packed for the kernels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Records, record_type
from ..box_tree import build_tree
from ..tolerances import EPSILON
from ..volume import Volume, outer_radius
from .slabs import Slabs

# Ground can be stood on and perhaps climbed. A barrier cannot be entered. A chasm must be leapt.
GROUND, BARRIER, CHASM = 0, 1, 2
_EDGES_IN_A_RUN = 8


class Passage(NamedTuple):
    """How a piece may be crossed."""

    kind: int = GROUND
    limit: float = 0.0  # the tallest climb, or for a chasm the widest leap
    rate: float = 1.0  # the cost of each inch of that
    is_ladder: bool = False  # it lends its rate to whatever it leans on
    is_slope: bool = False  # a base may stand on it with its rim in the ground
    is_hatch: bool = False  # the floor that it lies in can be passed, up or down


class Hurdle(NamedTuple):
    """A piece or a model as slabs, and how it may be crossed."""

    slabs: Slabs
    passage: Passage
    foot: float  # the bottom and top of the whole piece
    summit: float
    id: str
    spread: float = 1.0  # it is met by the moving base made this many times as wide; at 0, by its centre


class Mobility(NamedTuple):
    """What a model can do on the move. Lengths are in inches, and a rate is the cost of each inch."""

    height: float
    bridges: float  # the widest gap that the base bridges
    jump: float = 0.0  # the widest gap that it may jump
    jump_rate: float = 1.0
    longest_fall: float = math.inf  # from this high it must climb down
    flies: bool = False


# A slab's outline is in runs `first` up to `last`. The centre of the base meets it only from `low` to `high`.
# room: a base that starts in the slab may leave it, if that takes no more than so many inches.
SLAB = record_type(
    **dict.fromkeys(("bottom", "top", "foot", "summit", "limit", "rate", "spread", "room"), "f8"),
    **dict.fromkeys(("first", "last", "kind", "hurdle"), "i8"),
    **dict.fromkeys(("is_ladder", "is_slope", "is_hatch"), "?"),
    low="2f8",
    high="2f8",
)
# Edges `first` up to `last`, which lie within a circle.
RUN = record_type(first="i8", last="i8", x="f8", y="f8", radius="f8")


class Course(NamedTuple):
    edges: Floats  # as in `Slabs`
    runs: Records
    slabs: Records
    nodes: Records  # a tree over the slabs
    order: Ints  # of the slabs in the tree
    base: Volume  # at the origin
    mobility: Mobility


def course_of(hurdles: Sequence[Hurdle], base: Volume, mobility: Mobility) -> Course:
    none = Slabs(np.empty((0, 3, 2)), np.empty(0, np.int64), np.empty((0, 2)))
    edges, counts, heights = map(np.concatenate, zip(none, *(each.slabs for each in hurdles), strict=True))
    slabs, run_counts = _slab_rows(hurdles, heights), -(-counts // _EDGES_IN_A_RUN)
    slabs["last"] = run_counts.cumsum()
    slabs["first"] = slabs["last"] - run_counts
    (runs, lows, highs), reach = _runs(edges, counts, run_counts), slabs["spread"][:, None] * outer_radius(base)
    slabs["low"] = np.minimum.reduceat(lows, slabs["first"]) - reach
    slabs["high"] = np.maximum.reduceat(highs, slabs["first"]) + reach
    # One type for every base and mobility, so that the kernels are compiled once.
    uniform = Mobility(*(float(figure) for figure in mobility[:-1]), mobility.flies)  # type: ignore[arg-type, call-arg]
    return Course(edges, runs, slabs, *_tree_over(slabs), Volume(*map(float, base)), uniform)


def _slab_rows(hurdles: Sequence[Hurdle], heights: Floats) -> Records:
    slabs, names = np.zeros(len(heights), SLAB), (*Passage._fields, "foot", "summit", "spread")
    slabs["bottom"], slabs["top"] = heights.T
    slabs["hurdle"] = np.repeat(np.arange(len(hurdles)), [len(each.slabs.counts) for each in hurdles])
    figures = np.array([(*each.passage, each.foot, each.summit, each.spread) for each in hurdles], float)
    for name, column in zip(names, figures.reshape(-1, len(names))[slabs["hurdle"]].T, strict=True):
        slabs[name] = column
    return slabs


def _runs(edges: Floats, counts: Ints, run_counts: Ints) -> tuple[Records, Floats, Floats]:
    """The runs, and the lowest and highest corner of each."""
    owners, places = places_within(run_counts)
    runs, lasts = np.zeros(len(owners), RUN), counts.cumsum()[owners]
    runs["first"] = lasts - counts[owners] + places * _EDGES_IN_A_RUN
    runs["last"] = np.minimum(runs["first"] + _EDGES_IN_A_RUN, lasts)
    lows = np.minimum.reduceat(np.minimum(edges[:, 0], edges[:, 1]), runs["first"])
    highs = np.maximum.reduceat(np.maximum(edges[:, 0], edges[:, 1]), runs["first"])
    (runs["x"], runs["y"]), runs["radius"] = (lows + highs).T / 2, np.hypot(*(highs - lows).T) / 2 + EPSILON
    return runs, lows, highs


def _tree_over(slabs: Records) -> tuple[Records, Ints]:
    corners = np.zeros((max(len(slabs), 1), 2, 3))
    corners[: len(slabs), 0, :2], corners[: len(slabs), 1, :2] = slabs["low"], slabs["high"]
    corners[: len(slabs), 0, 2], corners[: len(slabs), 1, 2] = slabs["bottom"], slabs["top"]
    nodes, order = build_tree(corners, np.zeros(len(corners), bool))
    return nodes if len(slabs) else nodes[:0], order


def places_within(counts: Ints) -> tuple[Ints, Ints]:
    """For groups of these sizes laid end to end: each member's group, and its place in that group."""
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (counts.cumsum() - counts)[groups]
