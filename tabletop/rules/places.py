"""A place to aim at, which is a point or a cube, and the cube that a point is in."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..geometry import Floats, Ints, Vec
from ..geometry.rays import hits_along
from ..geometry.tolerances import AT_LIMIT, GAP, LEVEL_ALLOWANCE
from ..geometry.volume import Volume, point_volume
from ..scene import Board, Cube, Model, Scene, cube_name

# No line can end on a surface and keep clear of it, so a point on one stands for everything this near to it.
SPECK = 2 * GAP


@dataclass(frozen=True)
class Place:
    at: Vec  # the point, or the middle of the cube's floor
    volume: Volume  # where lines of sight to it may end
    cube: Cube | None = None
    name: str = ""  # for a marker, which has a size of its own

    @property
    def id(self) -> str:
        """What to call it in a sentence."""
        if self.name:
            return self.name
        if self.cube is not None:
            return f"cube {cube_name(self.cube)}"
        return f"the point {point_text(self.at)}"

    @property
    def asked(self) -> str | Vec:
        return self.at if self.cube is None else cube_name(self.cube)

    @property
    def extent(self) -> Volume:
        """The volume that distances are measured to."""
        return self.volume if self.cube or self.name else point_volume(self.at)

    @property
    def speck(self) -> Volume:
        """The smallest model that could stand there, for asking what the place is in."""
        x, y, z = self.at
        return Volume(x, y, z, z + 2 * SPECK, SPECK, SPECK)


def cube_place(scene: Scene, cube: Cube) -> Place:
    """The cube as a place. A roof that counts as the next level's floor is its top, though it is a little low."""
    volume, terrain = cube_volume(scene.board, cube), scene.terrain
    x, y, floor, top = volume[:4]
    roofs = hits_along(terrain.obstacles, terrain.bodies, (x, y, top), (x, y, top - LEVEL_ALLOWANCE - AT_LIMIT))
    sag = float(roofs["share"][0]) * LEVEL_ALLOWANCE if len(roofs) else 0.0
    return Place((x, y, floor), volume._replace(top=top - sag), cube)


def cube_volume(board: Board, cube: Cube) -> Volume:
    (column, row, level), side = cube, board.cube_side
    x, y = (column + 0.5) * side, (row + 0.5) * side
    return Volume(x, y, level * side, (level + 1) * side, side / 2, side / 2, cornered=1.0)


def cubes_at(board: Board, points: Floats) -> Ints:
    """The cube that each point is in. One on a grid line is in the further, and one off the board in the nearest."""
    cubes = np.floor((points + np.array([0.0, 0.0, LEVEL_ALLOWANCE]) + AT_LIMIT) / board.cube_side).astype(np.int64)
    cubes[:, :2] = np.minimum(cubes[:, :2], np.array(board.columns_and_rows) - 1)
    return np.maximum(cubes, 0)


def cube_at(board: Board, point: Vec) -> Cube:
    column, row, level = cubes_at(board, np.array([point]))[0].tolist()
    return column, row, level


def cube_holding(board: Board, target: Model | Place) -> Cube:
    """The cube that a place names, or else the one that the target is in."""
    named = target.cube if isinstance(target, Place) else None
    return named or cube_at(board, target.at)


def point_text(at: Vec) -> str:
    return "({:g}, {:g}, {:g})".format(*(round(length, 2) for length in at))


def rounded_point(at: Iterable[float]) -> Vec:
    """The point to a millionth of an inch, as a saved file will give it back."""
    x, y, z = (round(float(length), 6) for length in at)
    return x, y, z
