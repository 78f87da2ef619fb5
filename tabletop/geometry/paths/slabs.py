"""Cuts a solid into level slabs: outlines, each of which stands between two heights."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from ...progress import steps
from ..arrays import Floats, Ints
from ..flat_regions import rings_of
from ..obstacles import Placed
from ..solid import Solid
from ..tolerances import BUMP, EPSILON, FLAT, FLOOR_AREA, SAME_HEIGHT, SMOOTH, THINNEST
from .shadows import ShadowCaster

_MOST_FLOORS = 32


class Slabs(NamedTuple):
    """Slabs, with the edges of one after those of another. Edges run round each ring, with the slab on their left."""

    edges: Floats  # (n, 3, 2): the start, the end, and the end of the next edge
    counts: Ints  # of each slab's edges
    heights: Floats  # (m, 2): each slab's bottom and top


def slabs_from(outlines: Sequence[list[Floats]], heights: Sequence[tuple[float, float]]) -> Slabs:
    """A slab for each outline that is not empty. An outline is a list of rings, each ending at its first point."""
    edges = [np.stack([ring[:-1], ring[1:], np.vstack([ring[2:], ring[1:2]])], 1) for each in outlines for ring in each]
    counts = np.array([sum(len(ring) - 1 for ring in each) for each in outlines], np.int64)
    kept = counts > 0
    return Slabs(np.concatenate([np.empty((0, 3, 2)), *edges]), counts[kept], np.reshape(heights, (-1, 2))[kept])


def upright_slab(shape: shapely.Geometry, bottom: float, top: float) -> Slabs:
    return slabs_from([[np.vstack([ring, ring[:1]]) for ring in rings_of(shape)]], [(bottom, top)])


def post_at(x: float, y: float, bottom: float, top: float) -> Slabs:
    """A slab whose outline is one point."""
    return Slabs(np.array([[(x, y)] * 3]), np.ones(1, np.int64), np.array([(bottom, top)]))


@lru_cache(maxsize=8192)
def placed_slabs(placed: Placed) -> Slabs:
    """The solid's slabs on the table."""
    edges, counts, heights = slabs_of(placed.solid)
    points = edges.reshape(-1, 2) @ placed.matrix[:2, :2].T + placed.at[:2]
    return Slabs(points.reshape(edges.shape), counts, placed.at[2] + heights * placed.stretch)


@lru_cache(maxsize=512)
def slabs_of(solid: Solid) -> Slabs:
    """The solid as level slabs: exact for upright walls and level floors. Slopes become steps of at most BUMP."""
    caster = ShadowCaster(solid)
    floors = _floor_heights(caster)
    bands = [*pairwise(_cuts(caster, floors))]
    # An open part has no inside to stand on, so its floors are sheets.
    sheets = [(height, height) for height in floors] if caster.has_open_parts else []
    outlines = [caster.shadow(*_just_within(*band), SMOOTH) for band in steps(bands, "Finding the floors and walls")]
    outlines += [caster.sheet(height - THINNEST, height + THINNEST, SMOOTH) for height, _ in sheets]
    return slabs_from(outlines, bands + sheets)


def _just_within(bottom: float, top: float) -> tuple[float, float]:
    """The heights between which a slab is looked at, so that a floor at either end belongs to one slab only."""
    inward = min(THINNEST, (top - bottom) / 3)
    return bottom + inward, top - inward


def _floor_heights(caster: ShadowCaster) -> list[float]:
    """The heights of the solid's floors and ceilings, the largest first."""
    rising = np.abs(caster.areas[:, 2])
    is_level = rising**2 > FLAT**2 * np.einsum("ij,ij->i", caster.areas, caster.areas)
    heights, rows = np.unique(((caster.lows + caster.highs)[is_level] / 2).round(4), return_inverse=True)
    totals, found = np.bincount(rows, rising[is_level]), list[float]()
    while len(heights) and len(found) < _MOST_FLOORS:
        height = heights[totals.argmax()]
        near = np.abs(heights - height) < THINNEST
        if totals[near].sum() < FLOOR_AREA:
            break
        found.append(float(height))
        heights, totals = heights[~near], totals[~near]
    return found


def _cuts(caster: ShadowCaster, floors: list[float]) -> list[float]:
    """The heights at which one slab ends and the next begins, lowest first."""
    low, high = float(caster.lows.min()), float(caster.highs.max())
    levels = sorted({low, high, *(height for height in floors if low + THINNEST < height < high - THINNEST)})
    # The outline changes with height along a sloping face, and wherever any face starts or stops.
    slopes = np.abs(caster.areas[:, 2]) > EPSILON
    lows = np.concatenate([caster.lows[slopes], caster.lows, caster.highs])
    highs = np.concatenate([caster.highs[slopes], caster.lows, caster.highs])
    cuts = [low]
    for bottom, top in pairwise(levels):
        changes = top - bottom > BUMP and ((lows < top - SAME_HEIGHT) & (highs > bottom + SAME_HEIGHT)).any()
        cuts += np.linspace(bottom, top, 1 + (math.ceil((top - bottom) / BUMP) if changes else 1))[1:].tolist()
    return cuts
