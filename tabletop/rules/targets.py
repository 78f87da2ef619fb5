"""Reads what a person aims at: a model, a cube or a point."""

import numpy as np

from ..geometry import TOUCHING
from ..geometry.contact import overlaps
from ..geometry.floors import floors
from ..geometry.volume import Volume, point_volume
from ..scene import Model, SceneError, reading
from ..scene.board import looks_like_cube
from ..scene.positions import coordinates
from .places import SPECK, Place, cube_place
from .sight import Layout


def target_named(layout: Layout, typed: object) -> Model | Place:
    """The model, cube or point that was typed. A model's id wins over a cube's name."""
    scene = layout.scene
    if isinstance(typed, str | int):
        name = str(typed)
        if scene.find_model(name) or layout.sight.schema.cube is None or not looks_like_cube(name):
            return scene.model(name)
        with reading(scene.title):
            return cube_place(scene, scene.board.cube_named(name))
    with reading(f"{scene.title}: the target"):
        return point_place(layout, typed)


def point_place(layout: Layout, place: object) -> Place:
    """The place at [x, y, z], or for [x, y] on the lowest surface there that is not buried."""
    board, terrain = layout.scene.board, layout.scene.terrain
    x, y, *given = coordinates(place)
    if not (-TOUCHING <= x <= board.width + TOUCHING and -TOUCHING <= y <= board.depth + TOUCHING):
        raise SceneError(f'({x:g}, {y:g}) is off the board, which is {board.width:g}" by {board.depth:g}"')
    if given and given[0] < -TOUCHING:
        raise SceneError(f'z: {given[0]:g}" is below the table')
    pin = Volume(x, y, 0.0, 5 * SPECK, 1.01 * TOUCHING, 1.01 * TOUCHING)
    z = max(given[0], 0.0) if given else float(floors(terrain.obstacles, terrain.bodies, np.array([pin]))[0, 0])
    around = Volume(x, y, max(z - SPECK, 0.0), max(z + SPECK, 2 * SPECK), SPECK, SPECK)
    surfaces = np.ones(len(layout.ids), bool)
    is_on_surface = overlaps(layout.obstacles, surfaces, np.array([around]), 0.0).any()
    return Place((x, y, z), around if is_on_surface else point_volume((x, y, z)))
