"""Marks a door, a ladder or a hatch on an imported mesh, where it is clicked. Each becomes a piece of its own."""

import math
from dataclasses import replace

import numpy as np

from ...geometry import Floats, Vec
from ...geometry.rays import hits_along
from ...scene import Piece, Scene, SceneError, reading
from ...scene.editing.openings import OPENINGS
from ...scene.editing.things import put
from ...scene.shapes import Doorway, Mesh, MeshRecipe
from .additions import add_piece, add_terrain

_HATCH, _HATCH_THICKNESS, _LADDER_DEPTH, _DOOR_THICKNESS = 1.5, 0.1, 0.12, 0.1
# A wall's direction is felt for this far to each side of the click, which evens out its stonework.
_FEEL = 0.4
_THICKEST_WALL, _PROUD, _HAIR = 1.5, 0.15, 0.02


def add_hatch(scene: Scene, piece: Piece, point: Vec) -> Scene:
    """Lays a hatch in the floor that was clicked."""
    around = (np.add(point, (x, y, 0.0)) for x, y in ((0.2, 0), (-0.2, 0), (0, 0.2), (0, -0.2)))
    if not all(len(_crossings(scene, piece, at + np.array((0, 0, 0.2)), at - (0, 0, 0.2))) for at in around):
        raise SceneError("A hatch goes in a floor. Click one from above.")
    at = point[0], point[1], max(round(point[2] - _HATCH_THICKNESS + _HAIR / 4, 4), 0.0)
    return add_terrain(
        scene,
        "hatch",
        box=(_HATCH, _HATCH, _HATCH_THICKNESS),
        at=at,
        turn=piece.turn,
        traits=["hatch"],
        colour="#c08a2d",
    )


def add_ladder(scene: Scene, piece: Piece, point: Vec, looking: Vec) -> Scene:
    """Stands a ladder against the wall that was clicked, from the floor below to the first top above."""
    outwards = _outwards(scene, piece, point, looking)
    foot, inside = _floor_before(scene, point, outwards), point - _PROUD * outwards
    sky = np.array([0, 0, piece.top + 1 - point[2]])
    top = min((z for *_, z in _crossings(scene, piece, inside + sky, inside) if z > point[2]), default=piece.top)
    x, y, _ = (point + (_LADDER_DEPTH / 2 + _HAIR) * outwards).round(3).tolist()
    return add_piece(scene, "ladder", (x, y, foot), turn=_turn_of(outwards), scale=(1, 1, round((top - foot) / 3, 4)))


def add_door(scene: Scene, piece: Piece, point: Vec, looking: Vec, width: float | None, height: float | None) -> Scene:
    """Cuts a doorway through the wall that was clicked, from the floor below, and hangs a shut door in it."""
    mesh = piece.shape
    assert isinstance(mesh, Mesh)
    width, height = width or OPENINGS["door"][0], height or OPENINGS["door"][1]
    outwards = _outwards(scene, piece, point, looking)
    behind = _crossings(scene, piece, point - _HAIR * outwards, point - _THICKEST_WALL * outwards)
    if not len(behind):
        raise SceneError(
            f'That wall is over {_THICKEST_WALL:g}" thick, or has no inside, so a door would lead nowhere.'
        )
    thickness = float(np.linalg.norm(behind[-1] - point))
    middle = point - thickness / 2 * outwards
    # The cut stops a hair above the floor inside, which may be a step up.
    middle[2] = max(_floor_before(scene, point, outwards), _floor_before(scene, tuple(behind[-1]), -outwards))
    x, y, z = (np.linalg.solve(piece.placed.matrix, (*middle, 1.0))[:3] / mesh.height).round(5).tolist()
    size = np.array([width, thickness + 2 * _PROUD, height / piece.stretch]) / mesh.height
    way, turn = -1 if mesh.mirrored else 1, _turn_of(outwards)
    doorway = Doorway(
        (way * x, y, z + 1e-4 if z else -1e-4), tuple(size.round(5).tolist()), round(way * (turn - piece.turn), 2)
    )
    recipe = MeshRecipe(
        mesh.file, mesh.units, mesh.scaled_to, mesh.up, mesh.leave_out, mesh.mirrored, (*mesh.doorways, doorway)
    )
    with reading(repr(piece.id)):
        scene = put(scene, replace(piece, shape=mesh.load(recipe)))
    leaf = width + _HAIR, min(_DOOR_THICKNESS, thickness), height + _HAIR
    return add_terrain(scene, "door", box=leaf, at=middle.round(4), turn=turn, traits=["door"], look="crate")


def _outwards(scene: Scene, piece: Piece, point: Vec, looking: Vec) -> Floats:
    """The level direction that a wall faces at the point."""
    facing = np.array([-looking[0], -looking[1], 0.0])
    for _ in range(2):  # the second try is square to the wall
        facing /= np.linalg.norm(facing) or 1.0
        beside = (point + side * _FEEL * np.array([-facing[1], facing[0], 0.0]) for side in (-1, 1))
        felt = [_crossings(scene, piece, at + 1.5 * facing, at - 1.5 * facing) for at in beside]
        left, right = (min(each, key=lambda it: math.dist(it, point), default=np.array(point)) for each in felt)
        if not any(map(len, felt)):
            raise SceneError("Click the face of a wall, from the side.")
        facing = np.array([right[1] - left[1], left[0] - right[0], 0.0])
    return facing / np.linalg.norm(facing)


def _floor_before(scene: Scene, point: Vec, outwards: Floats) -> float:
    """The height of the floor that one would stand on, in front of the point."""
    start = point + 0.5 * outwards
    below = _crossings(scene, None, start, start * (1, 1, 0))
    return round(float(below[0][2]), 4) if len(below) else 0.0


def _crossings(scene: Scene, piece: Piece | None, start: Floats, end: Floats) -> Floats:
    """Where a segment crosses the piece, or any solid terrain, nearest first."""
    terrain = scene.terrain
    among = np.array([each.id == piece.id for each in terrain]) if piece else terrain.bodies
    shares = hits_along(terrain.obstacles, among, tuple(start), tuple(end))["share"]
    return start + shares[:, None] * (end - start)


def _turn_of(outwards: Floats) -> float:
    return round(math.degrees(math.atan2(outwards[0], -outwards[1])), 2)
