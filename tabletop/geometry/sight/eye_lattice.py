"""The eyes that a viewer may look from: a lattice so fine that no patch 0.1" across slips through it.

It faces the target and includes the viewer's top, bottom and rim. Its columns run across the viewer, its rows up it,
and its layers from its back to its front. A *block* is a range of each.
"""

import math
from typing import NamedTuple

from ..compiler import kernel
from ..tolerances import EPSILON, NOT_ZERO, PATCH
from ..vectors import FAR, Interval, Vec, dot, norm2d, step
from ..volume import Volume, between_heights, centre_of, chord, is_point, outer_radius, support

_SPACING = PATCH / 2
# A step towards the target moves each ray sideways only by its slant, so layers are as far apart as makes that this.
_LAYER_SHIFT = 0.35 * PATCH

Index = tuple[int, int, int]  # column, row, layer


class Block(NamedTuple):
    first: Index
    last: Index


class EyeLattice(NamedTuple):
    viewer: Volume
    ahead: Vec  # level, towards the target
    side: Vec
    half_width: float
    last: Index


@kernel
def lattice_on(viewer: Volume, target: Volume) -> EyeLattice:
    apart = norm2d(target.x - viewer.x, target.y - viewer.y)
    ahead = ((target.x - viewer.x) / apart, (target.y - viewer.y) / apart, 0.0) if apart else (1.0, 0.0, 0.0)
    side, centre = (-ahead[1], ahead[0], 0.0), centre_of(viewer)
    half_width = max(support(viewer, side) - dot(centre, side) - EPSILON, 0.0)
    half_depth = support(viewer, ahead) - dot(centre, ahead)
    rise = max(target.top - viewer.bottom, viewer.top - target.bottom)
    aside = norm2d(half_width + outer_radius(target), rise)
    slant = aside / max(norm2d(aside, max(apart - half_depth, 0.0)), NOT_ZERO)
    layers = _gaps(2.0 * half_depth, max(_SPACING, _LAYER_SHIFT / max(slant, NOT_ZERO)))
    last = _gaps(2.0 * half_width, _SPACING), _gaps(viewer.top - viewer.bottom, _SPACING), layers
    return EyeLattice(viewer, ahead, side, half_width, last)


@kernel
def _gaps(length: float, widest: float) -> int:
    """How many gaps part a length. It is an even number, so that the middle is in the lattice."""
    return 2 * math.ceil(0.5 * length / widest - EPSILON)


@kernel
def _share(index: int, last: int) -> float:
    return index / last if last else 0.5


@kernel
def _across(lattice: EyeLattice, column: int) -> float:
    return (2.0 * _share(column, lattice.last[0]) - 1.0) * lattice.half_width


@kernel
def _height(lattice: EyeLattice, row: int) -> float:
    return lattice.viewer.bottom + _share(row, lattice.last[1]) * (lattice.viewer.top - lattice.viewer.bottom)


@kernel
def _depths(lattice: EyeLattice, column: int, first_layer: int, last_layer: int) -> Interval:
    """How far ahead of the viewer's axis two layers are, in one column."""
    if is_point(lattice.viewer):
        return 0.0, 0.0
    start = step(centre_of(lattice.viewer), lattice.side, _across(lattice, column))
    back, front = chord(between_heights(lattice.viewer, -FAR, FAR), start, lattice.ahead)
    depth = front - back
    return back + depth * _share(first_layer, lattice.last[2]), back + depth * _share(last_layer, lattice.last[2])


@kernel
def _point(lattice: EyeLattice, across: float, depth: float, z: float) -> Vec:
    return step(step((lattice.viewer.x, lattice.viewer.y, z), lattice.side, across), lattice.ahead, depth)


@kernel
def eye_in(lattice: EyeLattice, block: Block) -> Vec:
    """The eye to try for a block: in its top row and towards the viewer's rim, where the best one usually is."""
    column, layer = _outermost(lattice, block, 0), _outermost(lattice, block, 2)
    depth = _depths(lattice, column, layer, layer)[0]
    return _point(lattice, _across(lattice, column), depth, _height(lattice, block.last[1]))


@kernel
def _outermost(lattice: EyeLattice, block: Block, axis: int) -> int:
    first, last = block.first[axis], block.last[axis]
    if (first == 0) == (last == lattice.last[axis]):
        return (first + last) // 2
    return first if first == 0 else last


@kernel
def box_around(lattice: EyeLattice, block: Block) -> Volume:
    """The least box, facing the target, that holds the block's eyes. It may have no size in any direction."""
    back, front = FAR, -FAR
    for column in range(block.first[0], block.last[0] + 1):
        depths = _depths(lattice, column, block.first[2], block.last[2])
        back, front = min(back, depths[0]), max(front, depths[1])
    right, left = _across(lattice, block.first[0]), _across(lattice, block.last[0])
    x, y, _ = _point(lattice, 0.5 * (left + right), 0.5 * (back + front), 0.0)
    bottom, top = _height(lattice, block.first[1]), _height(lattice, block.last[1])
    half_length = max(0.5 * (front - back), EPSILON)
    return Volume(x, y, bottom, top, half_length, 0.5 * (left - right), lattice.ahead[0], lattice.ahead[1], 1.0)


@kernel
def halves_of(block: Block) -> tuple[Block, Block]:
    """The block, cut across its longest range."""
    (column, row, layer), (last_column, last_row, last_layer) = block
    columns, rows, layers = last_column - column, last_row - row, last_layer - layer
    if rows >= max(columns, layers):
        end, start = (last_column, row + rows // 2, last_layer), (column, row + rows // 2 + 1, layer)
    elif columns >= layers:
        end, start = (column + columns // 2, last_row, last_layer), (column + columns // 2 + 1, row, layer)
    else:
        end, start = (last_column, last_row, layer + layers // 2), (column, row, layer + layers // 2 + 1)
    return Block(block.first, end), Block(start, block.last)
