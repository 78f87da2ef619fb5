"""The difficult, hazardous or riven ground that a base is on. What carries the base above it keeps it off."""

import numpy as np

from ..geometry import BUMP, TOUCHING, Flags, Floats
from ..geometry.bases import BOTTOM, TOP, soles
from ..geometry.contact import overlaps
from ..geometry.tolerances import SAME_HEIGHT
from ..scene import Terrain


def trodden(terrain: Terrain, volumes: Floats, *traits: str) -> Flags:
    """For each volume, the pieces with any of these traits that its base is in or on."""
    areas, bodies = terrain.areas_having(*traits), terrain.having(*traits) & terrain.bodies
    found = np.zeros((len(volumes), len(terrain)), bool)
    if areas.any():
        ankles = volumes.copy()
        ankles[:, BOTTOM], ankles[:, TOP] = volumes[:, BOTTOM] - TOUCHING + SAME_HEIGHT, volumes[:, BOTTOM] + BUMP
        found |= overlaps(terrain.grounds, areas, ankles)
    if bodies.any():
        under = overlaps(terrain.obstacles, terrain.bodies, soles(volumes, 2 * TOUCHING))
        # A route takes a slope in steps, so it may pass a little above the piece that carries it.
        nearly = overlaps(terrain.obstacles, bodies, soles(volumes, BUMP)) & ~under.any(axis=1, keepdims=True)
        found |= (under & bodies) | nearly
    return found
