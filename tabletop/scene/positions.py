"""Turns a place, as a person gives it, into the point where a model stands."""

from collections.abc import Sequence

import numpy as np

from ..errors import SceneError
from ..geometry import Floats, Vec
from ..geometry.floors import floors
from ..geometry.tolerances import LEVEL_ALLOWANCE
from .board import Board
from .model import Model
from .terrain import Terrain
from .units import inches

# [x, y], [x, y, z] or the name of a cube.
GivenPlace = Sequence[float | str] | str


def coordinates(place: object) -> tuple[float, ...]:
    """The two or three lengths of [x, y] or [x, y, z], in inches."""
    place = place.tolist() if isinstance(place, np.ndarray) else place
    if not isinstance(place, Sequence) or isinstance(place, str | bytes | bytearray) or len(place) not in (2, 3):
        commas = isinstance(place, list) and len(place) > 3
        raise SceneError(f"{place!r:.60} is not [x, y] or [x, y, z]" + (". Write decimals with a point" * commas))
    return tuple(inches(length) for length in place)


def position(place: object) -> Vec:
    """The place as x, y and z in inches. Without a z it is on the table."""
    x, y, *z = coordinates(place)
    return x, y, z[0] if z else 0.0


def floors_at(terrain: Terrain, model: Model, x: float, y: float) -> Floats:
    """The heights at which the model could stand there, lowest first."""
    heights = floors(terrain.obstacles, terrain.bodies, np.array([model.volume._replace(x=x, y=y)]))[0]
    return heights[~np.isnan(heights)]


def standing_point(board: Board, terrain: Terrain, model: Model, place: GivenPlace) -> Vec:
    """Where the model stands at that place: at its z if it has one, else on the lowest floor there or in that cube."""
    if isinstance(place, str):
        return _in_cube(board, terrain, model, place)
    x, y, *z = coordinates(place)
    return x, y, z[0] if z else float(floors_at(terrain, model, x, y)[0])


def _in_cube(board: Board, terrain: Terrain, model: Model, name: str) -> Vec:
    column, row, level = board.cube_named(name)
    x, y, level_floor = (column + 0.5) * board.cube_side, (row + 0.5) * board.cube_side, level * board.cube_side
    heights = floors_at(terrain, model, x, y)
    high_enough = heights[heights >= level_floor - LEVEL_ALLOWANCE]
    # With no level named, a cube filled by a block means its top, just as [x, y] does.
    if len(high_enough) and (":" not in name or high_enough[0] < level_floor + board.cube_side - LEVEL_ALLOWANCE):
        return x, y, float(high_enough[0])
    return x, y, level_floor
