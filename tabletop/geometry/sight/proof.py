"""Proved answers to "is there a clear line between these two volumes?"."""

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..compiler import EntryPoint
from ..cores import in_chunks
from ..obstacles import Obstacles
from ..tolerances import SLIDE
from ..volume import Volume, volume_in
from .lines import find_pieces_between
from .search import HIDDEN, Proofs, search_pairs
from .workspace import workspace_for

# Cells that one pair may use before it is called unproved. Ordinary pairs need fewer than a hundred.
BUDGET = 300_000
# Larger batches are shared between the cores in chunks of this many pairs.
CHUNK = 512


def prove(
    obstacles: Obstacles,
    viewers: Floats,
    targets: Floats,
    counted: Flags,
    budget: int = BUDGET,
    slide: float = SLIDE,
    chunk: int = CHUNK,
) -> Proofs:
    """Decide each pair of rows of `viewers` and `targets`, against the pieces flagged in that row of `counted`.

    Visible comes with a line at least CLEARANCE from every surface and inside no closed one.
    Hidden means that no line ends GAP inside both volumes and keeps GAP from everything.
    Only a test of the soundness test has reason to change `slide`.
    """
    pairs = len(viewers)
    viewers, targets = np.ascontiguousarray(viewers, float), np.ascontiguousarray(targets, float)
    counted = np.ascontiguousarray(counted)
    proofs = Proofs(np.empty(pairs, np.int64), np.empty((pairs, 2, 3)), np.zeros(counted.shape, bool))

    def search_chunk(rows: slice) -> None:
        asked, part = (viewers[rows], targets[rows], counted[rows]), Proofs._make(each[rows] for each in proofs)
        search_pairs(obstacles, asked, budget, slide, workspace_for(obstacles), part)

    in_chunks(search_chunk, pairs, chunk)
    return proofs


def pieces_between(obstacles: Obstacles, counted: Flags, one: Volume, other: Volume, margin: float = 0.0) -> Ints:
    """The counted pieces that may come within `margin` of a line between the volumes. It errs towards more."""
    found = np.empty(len(counted), np.int64)
    return found[: _pieces_between(obstacles, counted, np.array([one, other], float), margin, found)]


@EntryPoint
def _pieces_between(obstacles: Obstacles, counted: Flags, volumes: Floats, margin: float, found: Ints) -> int:
    return find_pieces_between(obstacles, counted, volume_in(volumes[0]), volume_in(volumes[1]), margin, found)


def blockers(obstacles: Obstacles, counted: Flags, viewer: Volume, target: Volume, blamed: Flags) -> Ints:
    """The pieces in the way of a hidden pair.

    Each piece that hides the target alone; if none does, a set that does it together with none to spare.
    """

    def hides(sets: Flags) -> Flags:
        return prove(obstacles, np.array([viewer] * len(sets)), np.array([target] * len(sets)), sets).verdicts == HIDDEN

    suspects = pieces_between(obstacles, counted, viewer, target)
    # A proof that relied on one piece need not be made again.
    is_enough = blamed[suspects] & (np.count_nonzero(blamed) == 1)
    if not is_enough.all():
        is_enough[~is_enough] = hides(suspects[~is_enough, None] == np.arange(len(counted)))
    if is_enough.any():
        return suspects[is_enough]
    needed = blamed.copy()
    if needed.sum() > 2:
        for piece in np.flatnonzero(blamed):
            needed[piece] = False
            needed[piece] = not hides(needed[None])[0]
    return np.flatnonzero(needed)
