"""What the terrain makes of each cube: its rooms, floor and open faces, and whether there is anything to climb."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np
import scipy

from ...geometry import Flags, Floats, Ints, Vec, Volume
from ...geometry.contact import overlaps
from ...geometry.floors import floors
from ...geometry.tolerances import LEVEL_ALLOWANCE, TOUCHING
from ...progress import steps
from ...rules.places import cube_at, cubes_at
from ...rules.sight import Layout
from ...rules.spots import once_per_table, volumes_at
from ...scene import Board, Cube, Terrain

# A face is open if its largest gap is this share of it.
LEAST_GAP = 0.45
# With less of a floor than this a cube has none.
LEAST_FLOOR = 0.1
# Terrain this near a face is on it. A wall that only ends at a face covers less of it than a hatch must.
_NEAR, _LEAST_HATCH = 0.3, 0.12
# Faces are sampled by specks and floors by pins: so many along a side, and of this radius.
_PROBES, _SPECK, _PINS, _PIN_RADIUS = 40, 0.001, 6, 0.02
# Rooms are made of cells, so many along a side, that touch no terrain. A crack that holds none is no gap.
_CELLS = 10
_HEADROOM, _MOST_LEVELS = 1.0, 12

Step = tuple[int, int, int]


class Room(NamedTuple):
    """A cube, or one of the parts into which gapless walls divide it."""

    cube: Cube
    part: int = 0


class _Cells(NamedTuple):
    is_free: Flags
    parts: Ints  # the room that each cell is in, or is nearest to


_EMPTY = _Cells(np.ones((_CELLS,) * 3, bool), np.zeros((_CELLS,) * 3, np.int64))


@dataclass(frozen=True, eq=False)
class CubeTerrain:
    """What the terrain makes of each cube. Arrays are indexed by column, row and level."""

    board: Board
    can_climb: Flags
    _cells: dict[Cube, _Cells]
    # For the face between a cube and the next along an axis, the parts that it joins. Bare faces are left out.
    _passages: dict[tuple[Cube, int], list[tuple[int, int]]]
    _floor_pins: Floats

    @cached_property
    def floor(self) -> Floats:
        """The share of each cube that has one."""
        shares = np.zeros(self.can_climb.shape)
        np.add.at(shares, tuple(cubes_at(self.board, self._floor_pins).T), 1 / _PINS**2)
        return shares

    @cached_property
    def rooms_with_floors(self) -> frozenset[Room]:
        return frozenset(room for room in self.rooms_at(self._floor_pins) if self.floor[room.cube] > LEAST_FLOOR)

    def holds(self, cube: Cube) -> bool:
        return all(0 <= place < size for place, size in zip(cube, self.can_climb.shape, strict=True))

    def rooms_at(self, spots: Floats) -> dict[Room, Ints]:
        """The rooms in which models at these spots would be, each with the rows of its spots."""
        cubes, side = cubes_at(self.board, spots), self.board.cube_side
        cells = (((spots + np.array([0, 0, _HEADROOM / 2])) / side - cubes) * _CELLS).astype(int).clip(0, _CELLS - 1)
        found: dict[Room, Ints] = {}
        for cube, rows in _rows_of_each(cubes):
            parts = self._cells.get(cube, _EMPTY).parts[*cells[rows].T]
            found |= {Room(cube, part): rows[parts == part] for part in np.unique(parts).tolist()}
        return found

    def room_at(self, spot: Vec) -> Room:
        return next(iter(self.rooms_at(np.array([spot]))))

    def rooms_meant_by(self, point: Vec) -> list[Room]:
        """The room that the point is in. The middle of a cube stands for the whole of it."""
        cube = cube_at(self.board, point)
        if not np.allclose(np.add(cube[:2], 0.5) * self.board.cube_side, point[:2]):
            return [self.room_at(point)]
        parts = self._cells.get(cube, _EMPTY).parts
        level = parts[:, :, int((point[2] + _HEADROOM / 2) / self.board.cube_side * _CELLS) % _CELLS]
        return [Room(cube, part) for part in np.unique(level).tolist()]

    def middle_of(self, room: Room) -> Vec:
        """The middle of the room seen from above, at the foot of its cube."""
        cells = np.argwhere(self._cells.get(room.cube, _EMPTY).parts == room.part)
        x, y, _ = (room.cube + (cells.mean(axis=0) + 0.5) / _CELLS) * self.board.cube_side
        return float(x), float(y), room.cube[2] * self.board.cube_side

    def beyond(self, room: Room, step: Step, can_fly: bool = False) -> list[Room]:
        """The rooms that the step leads to, by any of its shortest face-by-face routes."""
        found: list[Room] = []
        for order in permutations(axis for axis in range(3) if step[axis]):
            rooms = [room]
            for axis in order:
                if axis == 2 and step[2] > 0 and not can_fly:
                    rooms = [each for each in rooms if self.can_climb[each.cube]]
                rooms = [there for here in rooms for there in self._through(here, axis, step[axis])]
            found += rooms
        return sorted(set(found))

    def _through(self, room: Room, axis: int, way: int) -> list[Room]:
        cube = stepped(room.cube, (way * (axis == 0), way * (axis == 1), way * (axis == 2)))
        joined = self._passages.get((min(cube, room.cube), axis), [(0, 0)])
        return [Room(cube, there) for here, there in (pair[::way] for pair in joined) if here == room.part]


def stepped(cube: Cube, step: Step) -> Cube:
    return cube[0] + step[0], cube[1] + step[1], cube[2] + step[2]


def cube_terrain_of(layout: Layout) -> CubeTerrain:
    return once_per_table(layout, _cube_terrain)


def _cube_terrain(layout: Layout) -> CubeTerrain:
    board, terrain = layout.scene.board, layout.scene.terrain
    top = max((piece.top for piece in terrain.where(terrain.bodies)), default=0.0)
    shape = *board.columns_and_rows, min(math.floor((top + LEVEL_ALLOWANCE) / board.cube_side) + 2, _MOST_LEVELS)
    cubes = np.argwhere(np.ones(shape, bool))
    cells = dict(_cluttered(terrain, board.cube_side, cubes))
    passages = {face: joined for axis in range(3) for face, joined in _passages(layout, cubes, axis, cells)}
    can_climb = _can_be_climbed(layout, cubes).reshape(shape)
    return CubeTerrain(board, can_climb, cells, passages, _floor_pins(layout, shape))


def _rows_of_each(cubes: Ints) -> Iterator[tuple[Cube, Ints]]:
    distinct, which, counts = np.unique(cubes, axis=0, return_inverse=True, return_counts=True)
    rows = np.split(np.argsort(which.ravel(), kind="stable"), counts.cumsum())
    return zip(map(tuple, distinct.tolist()), rows, strict=False)


def _floor_pins(layout: Layout, shape: tuple[int, ...]) -> Floats:
    """Where pins that are stuck all over each cube find a floor."""
    board, terrain = layout.scene.board, layout.scene.terrain
    # No two are in line with the grid, or the top of a thin wall could catch a row of them and pass for a floor.
    across, along = np.argwhere(np.ones((_PINS, _PINS), bool)).T
    ranks = np.c_[across * _PINS + along, along * _PINS + _PINS - 1 - across]
    within = (0.5 + ranks / (_PINS + 1)) / _PINS
    pins = (np.argwhere(np.ones(shape[:2], bool))[:, None] + within).reshape(-1, 2) * board.cube_side
    pins = pins[(pins < (board.width, board.depth)).all(axis=1)]
    volumes = volumes_at(Volume(0.0, 0.0, 0.0, _HEADROOM, _PIN_RADIUS, _PIN_RADIUS), np.c_[pins, np.zeros(len(pins))])
    heights = floors(terrain.obstacles, terrain.bodies, volumes)
    rows, columns = np.nonzero(~np.isnan(heights))
    found = np.c_[pins[rows], heights[rows, columns]]
    levels = cubes_at(board, found)[:, 2]
    once_a_level = np.unique(np.c_[rows, levels], axis=0, return_index=True)[1]
    return found[once_a_level[levels[once_a_level] < shape[2]]]


def _boxes(middles: Floats, half_sides: Floats) -> Floats:
    x, y, z = half_sides
    return volumes_at(Volume(0.0, 0.0, 0.0, 2 * z, x, y, cornered=1.0), middles - (0.0, 0.0, z))


def _can_be_climbed(layout: Layout, cubes: Ints) -> Flags:
    """Flags the cubes with terrain in them or against them that stands more than half their height."""
    side, terrain = layout.scene.board.cube_side, layout.scene.terrain
    above_half = _boxes((cubes + np.array([0.5, 0.5, 0.6])) * side, np.array([side / 2 + _NEAR] * 2 + [0.09 * side]))
    climbable = terrain.bodies | terrain.having("ladder")
    return np.asarray(overlaps(terrain.obstacles, climbable, above_half, 0.0).any(axis=1))


def _solid(terrain: Terrain) -> Flags:
    return terrain.bodies | terrain.having("impassable")


def _probed(terrain: Terrain, pieces: Flags, probes: Floats, shape: tuple[int, ...]) -> tuple[Flags, Flags]:
    """Which probes meet any of the pieces, and which meet a hatch."""
    met = overlaps(terrain.obstacles, pieces, probes, 0.0)
    return np.reshape(met.any(axis=1), shape), np.reshape(met[:, terrain.having("hatch")].any(axis=1), shape)


def _cluttered(terrain: Terrain, side: float, cubes: Ints) -> Iterator[tuple[Cube, _Cells]]:
    """The cells of each cube that has terrain further in than its faces."""
    insides = _boxes((cubes + 0.5) * side, np.full(3, side / 2 - _NEAR + TOUCHING))
    is_cluttered = overlaps(terrain.obstacles, _solid(terrain), insides, 0.0).any(axis=1)
    touching = overlaps(terrain.obstacles, _solid(terrain), insides, -_NEAR)
    spread = (np.argwhere(_EMPTY.is_free) + 0.5) / _CELLS
    for row in steps(np.flatnonzero(is_cluttered), "Finding the walls in each cube"):
        cells = _boxes((cubes[row] + spread) * side, np.full(3, side / _CELLS / 2 + _SPECK))
        is_blocked, is_hatch = _probed(terrain, touching[row], cells, _EMPTY.is_free.shape)
        is_free = ~is_blocked | is_hatch
        nearest = scipy.ndimage.distance_transform_edt(~is_free, return_distances=False, return_indices=True)
        parts = scipy.ndimage.label(is_free)[0][*nearest] - 1 if is_free.any() else _EMPTY.parts
        yield tuple(cubes[row].tolist()), _Cells(is_free, parts)


def _passages(
    layout: Layout, cubes: Ints, axis: int, cells: dict[Cube, _Cells]
) -> Iterator[tuple[tuple[Cube, int], list[tuple[int, int]]]]:
    """Each face across the axis that has terrain on it or beside it, with the parts of its two cubes that it joins."""
    side, terrain = layout.scene.board.cube_side, layout.scene.terrain
    normal = np.eye(3, dtype=int)[axis]
    middles = (cubes + 0.5 + normal / 2) * side
    faces = _boxes(middles, np.where(normal, _NEAR, side / 2 - 2 * TOUCHING))
    touching = overlaps(terrain.obstacles, _solid(terrain), faces, 0.0)
    spread = np.insert((np.argwhere(np.ones((_PROBES, _PROBES), bool)) + 0.5) / _PROBES - 0.5, axis, 0.0, axis=1)
    for row, (cube, following) in enumerate(zip(map(tuple, cubes.tolist()), (cubes + normal).tolist(), strict=True)):
        sides = cells.get(cube, _EMPTY), cells.get(tuple(following), _EMPTY)
        if touching[row].any() or any(each is not _EMPTY for each in sides):
            probes = _boxes(middles[row] + spread * side, np.where(normal, _NEAR, _SPECK))
            found = _probed(terrain, touching[row], probes, (_PROBES, _PROBES))
            yield (cube, axis), [*_joined(_at_face(sides[0], axis, -1), _at_face(sides[1], axis, 0), *found)]


def _at_face(cells: _Cells, axis: int, layer: int) -> _Cells:
    """The cell that is behind each probe of a face."""
    behind = np.arange(_PROBES) * _CELLS // _PROBES
    return _Cells(*(np.moveaxis(each, axis, 0)[layer][behind][:, behind] for each in cells))


def _joined(before: _Cells, after: _Cells, is_blocked: Flags, is_hatch: Flags) -> Iterator[tuple[int, int]]:
    """The pairs of rooms whose share of the face is open. Between undivided cubes that is the whole face."""
    for one, other in np.argwhere(np.ones((before.parts.max() + 1, after.parts.max() + 1))).tolist():
        shared = (before.parts == one) & (after.parts == other)
        gaps = scipy.ndimage.label(shared & ~is_blocked)[0]
        # A cell at a wall may be counted with the room on its other side, so only free cells show a way through.
        ways = gaps[(gaps > 0) & before.is_free & after.is_free]
        largest = np.bincount(gaps.ravel())[ways].max(initial=0)
        if (largest and largest >= LEAST_GAP * shared.sum()) or (shared & is_hatch).mean() >= _LEAST_HATCH:
            yield one, other
