"""What the terrain makes of each cube: its floor, its open faces, and whether there is anything to climb."""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ...geometry import Flags, Floats, Ints, Volume
from ...geometry.contact import overlaps
from ...geometry.floors import floors
from ...geometry.tolerances import LEVEL_ALLOWANCE, TOUCHING
from ...rules.places import cubes_at
from ...rules.sight import Layout
from ...rules.spots import once_per_table, volumes_at

# A face is open if its largest gap is this share of it.
LEAST_GAP = 0.45
# Terrain this near a face is on it. A wall that only ends at a face covers less of it than a hatch must.
_NEAR, _LEAST_HATCH = 0.3, 0.12
# Faces are sampled by specks and floors by pins: so many along a side, and of this radius.
_PROBES, _SPECK, _PINS, _PIN_RADIUS = 40, 0.001, 6, 0.02
_HEADROOM, _MOST_LEVELS = 1.0, 12


class CubeTerrain(NamedTuple):
    """What the terrain makes of each cube, in arrays indexed by column, row and level."""

    floor: Floats  # the share of the cube that has one
    can_climb: Flags
    is_open: Flags  # by axis first: the face between a cube and the next along that axis


def cube_terrain_of(layout: Layout) -> CubeTerrain:
    return once_per_table(layout, _cube_terrain)


def _cube_terrain(layout: Layout) -> CubeTerrain:
    board, terrain = layout.scene.board, layout.scene.terrain
    top = max((piece.top for piece in terrain.where(terrain.bodies)), default=0.0)
    shape = *board.columns_and_rows, min(math.floor((top + LEVEL_ALLOWANCE) / board.cube_side) + 2, _MOST_LEVELS)
    cubes = np.argwhere(np.ones(shape, bool))
    is_open = np.array([_open_faces(layout, cubes, axis).reshape(shape) for axis in range(3)])
    return CubeTerrain(_floor_shares(layout, shape), _can_be_climbed(layout, cubes).reshape(shape), is_open)


def _floor_shares(layout: Layout, shape: tuple[int, ...]) -> Floats:
    board, terrain = layout.scene.board, layout.scene.terrain
    pins = (np.argwhere(np.ones((shape[0] * _PINS, shape[1] * _PINS), bool)) + 0.5) * board.cube_side / _PINS
    pins = pins[(pins < (board.width, board.depth)).all(axis=1)]
    volumes = volumes_at(Volume(0.0, 0.0, 0.0, _HEADROOM, _PIN_RADIUS, _PIN_RADIUS), np.c_[pins, np.zeros(len(pins))])
    heights = floors(terrain.obstacles, terrain.bodies, volumes)
    rows, columns = np.nonzero(~np.isnan(heights))
    found = np.unique(np.c_[rows, cubes_at(board, np.c_[pins[rows], heights[rows, columns]])], axis=0)[:, 1:]
    shares = np.zeros(shape)
    np.add.at(shares, tuple(found[found[:, 2] < shape[2]].T), 1 / _PINS**2)
    return shares


def _boxes(middles: Floats, half_sides: Floats) -> Floats:
    x, y, z = half_sides
    return volumes_at(Volume(0.0, 0.0, 0.0, 2 * z, x, y, cornered=1.0), middles - (0.0, 0.0, z))


def _can_be_climbed(layout: Layout, cubes: Ints) -> Flags:
    """Flags the cubes with terrain in them or against them that stands more than half their height."""
    side, terrain = layout.scene.board.cube_side, layout.scene.terrain
    above_half = _boxes((cubes + np.array([0.5, 0.5, 0.6])) * side, np.array([side / 2 + _NEAR] * 2 + [0.09 * side]))
    climbable = terrain.bodies | terrain.having("ladder")
    return np.asarray(overlaps(terrain.obstacles, climbable, above_half, 0.0).any(axis=1))


def _open_faces(layout: Layout, cubes: Ints, axis: int) -> Flags:
    side, terrain = layout.scene.board.cube_side, layout.scene.terrain
    normal, solid = np.eye(3)[axis], terrain.bodies | terrain.having("impassable")
    middles = (cubes + 0.5 + normal / 2) * side
    faces = _boxes(middles, np.where(normal, _NEAR, side / 2 - 2 * TOUCHING))
    touching = overlaps(terrain.obstacles, solid, faces, 0.0)
    spread = np.insert((np.argwhere(np.ones((_PROBES, _PROBES), bool)) + 0.5) / _PROBES - 0.5, axis, 0.0, axis=1)
    is_open = np.ones(len(cubes), bool)
    for face in np.flatnonzero(touching.any(axis=1)):
        probes = _boxes(middles[face] + spread * side, np.where(normal, _NEAR, _SPECK))
        met = overlaps(terrain.obstacles, touching[face], probes, 0.0)
        gaps = ndimage.label(~met.any(axis=1).reshape(_PROBES, _PROBES))[0]
        largest = np.bincount(gaps.ravel())[1:].max(initial=0) / _PROBES**2
        is_open[face] = largest >= LEAST_GAP or met[:, terrain.having("hatch")].any(axis=1).mean() >= _LEAST_HATCH
    return is_open
