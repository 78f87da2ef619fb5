"""What a model stands on, and what it stands in."""

import numpy as np

from ..geometry.arrays import Flags, Floats
from ..geometry.contact import overlaps
from ..geometry.tolerances import TOUCHING
from ..geometry.volume import Volume
from ..scene.model import Model
from ..scene.terrain import Terrain


def supports(terrain: Terrain, volume: Volume) -> Flags:
    """The bodies directly under the base."""
    soles = volume._replace(bottom=volume.bottom - 2 * TOUCHING, top=volume.bottom + 2 * TOUCHING)
    return overlaps(terrain.obstacles, terrain.bodies, np.array([soles]))[0]


def standing_in(terrain: Terrain, pieces: Flags, volumes: Floats) -> Flags:
    """For each volume, which of the flagged pieces it overlaps. Touching one is not standing in it."""
    return overlaps(terrain.obstacles, pieces, volumes)


def pieces_around(terrain: Terrain, pieces: Flags, model: Model) -> Flags:
    """`standing_in`, for one model."""
    return standing_in(terrain, pieces, np.array([model.volume]))[0] if pieces.any() else pieces
