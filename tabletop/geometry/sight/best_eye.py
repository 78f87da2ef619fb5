"""The search of a whole viewer for the eye that sees most of a target.

Blocks of eyes are halved, the most promising first. A block is dropped once shadows hide so much of the target from
all of its eyes that none can beat the best so far. docs/guarantee.md explains the method.
"""

import threading
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints, Records, record_type
from ..compiler import EntryPoint, kernel
from ..cores import in_chunks
from ..heap import heap_add, heap_take
from ..obstacles import Obstacles
from ..rays import NOTHING
from ..tolerances import EPSILON, EXPOSURE_GAIN, NOT_ZERO, SHELL
from ..vectors import Vec, norm, norm2d, store, sub
from ..volume import Volume, between_heights, centre_of, inset, is_round, outer_radius, volume_in
from .exposure import outline_frame
from .eye_lattice import Block, box_around, eye_in, halves_of, lattice_on
from .eye_trial import Trial, forget_shadows, new_trial, share_seen, start_block, tighten
from .lines import find_pieces_between
from .workspace import Workspace, workspace_for

# Blocks that one pair may use before its eye is called unproved. Most pairs need one, and few more than 300.
BUDGET = 20_000
CHUNK = 32

# `bound` is the most that an eye of the block may see, and `shadow` is the last that holds for all of them.
_BLOCK = record_type(first="3i8", last="3i8", bound="f8", shadow="i8")


class BestEyes(NamedTuple):
    """For each pair, the best eye found."""

    eyes: Floats  # (pairs, 3)
    seen: Floats  # the share of the target's outline that it sees
    proved: Flags  # false where the budget ran out, so that a better eye may have been missed


class _Memory(NamedTuple):
    blocks: Records
    keys: Floats  # with `slots`, a heap of the blocks that wait
    slots: Ints
    trial: Trial


_threads = threading.local()


def best_eyes(
    obstacles: Obstacles,
    viewers: Floats,
    targets: Floats,
    counted: Flags,
    enough: float = 0.0,
    budget: int = BUDGET,
    chunk: int = CHUNK,
) -> BestEyes:
    """For each pair of rows of `viewers` and `targets`, an eye that none beats by more than EXPOSURE_GAIN.

    Given `enough`, it looks only for an eye that sees at least that share. Where there is none, `seen` is zero.
    """
    pairs = len(viewers)
    viewers, targets = np.ascontiguousarray(viewers, float), np.ascontiguousarray(targets, float)
    counted, found = (
        np.ascontiguousarray(counted),
        BestEyes(np.empty((pairs, 3)), np.empty(pairs), np.empty(pairs, bool)),
    )

    def search(rows: slice) -> None:
        asked, part = (viewers[rows], targets[rows], counted[rows]), BestEyes._make(each[rows] for each in found)
        _search_pairs(obstacles, asked, float(enough), min(budget, BUDGET), workspace_for(obstacles), _memory(), part)

    in_chunks(search, pairs, chunk)
    return found


def _memory() -> _Memory:
    if not hasattr(_threads, "memory"):
        most = 2 * BUDGET + 1
        blocks = np.empty(most, _BLOCK), np.empty(most), np.empty(most, np.int64)
        _threads.memory = _Memory(*blocks, new_trial())
    return _threads.memory


@EntryPoint
def _search_pairs(
    obstacles: Obstacles,
    pairs: tuple[Floats, Floats, Flags],
    enough: float,
    budget: int,
    work: Workspace,
    memory: _Memory,
    out: BestEyes,
) -> None:
    viewers, targets, counted = pairs
    for pair in range(len(viewers)):
        viewer, target = _shell_of(volume_in(viewers[pair])), inset(volume_in(targets[pair]), SHELL)
        eye, seen, proved = _search(obstacles, counted[pair], (viewer, target), enough, budget, work, memory)
        store(out.eyes[pair], eye)
        out.seen[pair], out.proved[pair] = seen, proved


