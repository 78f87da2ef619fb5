"""Slides a dragged model into contact with a wall or base that it is nearly touching, or overlaps."""

import math
from dataclasses import replace

import numpy as np

from ...geometry import BUMP, TOUCHING, Vec
from ...geometry.volume import Volume, outer_radius, support
from ...geometry.walls import nearest_walls
from ..model import Model
from ..positions import floors_at
from ..scene import Scene

REACH = 0.2
# Curved bases, and corners, settle over a few rounds.
_ROUNDS = 4
_PIN = 0.04

Contact = tuple[Vec, float]


def snapped(scene: Scene, model: Model) -> Model:
    """The model on the same floor, touching up to two things near it. Unchanged if there is no such place."""
    moved = model
    for _ in range(_ROUNDS):
        contacts = _contacts(scene, moved)
        if not contacts:
            break
        dx, dy = _closing_step(contacts)
        moved = replace(moved, at=(moved.at[0] + dx, moved.at[1] + dy, moved.at[2]))
        if math.hypot(dx, dy) < 1e-7:
            break
    return moved if math.dist(moved.at, model.at) <= 2 * outer_radius(model.volume) + REACH else model


def off_ledges(scene: Scene, model: Model) -> Model:
    """The model moved off a wall's plinth or rail, which would lift a base that hugs the wall, to stop against it."""
    terrain, (x, y, z) = scene.terrain, model.at
    under_centre = floors_at(terrain, replace(model, base=(_PIN, _PIN)), x, y)
    floor = float(under_centre[abs(under_centre - z).argmin()])
    if z - floor <= TOUCHING or not nearest_walls(terrain.obstacles, terrain.bodies, model.volume, TOUCHING):
        return model
    # Sunk by the height of a bump, it finds bumps in its way.
    x, y, _ = snapped(scene, replace(model, at=(x, y, floor - BUMP), height=model.height + BUMP)).at
    is_level = abs(floors_at(terrain, model, x, y) - floor).min() <= TOUCHING
    return replace(model, at=(x, y, floor)) if is_level and math.dist((x, y), model.at[:2]) <= REACH else model


def _contacts(scene: Scene, model: Model) -> list[Contact]:
    """The direction to each thing in reach, and the gap to it, tightest first."""
    volume = model.volume
    walls = nearest_walls(scene.terrain.obstacles, scene.terrain.bodies, volume, REACH)
    bases = [_contact_with(volume, other.volume) for other in scene.models if _is_beside(model, other)]
    return sorted((contact for contact in (*walls, *bases) if contact[1] < REACH), key=lambda contact: contact[1])


def _is_beside(model: Model, other: Model) -> bool:
    one, two = model.volume, other.volume
    is_near = math.hypot(one.x - two.x, one.y - two.y) < outer_radius(one) + outer_radius(two) + REACH
    return other.id != model.id and is_near and one.bottom < two.top and two.bottom < one.top


def _contact_with(one: Volume, other: Volume) -> Contact:
    """The direction and gap from one convex base to another: the most room that any direction leaves between them."""

    def towards(angle: float) -> Contact:
        x, y = math.cos(angle), math.sin(angle)
        return (x, y, 0.0), -support(other, (-x, -y, 0.0)) - support(one, (x, y, 0.0))

    best = math.atan2(other.y - one.y, other.x - one.x)
    for stride in 0.4 ** np.arange(1, 14):
        best = max((best + stride * steps for steps in (0, -1, 1, -2, 2)), key=lambda angle: towards(angle)[1])
    return towards(best)


def _closing_step(contacts: list[Contact]) -> tuple[float, float]:
    """The move that closes the tightest gap, and the next one across it too where two things make a corner."""
    (x, y, _), gap = contacts[0]
    for (other_x, other_y, _), other_gap in contacts[1:]:
        skew = x * other_y - y * other_x
        if abs(skew) > 0.5:
            return (gap * other_y - other_gap * y) / skew, (other_gap * x - gap * other_x) / skew
    return gap * x, gap * y
