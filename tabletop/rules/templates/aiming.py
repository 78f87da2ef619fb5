"""Finds where to put a template so that it catches a given model."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from ...geometry import Vec
from ...geometry.volume import outer_radius
from ...scene import Model, SceneError
from ..places import rounded_point
from .template import Placement

# Inches from the target's base at which points are tried, and their bearings in degrees from the shooter's side.
_GAPS, _BEARINGS = (0.7, 1.5, 2.5), (0, 45, -45, 90, -90)


def aim_to_catch(shooter: Model, target: Model, place: Callable[[Vec], Placement], reach: float = np.inf) -> Vec:
    """The first allowed point that catches the target, from its own spot outwards. Its own spot if there is none.

    No point is tried that is plainly beyond the weapon's `reach`, in inches.
    """
    furthest = reach + outer_radius(shooter.volume)
    for point in (each for each in _points_by(shooter, target) if math.dist(each[:2], shooter.at[:2]) <= furthest):
        try:
            placement = place(point)
        except SceneError:  # it is off the board
            continue
        if placement.allowed and any(each.model == target.id for each in placement.caught):
            return point
    return target.at


def _points_by(shooter: Model, target: Model) -> Iterator[Vec]:
    yield target.at
    x, y, z = target.at
    towards = np.arctan2(shooter.at[1] - y, shooter.at[0] - x)
    for gap in _GAPS:
        for angle in towards + np.radians(_BEARINGS):
            reach = outer_radius(target.volume) + gap
            yield rounded_point((x + reach * np.cos(angle), y + reach * np.sin(angle), z))