@kernel
def _shell_of(viewer: Volume) -> Volume:
    """Where the viewer's eyes may be. One with no height keeps its level."""
    shell = inset(viewer, SHELL)
    return shell if shell.bottom <= shell.top else between_heights(shell, viewer.top, viewer.top)


@kernel
def _search(
    obstacles: Obstacles,
    counted: Flags,
    ends: tuple[Volume, Volume],
    enough: float,
    budget: int,
    work: Workspace,
    memory: _Memory,
) -> tuple[Vec, float, bool]:
    """The best eye for one viewer and target, the share that it sees, and whether the search was finished."""
    lattice, target = lattice_on(ends[0], ends[1]), ends[1]
    whole = Block((0, 0, 0), lattice.last)
    best, most, worth_finding = eye_in(lattice, whole), 0.0, enough - EPSILON if enough else EXPOSURE_GAIN
    stored, state = 1, memory.trial.state[0]
    forget_shadows(memory.trial)
    _put(memory, 0, 0, whole, 1.0, NOTHING)
    for taken in range(budget):
        block, bound, shadow = _take(memory, stored - taken)
        if bound < worth_finding:
            return best, most, True
        eye, box = eye_in(lattice, block), box_around(lattice, block)
        among = work.pieces[: find_pieces_between(obstacles, counted, box, target, 0.0, work.pieces)]
        if not len(among):
            return eye, 1.0, True
        start_block(memory.trial, (box, target), eye, shadow)
        seen = share_seen(obstacles, among, (box, target), eye, worth_finding, memory.trial, work)
        if seen:
            best, most, worth_finding = eye, seen, 2.0 if enough else seen + EXPOSURE_GAIN
        drift = _drift(box, eye, target)
        if worth_finding <= 1.0 and block.first != block.last:
            tighten(obstacles, among, (box, target), eye, worth_finding - drift, memory.trial, work)
        bound = min(bound, state["lit"] / state["aimed"] + drift)
        if bound >= worth_finding and block.first != block.last:
            for half in halves_of(block):
                _put(memory, stored, stored - taken - 1, half, bound, state["surfaces"])
                stored += 1
        if stored == taken + 1:
            return best, most, True
    return best, most, False


@kernel
def _drift(box: Volume, eye: Vec, target: Volume) -> float:
    """How much a share may differ between the box's eyes only because each sees a slightly different outline."""
    ahead, _, up = outline_frame(eye, target)
    distance = max(norm(sub(centre_of(target), centre_of(box))) - box.half_width, NOT_ZERO)
    tilt = (box.top - box.bottom + 2.0 * box.half_width * abs(ahead[2])) / distance
    swing = 2.0 * box.half_depth / (distance * max(norm2d(ahead[0], ahead[1]), NOT_ZERO))
    return 0.4 * tilt * outer_radius(target) / norm(up) + 0.5 * swing * (min(swing, 1.0) if is_round(target) else 1.0)


@kernel
def _put(memory: _Memory, slot: int, waiting: int, block: Block, bound: float, shadow: int) -> None:
    """Store a block, and add it to the so many that wait. Of two with one bound, the newer is taken first."""
    entry = memory.blocks[slot]
    entry["bound"], entry["shadow"] = bound, shadow
    for axis in range(3):
        entry["first"][axis], entry["last"][axis] = block.first[axis], block.last[axis]
    heap_add(memory.keys, memory.slots, waiting, -bound - EPSILON * slot, slot)


@kernel
def _take(memory: _Memory, waiting: int) -> tuple[Block, float, int]:
    """The waiting block with the highest bound, that bound, and its last shadow."""
    entry = memory.blocks[heap_take(memory.keys, memory.slots, waiting)]
    first, last = entry["first"], entry["last"]
    return Block((first[0], first[1], first[2]), (last[0], last[1], last[2])), entry["bound"], entry["shadow"]
