"""Lines made from those found for neighbouring spots of a map, which often spare a search."""

from ..arrays import Floats, Ints, Records
from ..clearance import closest_approach
from ..compiler import kernel
from ..obstacles import Obstacles
from ..rays import NOTHING
from ..tolerances import GAP, SHELL
from ..vectors import NO_SEGMENT, Segment, Vec, dot, norm, step, sub, vec
from ..volume import Volume, centre_of, inset, pulled_inside, volume_in
from .lines import between_shells, piece_around

# How many earlier pairs are looked through, for a target within so many inches, and how many of their lines are tried.
_LOOK_BACK, _NEARBY, _MOST_TRIES = 160, 1.2, 6


@kernel
def neighbours_line(
    obstacles: Obstacles, among: Ints, viewers: Floats, targets: Floats, lines: Floats, pair: int, hits: Records
) -> tuple[bool, Segment]:
    """A clear line for this pair, made from an earlier one's with the same viewer, and whether there is one.

    It must run from core to core and keep GAP from everything. No search could then call the pair hidden, so a verdict
    does not depend on what else was asked with it. Earlier pairs with no line have zeros in `lines`.
    """
    viewer, target, tries = volume_in(viewers[pair]), volume_in(targets[pair]), 0
    for earlier in range(pair - 1, max(pair - _LOOK_BACK, 0) - 1, -1):
        if viewers[earlier, 0] != viewer.x or viewers[earlier, 1] != viewer.y or tries == _MOST_TRIES:
            break
        theirs = Segment(vec(lines[earlier, 0]), vec(lines[earlier, 1]))
        apart = norm(sub(centre_of(volume_in(targets[earlier])), centre_of(target)))
        if theirs.start == theirs.end or apart > _NEARBY:
            continue
        start, tries = pulled_inside(inset(viewer, GAP), theirs.start), tries + 1
        end = pulled_inside(inset(target, GAP), _abreast_of(target, theirs))
        if closest_approach(obstacles, among, Segment(start, end), GAP).piece == NOTHING:
            line = between_shells(inset(viewer, SHELL), inset(target, SHELL), start, end)
            if piece_around(obstacles, among, line, hits) == NOTHING:
                return True, line
    return False, NO_SEGMENT


@kernel
def _abreast_of(target: Volume, line: Segment) -> Vec:
    """The point of the endless line that is nearest the target's centre."""
    travel = sub(line.end, line.start)
    return step(line.start, travel, dot(sub(centre_of(target), line.start), travel) / dot(travel, travel))
