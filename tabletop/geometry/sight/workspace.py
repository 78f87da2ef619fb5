"""The memory that a search works in. Each thread has its own, and reuses it."""

import threading
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Records
from ..obstacles import Obstacles
from ..rays import HIT, MOST_HITS
from .beam import BEAM_SHAPE
from .cells import Cells, new_cells
from .constraints import CONSTRAINT, MOST_CONSTRAINTS
from .edge_queue import EdgeQueue, new_edge_queue


class Tracing(NamedTuple):
    """The memory for tracing the boundary of one surface, and for its constraints."""

    queue: EdgeQueue
    beam: Floats
    constraints: Records
    # A triangle is in the current sheet if its mark equals the last entry, so nothing is ever cleared.
    marks: Ints


class Workspace(NamedTuple):
    cells: Cells
    tracing: Tracing
    chosen: Records
    hits: Records
    pieces: Ints


_threads = threading.local()


def workspace_for(obstacles: Obstacles) -> Workspace:
    work: Workspace | None = getattr(_threads, "workspace", None)
    if work is None or len(work.tracing.marks) <= len(obstacles.faces) or len(work.pieces) < len(obstacles.pieces):
        marks, pieces = np.zeros(2 * len(obstacles.faces) + 1, np.int64), np.zeros(2 * len(obstacles.pieces), np.int64)
        tracing = Tracing(new_edge_queue(), np.zeros(BEAM_SHAPE), np.zeros(MOST_CONSTRAINTS, CONSTRAINT), marks)
        work = Workspace(new_cells(), tracing, np.zeros(MOST_CONSTRAINTS, CONSTRAINT), np.zeros(MOST_HITS, HIT), pieces)
        _threads.workspace = work
    return work
