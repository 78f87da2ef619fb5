"""Shrouds, which fill whole cubes whatever the shape of their piece."""

from functools import lru_cache

import numpy as np
import shapely

from ...geometry import Flags, Floats
from ...geometry.extrusion import prism
from ...geometry.obstacles import Placed
from ...rules.places import cube_at, cubes_at
from ...rules.sight import Layout
from ...scene import Board, Cube, Piece
from .cubes import square_of


def is_shroud(piece: Piece) -> bool:
    return piece.has("smoke", "shroud") and not piece.is_body and not piece.is_open


@lru_cache(maxsize=1024)
def shrouded_cubes(piece: Piece, board: Board) -> frozenset[Cube]:
    """The cube under the middle of the piece, and any other whose centre the piece reaches."""
    side, middle = board.cube_side, piece.footprint.centroid
    *stack, lowest = cube_at(board, (middle.x, middle.y, piece.at[2]))
    stacks = np.argwhere(np.ones(board.columns_and_rows, bool))
    covered = stacks[shapely.contains_xy(piece.footprint, *((stacks + 0.5) * side).T)].tolist()
    levels = range(lowest, max(lowest + 1, round(piece.top / side)))
    return frozenset((column, row, level) for column, row in (stack, *covered) for level in levels)


@lru_cache(maxsize=1024)
def shroud_obstacle(piece: Piece, board: Board) -> Placed:
    cubes, side = shrouded_cubes(piece, board), board.cube_side
    levels = [level for _, _, level in cubes]
    squares = shapely.union_all([square_of(board, cube) for cube in cubes if cube[2] == min(levels)])
    return Placed(prism(squares, 1.0), (0.0, 0.0, min(levels) * side), 0.0, (max(levels) + 1 - min(levels)) * side)


def shrouds_over(layout: Layout, cubes: list[Cube]) -> Flags:
    """For each cube, the pieces that shroud it."""
    terrain = layout.scene.terrain
    found = np.zeros((len(cubes), len(terrain)), bool)
    for index in np.flatnonzero(layout.areas_having("smoke", "shroud")):
        shrouded = shrouded_cubes(terrain.pieces[index], layout.scene.board)
        found[:, index] = [cube in shrouded for cube in cubes]
    return found


def shrouds_around(layout: Layout, volumes: Floats) -> Flags:
    """For each volume, the shrouds in the cube that the centre of its base is in."""
    cubes, rows = np.unique(cubes_at(layout.scene.board, volumes[:, :3]), axis=0, return_inverse=True)
    return shrouds_over(layout, [tuple(cube) for cube in cubes.tolist()])[rows.ravel()]
