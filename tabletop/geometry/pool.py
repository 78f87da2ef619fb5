"""The surfaces of many solids in one set of arrays, which is how kernels need them."""

import threading
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .box_tree import NODE
from .solid import FACE, Solid, Surface
from .topology import OPEN

_POOLS_KEPT = 2


class Pool(NamedTuple):
    surface: Surface
    roots: dict[Solid, int]  # the first node of each solid's tree


_recent: list[Pool] = []
_lock = threading.Lock()


def pool_holding(solids: Iterable[Solid]) -> Pool:
    """A pool with at least these solids. Joining copies every triangle, so a recent pool is reused if it will do."""
    wanted = dict.fromkeys(solids)
    for pool in tuple(_recent):
        if wanted.keys() <= pool.roots.keys():
            return pool
    pool = _join(list(wanted))
    with _lock:
        _recent[:] = [pool, *(old for old in _recent if not old.roots.keys() <= wanted.keys())][:_POOLS_KEPT]
    return pool


def _join(solids: list[Solid]) -> Pool:
    pool = Surface(
        np.empty((sum(len(solid.faces) for solid in solids), 3, 3)),
        np.empty(sum(len(solid.faces) for solid in solids), FACE),
        np.empty(sum(len(solid.surface.nodes) for solid in solids), NODE),
    )
    roots, first, root = {}, 0, 0
    for solid in solids:
        last, end = first + len(solid.faces), root + len(solid.surface.nodes)
        pool.triangles[first:last], pool.faces[first:last], pool.nodes[root:end] = solid.surface
        neighbours, nodes = pool.faces["neighbours"][first:last], pool.nodes[root:end]
        neighbours[neighbours != OPEN] += first
        is_leaf = nodes["last"] > 0
        nodes["after"] += root
        nodes["first"][is_leaf] += first
        nodes["last"][is_leaf] += first
        roots[solid], first, root = root, last, end
    return Pool(pool, roots)
