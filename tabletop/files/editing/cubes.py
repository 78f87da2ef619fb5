"""Building in cubes: a model goes in the cube that was clicked, and a panel on the face nearest the click."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...geometry import Vec
from ...geometry.footprint import flat_gap
from ...geometry.tolerances import LEVEL_ALLOWANCE, TOUCHING
from ...scene import Model, Scene, SceneError, Schema
from ...scene.board import USUAL_CUBE, Board, Cube, cube_name
from ...scene.editing.floors import on_nearest_floor
from ...scene.editing.things import deleted, put
from ...scene.names import pick
from ...scene.positions import position
from ..kit import kit_piece
from .additions import add_model, add_piece

# For each kind of panel, the kit's piece for an upright face and for a level one.
PANELS = {
    "wall": ("panel-wall", None),
    "window": ("panel-window", None),
    "doorway": ("panel-doorway", None),
    "barrier": ("panel-barrier", None),
    "hatch": ("panel-hatch", "panel-floor-hatch"),
    "floor": (None, "panel-floor"),
}
# Where models go in a cube that they share, from its middle, as shares of its side.
_QUARTERS = ((-0.23, -0.23), (0.23, 0.23), (0.23, -0.23), (-0.23, 0.23))


class Face(NamedTuple):
    axis: int  # the one that it faces along: 0, 1 or 2
    middle: Vec


def cube_at(board: Board, point: Vec) -> Cube:
    (x, y, z), side, (columns, rows) = position(point), board.cube_side, board.columns_and_rows
    if max(-x, -y, x - board.width, y - board.depth) > LEVEL_ALLOWANCE:
        raise SceneError("that point is off the board")
    column, row = min(max(int(x // side), 0), columns - 1), min(max(int(y // side), 0), rows - 1)
    return column, row, max(int((z + LEVEL_ALLOWANCE) // side), 0)


def nearest_face(board: Board, point: Vec, kind: str) -> Face:
    """The nearest face that can take this kind of panel. A floor clicked on the table goes overhead."""
    upright, level = PANELS[pick(kind, PANELS, "panel")]
    cube, side, point = cube_at(board, point), board.cube_side, position(point)
    faces = []
    for axis in (0, 1) * bool(upright) + (2,) * bool(level):
        for line in (cube[axis], cube[axis] + 1):
            x, y, z = (line * side if each == axis else (cube[each] + 0.5) * side for each in range(3))
            faces += [Face(axis, (x, y, z))] if z else []
    return min(faces, key=lambda face: abs(face.middle[face.axis] - point[face.axis]))


def add_panel(scene: Scene, point: Vec, kind: str) -> Scene:
    """Adds a panel on the face nearest the point, in place of any that is there."""
    kind, side = pick(kind, PANELS, "panel"), scene.board.cube_side
    axis, (x, y, z) = nearest_face(scene.board, point, kind)
    name, scale = PANELS[kind][axis == 2] or "", side / USUAL_CUBE
    at = x, y, z - (kit_piece(name).piece.shape.height * scale if axis == 2 else side / 2)
    panels = (each for each in scene.terrain if (each.kit or each.id).startswith("panel-"))
    cleared = deleted(scene, *(each.id for each in panels if math.dist(each.at, at) < TOUCHING))
    return add_piece(cleared, name, at, turn=90 * (axis == 0), scale=scale)


def add_model_in_cube(
    scene: Scene, schema: Schema, team: str, point: Vec, preset: str | None = None, **keys: Any
) -> Scene:
    """Adds a model in the middle of the point's cube. With no room, those there move over to its quarters."""
    cube, point = cube_at(scene.board, point), position(point)
    scene = add_model(scene, schema, team, point, preset, **keys)
    *others, new = scene.models
    lifted = np.array([0, 0, LEVEL_ALLOWANCE])
    sharing = [each for each in others if tuple((lifted + each.at) // scene.board.cube_side) == cube]
    for share in ((0.0, 0.0), *_QUARTERS):
        placed = _at_share(scene, new, cube, share)
        if all(flat_gap(placed.volume, other.volume) > 0 for other in sharing):
            return put(scene, placed)
    if len(sharing) >= len(_QUARTERS):
        raise SceneError(f"there is no room for another base in cube {cube_name(cube)}")
    return put(scene, *(_at_share(scene, *pair) for pair in zip((*sharing, new), [cube] * 4, _QUARTERS, strict=False)))


def _at_share(scene: Scene, model: Model, cube: Cube, share: tuple[float, float]) -> Model:
    x, y = (round((cube[axis] + 0.5 + share[axis]) * scene.board.cube_side, 9) for axis in (0, 1))
    return on_nearest_floor(scene.terrain, replace(model, at=(x, y, model.at[2])))
