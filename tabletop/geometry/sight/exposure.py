"""How much of a target is seen from one eye. It is measured with rays, so it never decides visible or hidden."""

from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..compiler import EntryPoint, kernel
from ..obstacles import Obstacles
from ..rays import NOTHING, any_crossed
from ..tolerances import SHELL
from ..vectors import Segment, Vec, dot, perpendiculars, scale, step, sub, unit
from ..volume import Volume, centre_of, chord, inset, point_volume, support, volume_in
from .lines import between_shells, find_pieces_between

# Rays come in pairs, left and right, so that a mirror image gets the same share. A golden-ratio lattice gives each pair
# a height of its own, so a level edge is measured to 1 part in 128, and an upright one to 1 in 256.
RAYS = 256
_PAIRS = np.arange(RAYS) * 37 % (RAYS // 2) + 0.5  # scattered, so that the first few rays are spread too
_ACROSS = (_PAIRS * 0.6180339887498949 % 1.0) * np.where(np.arange(RAYS) < RAYS // 2, 1.0, -1.0)
_UPWARDS = 4.0 * _PAIRS / RAYS - 1.0


class View(NamedTuple):
    """What one eye sees of a target."""

    eye: Vec
    seen: float  # the share of the target's outline
    hiders: Ints  # the pieces that hide the rest, the one that hides most first
    is_proved: bool = True  # false if a search for the best eye ran out of budget, and a better one may exist


def top_centre(volume: Volume) -> Vec:
    return volume.x, volume.y, inset(volume, SHELL).top


def view_from(obstacles: Obstacles, counted: Flags, eye: Vec, target: Volume) -> View:
    """The view from the eye past the counted pieces."""
    tally, pieces = np.zeros(len(counted), np.int64), np.empty(len(counted), np.int64)
    ends = np.array([point_volume(eye), inset(target, SHELL)], float)
    seen = _share_seen(obstacles, counted, ends, np.empty((3, RAYS)), pieces, tally)
    return View(eye, seen, np.argsort(-tally, kind="stable")[: np.count_nonzero(tally)])


@EntryPoint
def _share_seen(obstacles: Obstacles, counted: Flags, ends: Floats, aims: Floats, pieces: Ints, tally: Ints) -> float:
    """The share of rays that arrive. `tally` counts those that each piece stops."""
    eye, target = centre_of(volume_in(ends[0])), volume_in(ends[1])
    among = pieces[: find_pieces_between(obstacles, counted, point_volume(eye), target, 0.0, pieces)]
    if not len(among):
        return 1.0
    aimed, blocked, suspect = spread_aims(eye, target, aims), 0, (0, NOTHING)
    for index in range(aimed):
        is_stopped, suspect = stopper_of(obstacles, among, ray_to(eye, target, aim_at(aims, index)), suspect)
        if is_stopped:
            tally[among[suspect[0]]] += 1
            blocked += 1
    return 1.0 - blocked / max(aimed, 1)


@kernel
def outline_frame(eye: Vec, target: Volume) -> tuple[Vec, Vec, Vec]:
    """The direction to the target, then from its centre to the side and to the top of a window round its outline."""
    centre = centre_of(target)
    ahead = unit(sub(centre, eye)) if centre != eye else (1.0, 0.0, 0.0)
    side, up = perpendiculars(ahead)
    half_width, half_height = support(target, side) - dot(centre, side), support(target, up) - dot(centre, up)
    return ahead, scale(side, half_width), scale(up, half_height)


@kernel
def spread_aims(eye: Vec, target: Volume, aims: Floats) -> int:
    """Fill the columns of `aims` with points in the target, spread evenly over its outline. Returns how many."""
    (ahead, side, up), count = outline_frame(eye, target), 0
    for ray in range(RAYS):
        spot = step(step(centre_of(target), side, _ACROSS[ray]), up, _UPWARDS[ray])
        enter, leave = chord(target, spot, ahead)
        if enter <= leave:
            aims[0, count], aims[1, count], aims[2, count] = step(spot, ahead, 0.5 * (enter + leave))
            count += 1
    return count


@kernel
def aim_at(aims: Floats, index: int) -> Vec:
    return aims[0, index], aims[1, index], aims[2, index]


@kernel
def ray_to(eye: Vec, target: Volume, aim: Vec) -> Segment:
    """The segment from the eye towards a point in the target, as far as the target's surface."""
    return between_shells(point_volume(eye), target, eye, aim)


@kernel
def stopper_of(
    obstacles: Obstacles, among: Ints, ray: Segment, suspect: tuple[int, int]
) -> tuple[bool, tuple[int, int]]:
    """Whether the ray is stopped, and the last thing to stop one: a place in `among`, and a triangle.

    Neighbouring rays tend to be stopped by the same triangle, so `suspect` is tried first.
    """
    for offset in range(len(among)):
        place = (suspect[0] + offset) % len(among)
        piece = obstacles.pieces[among[place]]
        triangle = any_crossed(obstacles.triangles, obstacles.nodes, piece, ray, NOTHING if offset else suspect[1])
        if triangle != NOTHING:
            return True, (place, triangle)
    return False, suspect
