"""How much of a target is seen from a single point. This is sampled, so it never decides visible or hidden."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..compiler import EntryPoint, kernel
from ..obstacles import Obstacles
from ..rays import NOTHING, any_crossed
from ..tolerances import SHELL
from ..vectors import Vec, dot, perpendiculars, step, sub, unit, vec
from ..volume import Volume, centre_of, chord, furthest_point, inset, point_volume, support, volume_in
from .lines import between_shells, find_pieces_between
from .workspace import workspace_for

# A golden-ratio lattice puts every ray at a height of its own, so a level edge is measured to 1 part in this many.
_RAYS = 256
_GOLDEN = 0.6180339887498949
_RIM_HEIGHTS = (1.0, 0.6, 0.2)


class BestView(NamedTuple):
    eye: Vec
    seen: float  # the share of the target's outline
    hiders: Ints  # the pieces that hide the rest, the one that hides most first
    seen_from_first: float  # the same two, from the first eye tried
    hiders_from_first: Ints


def top_centre(volume: Volume) -> Vec:
    return volume.x, volume.y, inset(volume, SHELL).top


def vantage_points(viewer: Volume, target: Volume) -> list[Vec]:
    """Eye points to try: the top centre, then the rim nearest the target and to each side, at a few heights."""
    shell = inset(viewer, SHELL)
    x, y = target.x - viewer.x, target.y - viewer.y
    rim = [furthest_point(shell, direction) for direction in ((x, y, 0.0), (-y, x, 0.0), (y, -x, 0.0))]
    heights = [shell.bottom + share * (shell.top - shell.bottom) for share in _RIM_HEIGHTS]
    return [top_centre(viewer), *((point[0], point[1], height) for height in heights for point in rim)]


def best_view(obstacles: Obstacles, counted: Flags, eyes: Sequence[Vec], target: Volume) -> BestView:
    """The view from the first of the eyes that sees most of the target."""
    tallies = np.zeros((len(eyes), len(counted)), np.int64)
    shell, pieces = np.array(inset(target, SHELL), float), workspace_for(obstacles).pieces
    best, seen, seen_from_first = _best_view(obstacles, counted, np.array(eyes, float), shell, pieces, tallies)
    return BestView(eyes[best], seen, _ranked(tallies[best]), seen_from_first, _ranked(tallies[0]))


def _ranked(tally: Ints) -> Ints:
    return np.argsort(-tally, kind="stable")[: np.count_nonzero(tally)]


@EntryPoint
def _best_view(
    obstacles: Obstacles, counted: Flags, eyes: Floats, shell: Floats, pieces: Ints, tallies: Ints
) -> tuple[int, float, float]:
    target = volume_in(shell)
    best, most, first = 0, -1.0, 0.0
    for index in range(len(eyes)):
        eye = point_volume(vec(eyes[index]))
        among = pieces[: find_pieces_between(obstacles, counted, eye, target, 0.0, pieces)]
        seen = _share_seen(obstacles, among, eye, target, most, tallies[index]) if len(among) else 1.0
        if index == 0:
            first = seen
        if seen > most:
            best, most = index, seen
        if most == 1.0:
            break
    return best, most, first


@kernel
def _share_seen(obstacles: Obstacles, among: Ints, eye: Volume, target: Volume, to_beat: float, tally: Ints) -> float:
    """The share of rays, spread evenly over the outline, that arrive. Zero once `to_beat` is out of reach."""
    centre = centre_of(target)
    ahead = unit(sub(centre, centre_of(eye)))
    side, up = perpendiculars(ahead)
    half_width, half_height = support(target, side) - dot(centre, side), support(target, up) - dot(centre, up)
    aimed, blocked, suspect_place, suspect = 0, 0, 0, NOTHING
    for ray in range(_RAYS):
        across, above = 2.0 * ((ray + 0.5) * _GOLDEN % 1.0) - 1.0, 2.0 * (ray + 0.5) / _RAYS - 1.0
        spot = step(step(centre, side, across * half_width), up, above * half_height)
        enter, leave = chord(target, spot, ahead)
        if enter > leave:
            continue
        aimed += 1
        segment = between_shells(eye, target, centre_of(eye), step(spot, ahead, enter))
        # Neighbouring rays tend to be stopped by the same triangle of the same piece.
        for offset in range(len(among)):
            place = (suspect_place + offset) % len(among)
            piece = obstacles.pieces[among[place]]
            triangle = any_crossed(obstacles.triangles, obstacles.nodes, piece, segment, NOTHING if offset else suspect)
            if triangle != NOTHING:
                suspect_place, suspect = place, triangle
                tally[among[place]] += 1
                blocked += 1
                break
        if 1.0 - blocked / _RAYS <= to_beat:
            return 0.0
    return 1.0 - blocked / aimed if aimed else 1.0
