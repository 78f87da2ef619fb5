"""Where on the table a model could stand."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely

from ..geometry import AT_LIMIT, BUMP, TOUCHING, Flags, Floats
from ..geometry.bases import BOTTOM, TOP, X, Y, soles
from ..geometry.contact import overlaps
from ..geometry.floors import floors
from ..geometry.growing import grown_base, origin_base
from ..geometry.volume import Volume, support
from ..progress import steps
from ..scene import Board, Model, Terrain
from .ground import trodden
from .sight.layout import Fact, Layout

# Height opens more views than distance does, so it counts for more in spreading places out.
_WEIGHTS = np.array([1.0, 1.0, 2.0])
SLOPES = ("hill", "ladder")
_POINTS_AT_ONCE = 2000


class Lattice(NamedTuple):
    spots: Floats  # each [x, y, z] where the base can rest
    gaps: Floats  # each [x, y] over which it cannot


@dataclass(frozen=True, eq=False)
class _TerrainKey:
    """A cache key that is equal only for the very same terrain: a mesh that was read again may have changed."""

    terrain: Terrain

    def __hash__(self) -> int:
        return id(self.terrain)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _TerrainKey) and other.terrain is self.terrain


@lru_cache(maxsize=64)
def _cache_slot(terrain: _TerrainKey, board: Board, rules: str, key: Hashable) -> list[Any]:
    return []


def once_per_table(layout: Layout, work_out: Callable[..., Fact], *details: Hashable) -> Fact:
    """`work_out(layout, *details)`, kept for as long as the terrain, the board and the ruleset stay the same."""
    scene = layout.scene
    slot = _cache_slot(_TerrainKey(scene.terrain), scene.board, scene.rules, (work_out, details))
    if not slot:
        slot.append(work_out(layout, *details))
    return slot[0]


def size_of(model: Model) -> Volume:
    """The model's volume, moved to the origin."""
    return origin_base(model.volume)._replace(top=model.height)


def volumes_at(size: Volume, spots: Floats) -> Floats:
    volumes = np.tile(np.array(size, float), (len(spots), 1))
    volumes[:, (X, Y, BOTTOM)], volumes[:, TOP] = spots, spots[:, 2] + size.top - size.bottom
    return volumes


def room_on(board: Board, size: Volume) -> tuple[float, float, float, float]:
    """The left, near, right and far limits, in inches, of the centre of a base that is wholly on the board."""
    across, along = support(size, (1.0, 0.0, 0.0)) - TOUCHING / 2, support(size, (0.0, 1.0, 0.0)) - TOUCHING / 2
    return across, along, board.width - across, board.depth - along


def are_on_board(board: Board, size: Volume, spots: Floats) -> Flags:
    left, near, right, far = room_on(board, size)
    return np.asarray(((spots[:, :2] >= (left, near)) & (spots[:, :2] <= (right, far))).all(axis=1))


def floors_under(layout: Layout, size: Volume, points: Floats) -> Floats:
    """Each [x, y, z] over these points where the centre of the base has a floor. A flat game has only the table."""
    spots, terrain = np.c_[points[:, :2], np.zeros(len(points))], layout.scene.terrain
    if layout.is_flat:
        return spots
    heights = floors(terrain.obstacles, terrain.bodies, volumes_at(size, spots))
    rows, columns = np.nonzero(~np.isnan(heights))
    return np.c_[points[rows, :2], heights[rows, columns]]


def pieces_in_the_way(layout: Layout, size: Volume, spots: Floats) -> Flags:
    """For each spot, the pieces that keep a base from resting there."""
    terrain, volumes = layout.scene.terrain, volumes_at(size, spots)
    if layout.is_flat:
        return overlaps(layout.obstacles, terrain.bodies | terrain.areas_having("impassable", "rift"), volumes)
    barred = overlaps(terrain.obstacles, terrain.areas_having("impassable"), soles(volumes, 2 * TOUCHING))
    return bodies_overlapped(layout, volumes) | barred | (trodden(terrain, volumes, "rift") & ~terrain.bodies)


def bodies_overlapped(layout: Layout, volumes: Floats) -> Flags:
    """For each volume, the solid pieces that it overlaps. A rim may dig into the slope that it is on."""
    terrain = layout.scene.terrain
    if layout.is_flat:
        return overlaps(layout.obstacles, terrain.bodies, volumes)
    is_on_it = terrain.having(*SLOPES) & (volumes[:, BOTTOM, None] > terrain.obstacles.pieces["low"][:, 2] + TOUCHING)
    return overlaps(terrain.obstacles, terrain.bodies, volumes) & ~is_on_it


