"""Who is in which cube, how far apart cubes are, and walls that part a cube."""

import numpy as np
import shapely

from ...geometry import Flags, Floats, Volume
from ...geometry.contact import overlaps
from ...geometry.sections import are_joined, heights_to_cut, is_open_to_sky, triangles_over
from ...geometry.tolerances import AT_LIMIT, GAP, LEVEL_ALLOWANCE
from ...rules.places import cube_volume, cubes_at
from ...rules.sight import Layout, ModelBatch
from ...scene import Board, Cube, Model, Scene


def cubes_apart(one: Cube, other: Cube) -> int:
    """The range in cubes. Diagonals count one, upwards too."""
    return max(abs(here - there) for here, there in zip(one, other, strict=True))


def cube_of(layout: Layout, model: Model) -> Cube:
    return layout.once(_cubes_of_models)[layout.row(model)]


def _cubes_of_models(layout: Layout) -> list[Cube]:
    return [tuple(cube) for cube in cubes_at(layout.scene.board, layout.true_volumes[:, :3]).tolist()]


def occupants(layout: Layout, cube: Cube) -> list[Model]:
    return [model for model, own in zip(layout.scene.models, layout.once(_cubes_of_models), strict=True) if own == cube]


def square_of(board: Board, cube: Cube) -> shapely.Polygon:
    (column, row, _), side = cube, board.cube_side
    return shapely.box(column * side, row * side, (column + 1) * side, (row + 1) * side)


def cubemates_of(layout: Layout, model: Model) -> list[Model]:
    """The others in its cube, except any beyond a gapless wall."""
    return layout.once(_cubemates, layout.row(model))


def enemies_in_cube(layout: Layout, model: Model) -> list[Model]:
    return [each for each in cubemates_of(layout, model) if layout.scene.are_enemies(model, each)]


def _cubemates(layout: Layout, row: int) -> list[Model]:
    model = layout.scene.models[row]
    cube = cube_of(layout, model)
    others = (each for each in occupants(layout, cube) if each is not model)
    return [each for each in others if not _are_parted(layout, cube, model, each)]


def may_be_parted(layout: Layout, batch: ModelBatch) -> Flags:
    """For each model that is imagined somewhere, whether a wall might part it from another in its cube there."""
    found, board = np.zeros(len(batch.models), bool), layout.scene.board
    cubes = cubes_at(board, batch.select(layout.true_volumes)[:, :3])
    for row, cube in enumerate(layout.once(_cubes_of_models)) if batch.are_imagined else ():
        is_with_it = (cubes == cube).all(axis=1) & (batch.models != row)
        if is_with_it.any() and layout.once(_has_terrain_over, cube):
            found |= is_with_it
    return found


def _has_terrain_over(layout: Layout, cube: Cube) -> bool:
    return bool(len(_terrain_over(layout.scene, square_of(layout.scene.board, cube))))


def _are_parted(layout: Layout, cube: Cube, one: Model, other: Model) -> bool:
    """Whether there is no way from one to the other inside the cube, at any height that both are free to reach."""
    scene, terrain = layout.scene, layout.scene.terrain
    square = square_of(scene.board, cube)
    triangles = _terrain_over(scene, square)
    heights = heights_to_cut(triangles, max(one.at[2], other.at[2]), _ceiling(scene.board, cube))
    if not len(triangles) or not len(heights):
        return False
    probes = [Volume(*each.at[:2], z - GAP / 4, z + GAP / 4, GAP, GAP) for z in heights for each in (one, other)]
    is_buried = overlaps(terrain.obstacles, terrain.bodies, np.array(probes), 0.0).reshape(len(heights), -1).any(axis=1)
    free = heights[~is_buried]
    return len(free) > 0 and not any(are_joined(triangles, square, z, one.at[:2], other.at[:2]) for z in free)


def _ceiling(board: Board, cube: Cube) -> float:
    """The cube's top in inches. Whatever is higher counts as the next level, so a 75mm wall fills a 3" cube."""
    return cube_volume(board, cube).top - LEVEL_ALLOWANCE - AT_LIMIT


def _terrain_over(scene: Scene, area: shapely.Geometry) -> Floats:
    terrain, (left, near, right, far) = scene.terrain, area.bounds
    low, high = terrain.obstacles.pieces["low"][:, :2], terrain.obstacles.pieces["high"][:, :2]
    nearby = terrain.bodies & (low <= (right, far)).all(axis=1) & (high >= (left, near)).all(axis=1)
    return triangles_over([piece.placed for piece in terrain.where(nearby)], area)


def is_seen_from_above(scene: Scene, area: shapely.Geometry, height: float) -> bool:
    return is_open_to_sky(_terrain_over(scene, area), area, height)


def is_cube_unroofed(scene: Scene, cube: Cube) -> bool:
    return is_seen_from_above(scene, square_of(scene.board, cube), _ceiling(scene.board, cube))
