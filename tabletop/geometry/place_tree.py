"""A tree over many places, so that a whole branch of them can be asked about at once."""

import math
from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats, Ints
from .box_tree import build_tree
from .compiler import EntryPoint, kernel
from .vectors import FAR, Interval

# Height opens more views than distance does, so floors are parted before anything else.
_WEIGHTS = np.array([1.0, 1.0, 8.0])


class PlaceTree(NamedTuple):
    """Arrays with a row for each node. The first is the root, and a leaf is one place."""

    members: Ints  # one of its places
    seconds: Ints  # its second child; the first is the next node
    is_leaf: Flags
    boxes: Floats  # a volume round its places, turned to lie along a wall that they are against
    lows: Floats  # the corners of a box round them that is square to the table
    highs: Floats

    def children(self, nodes: Ints) -> Ints:
        """The two children of each of these branches, shape (n, 2)."""
        return np.column_stack([nodes + 1, self.seconds[nodes]])

    def leaves_near(self, nodes: Ints, points: Floats) -> Ints:
        """For each node, a leaf beneath it that is near the point, and if possible no lower."""
        leaves = nodes.copy()
        _descend(self, np.ascontiguousarray(points), leaves)
        return leaves


def place_tree(places: Floats, headings: Floats) -> PlaceTree:
    """The tree of these places. `headings` are those of the walls that they touch, in radians, or else NaN."""
    nodes, order = build_tree((places * _WEIGHTS)[:, None], np.zeros(len(places), bool), leaf_size=1)
    is_leaf = nodes["last"] > 0
    before = np.r_[0, np.cumsum(is_leaf)]
    firsts, lasts, boxes = before[:-1], before[nodes["after"]], np.empty((len(nodes), 9))
    _fit_boxes(places[order], headings[order], firsts, lasts, boxes)
    seconds = np.r_[nodes["after"][1:], 0]
    return PlaceTree(
        order[(firsts + lasts) // 2], seconds, is_leaf, boxes, nodes["low"] / _WEIGHTS, nodes["high"] / _WEIGHTS
    )


@EntryPoint
def _fit_boxes(places: Floats, headings: Floats, firsts: Ints, lasts: Ints, boxes: Floats) -> None:
    """Fit each range of places with the least of a few boxes, each along a wall that one of them touches."""
    for node in range(len(boxes)):
        members, walls = places[firsts[node] : lasts[node]], headings[firsts[node] : lasts[node]]
        best, least, place = 0.0, FAR, 0
        while place < len(walls) and len(walls) > 1:
            if math.isnan(walls[place]):
                place += 1
                continue
            cos, sin = math.cos(walls[place]), math.sin(walls[place])
            along, across = _span(members, cos, sin, 0.0), _span(members, -sin, cos, 0.0)
            area = (along[1] - along[0]) * (across[1] - across[0])
            best, least = (walls[place], area) if area < least else (best, least)
            place += 1 + len(walls) // 6
        cos, sin, box = math.cos(best), math.sin(best), boxes[node]
        along, across = _span(members, cos, sin, 0.0), _span(members, -sin, cos, 0.0)
        ahead, aside = 0.5 * (along[0] + along[1]), 0.5 * (across[0] + across[1])
        box[0], box[1] = cos * ahead - sin * aside, sin * ahead + cos * aside
        box[2], box[3] = _span(members, 0.0, 0.0, 1.0)
        box[4], box[5], box[6], box[7], box[8] = along[1] - ahead, across[1] - aside, cos, sin, 1.0


@kernel
def _span(places: Floats, x: float, y: float, z: float) -> Interval:
    low, high = FAR, -FAR
    for row in range(len(places)):
        value = x * places[row, 0] + y * places[row, 1] + z * places[row, 2]
        low, high = min(low, value), max(high, value)
    return low, high


@EntryPoint
def _descend(tree: PlaceTree, points: Floats, nodes: Ints) -> None:
    for row in range(len(nodes)):
        while not tree.is_leaf[nodes[row]]:
            first, second = nodes[row] + 1, tree.seconds[nodes[row]]
            is_first_nearer = _distance(tree, first, points[row]) <= _distance(tree, second, points[row])
            nodes[row] = first if is_first_nearer else second


@kernel
def _distance(tree: PlaceTree, node: int, point: Floats) -> float:
    x = max(tree.lows[node, 0] - point[0], point[0] - tree.highs[node, 0], 0.0)
    y = max(tree.lows[node, 1] - point[1], point[1] - tree.highs[node, 1], 0.0)
    return math.sqrt(x * x + y * y) + max(point[2] - tree.highs[node, 2], 0.0)