def can_rest(layout: Layout, size: Volume, spots: Floats) -> Flags:
    """For each spot, whether the base is on the board and clear of terrain. Models and floors are not checked."""
    return are_on_board(layout.scene.board, size, spots) & ~pieces_in_the_way(layout, size, spots).any(axis=1)


def have_floors(layout: Layout, size: Volume, spots: Floats) -> Flags:
    if layout.is_flat:
        return np.ones(len(spots), bool)
    terrain = layout.scene.terrain
    heights = floors(terrain.obstacles, terrain.bodies, volumes_at(size, spots))
    return np.asarray((np.abs(heights - spots[:, 2:]) <= BUMP).any(axis=1))


def gaps_to(other: Volume, size: Volume, spots: Floats) -> Floats:
    """The inches, seen from above, from a base at each spot to the other base. Negative where they overlap."""
    if all(not each.cornered and each.half_width == each.half_depth for each in (other, size)):
        return np.hypot(spots[:, 0] - other.x, spots[:, 1] - other.y) - other.half_width - size.half_width
    around = grown_base(other, size)
    gaps = shapely.distance(around.boundary, shapely.points(spots[:, :2]))
    return np.where(shapely.contains_xy(around, spots[:, 0], spots[:, 1]), -gaps, gaps)


def would_overlap(layout: Layout, other: Model, size: Volume, spots: Floats) -> Flags:
    is_level = (spots[:, 2] < other.volume.top - TOUCHING) & (spots[:, 2] + size.top > other.at[2] + TOUCHING)
    return (is_level | layout.is_flat) & (gaps_to(other.volume, size, spots) < -TOUCHING - AT_LIMIT)


def are_vacant(layout: Layout, model: Model, spots: Floats) -> Flags:
    """For each spot, whether the model's base would overlap no other there."""
    vacant, size = np.ones(len(spots), bool), size_of(model)
    if not len(spots):
        return vacant
    (left, near), (right, far) = spots[:, :2].min(axis=0).tolist(), spots[:, :2].max(axis=0).tolist()
    for other in layout.scene.models:
        (x, y, _), apart = other.at, max(model.base) + max(other.base)
        if other.id != model.id and left - apart < x < right + apart and near - apart < y < far + apart:
            vacant &= ~would_overlap(layout, other, size, spots)
    return vacant


def resting_spots(layout: Layout, size: Volume, step: float) -> Floats:
    """Every [x, y, z] where the base can rest, models aside, on a grid `step` inches apart. Do not change it."""
    return once_per_table(layout, _resting_spots, size, step)


def _resting_spots(layout: Layout, size: Volume, step: float) -> Floats:
    return lattice_near(layout, size, step, np.zeros(2), np.inf).spots


def lattice_near(layout: Layout, size: Volume, step: float, middle: Floats, radius: float) -> Lattice:
    """The part of the grid of `resting_spots` that is within the radius of a point, seen from above."""
    board = layout.scene.board
    xs, ys = (((np.arange(np.ceil(length / step)) + 0.5) * step).round(9) for length in (board.width, board.depth))
    rows, columns = np.nonzero(np.hypot(xs - middle[0], ys[:, None] - middle[1]) <= radius)
    points, found = np.column_stack([xs[columns], ys[rows]]), [np.empty((0, 3))]
    for first in steps(range(0, len(points), _POINTS_AT_ONCE), "Finding where a model can stand"):
        spots = floors_under(layout, size, points[first : first + _POINTS_AT_ONCE])
        found.append(spots[can_rest(layout, size, spots)])
    spots, has_spot = np.concatenate(found), np.zeros((len(ys), len(xs)), bool)
    has_spot[(spots[:, 1] / step).astype(int), (spots[:, 0] / step).astype(int)] = True
    return Lattice(spots, points[~has_spot[rows, columns]])


def spread_out(places: Floats, most: int, first: Floats | None = None) -> Floats:
    """Up to `most` of the places, each the furthest from those before it, so that the first few are well spread."""
    if first is None and not len(places):
        return places
    chosen = [places[len(places) // 2] if first is None else first]
    gaps = np.full(len(places), np.inf)
    while len(chosen) < most and len(places):
        gaps = np.minimum(gaps, np.linalg.norm((places - chosen[-1]) * _WEIGHTS, axis=1))
        if not gaps.any():
            break
        chosen.append(places[gaps.argmax()])
    return np.array(chosen)
