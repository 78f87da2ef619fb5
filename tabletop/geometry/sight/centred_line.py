"""A clear line that is fit to show: the first found often barely clears, so it is moved to the middle of its gap."""

import numpy as np

from ..arrays import Flags, Floats, Ints, Records
from ..clearance import closest_approach
from ..compiler import EntryPoint, kernel
from ..obstacles import Obstacles
from ..rays import NOTHING
from ..tolerances import SHELL
from ..vectors import Segment, Vec, step, store, unit, vec
from ..volume import Volume, inset, pulled_inside, volume_in
from .lines import between_shells, find_pieces_between, piece_around
from .workspace import workspace_for

# Room enough to look plainly clear on screen.
_AMPLE = 0.12
_STEPS = 24


def centred_line(obstacles: Obstacles, counted: Flags, viewer: Volume, target: Volume, line: Floats) -> Floats:
    """A line, shape (2, 3), with at least as much room as the clear one given."""
    work, centred = workspace_for(obstacles), line.copy()
    _centre(obstacles, counted, np.array([viewer, target], float), centred, work.pieces, work.hits)
    return centred


@EntryPoint
def _centre(obstacles: Obstacles, counted: Flags, volumes: Floats, line: Floats, pieces: Ints, hits: Records) -> None:
    near, far = inset(volume_in(volumes[0]), SHELL), inset(volume_in(volumes[1]), SHELL)
    among = pieces[: find_pieces_between(obstacles, counted, near, far, _AMPLE, pieces)]
    best = _roomiest(obstacles, among, near, far, Segment(vec(line[0]), vec(line[1])))
    if piece_around(obstacles, among, best, hits) == NOTHING:
        store(line[0], best.start)
        store(line[1], best.end)


@kernel
def _on_axis(volume: Volume, share_up: float) -> Vec:
    return volume.x, volume.y, volume.bottom + share_up * (volume.top - volume.bottom)


@kernel
def _roomiest(obstacles: Obstacles, among: Ints, near: Volume, far: Volume, line: Segment) -> Segment:
    """Eye to chest if that has ample room. Else the line stepped away from obstacles, in ever shorter steps."""
    natural = between_shells(near, far, _on_axis(near, 0.9), _on_axis(far, 0.65))
    if closest_approach(obstacles, among, natural, _AMPLE).piece == NOTHING:
        return natural
    nearest = closest_approach(obstacles, among, line, _AMPLE)
    best, most_room, stride = line, nearest.distance, 0.5 * _AMPLE
    for _ in range(_STEPS):
        if nearest.piece == NOTHING or stride < 0.05 * most_room:
            break
        away, share = unit(nearest.towards), nearest.share
        lever = -stride / (share**2 + (1.0 - share) ** 2)
        start = pulled_inside(near, step(line.start, away, lever * (1.0 - share)))
        moved = between_shells(near, far, start, pulled_inside(far, step(line.end, away, lever * share)))
        approach = closest_approach(obstacles, among, moved, _AMPLE)
        if approach.distance <= 1.02 * most_room:
            stride *= 0.7
        # Accepting a small setback is what lets the line work its way out of a corner.
        if approach.distance > 0.5 * most_room:
            line, nearest = moved, approach
        if approach.distance > most_room:
            best, most_room = moved, approach.distance
    return best
