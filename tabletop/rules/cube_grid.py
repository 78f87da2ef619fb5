"""The grid of a game that is played in cubes."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import shapely

from ..geometry import Floats, Ints
from ..geometry.cube_grid import cube_edges, cube_mesh
from ..geometry.tolerances import LEVEL_ALLOWANCE, TOUCHING
from ..scene import Scene, cube_name
from .referee import Referee

if TYPE_CHECKING:
    from trimesh import Trimesh

_MOST_LEVELS = 12


@dataclass(frozen=True, eq=False)
class Grid:
    """Every cube on the table, and those above it that terrain reaches. Levels count from zero."""

    side: float
    cubes: Ints  # (n, 3): column, row and level
    labels: tuple[str, ...]  # for each cube
    centres: Floats  # (n, 3): the middle of each cube's floor
    mesh: "Trimesh"  # a box for each cube
    lines: Floats  # (m, 2, 3): every edge, once
    line_levels: Ints  # (m,): the level whose floor the line lies in or rises from

    @property
    def levels(self) -> int:
        return int(self.cubes[:, 2].max()) + 1


def grid_of(referee: Referee) -> Grid | None:
    """The grid of the scene's board and terrain. None in a game without cubes."""
    if referee.ruleset.schema.cube is None:
        return None
    scene = referee.scene
    side, cubes = scene.board.cube_side, _cubes_in_play(scene)
    mesh = cube_mesh(cubes, side)
    lines = cube_edges(mesh)
    levels = np.rint(lines[:, :, 2].min(axis=1) / side).astype(np.int64)
    labels = tuple(cube_name(cube) for cube in cubes.tolist())
    return Grid(side, cubes, labels, (cubes + np.array([0.5, 0.5, 0.0])) * side, mesh, lines, levels)


def _cubes_in_play(scene: Scene) -> Ints:
    side, stacks = scene.board.cube_side, np.argwhere(np.ones(scene.board.columns_and_rows, bool))
    squares = shapely.box(*(stacks * side + TOUCHING).T, *((stacks + 1) * side - TOUCHING).T)
    levels = np.ones(len(stacks), np.int64)
    for piece in scene.terrain.where(scene.terrain.bodies):
        reached = min(math.floor((piece.top + LEVEL_ALLOWANCE) / side) + 1, _MOST_LEVELS)
        levels = np.maximum(levels, reached * shapely.intersects(piece.footprint, squares))
    return np.array([(*stack, level) for stack, count in zip(stacks, levels, strict=True) for level in range(count)])
