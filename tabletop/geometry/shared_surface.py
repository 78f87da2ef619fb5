"""The surfaces of many solids in one set of arrays, which is how kernels need them."""

import threading
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from .box_tree import NODE
from .solid import FACE, Solid, Surface
from .topology import OPEN

_STORES_KEPT = 2
# A store has this much room for its size, so that a new wall beside a dense mesh does not copy the mesh.
_SPARE = 1.25


class _Store(NamedTuple):
    surface: Surface
    roots: dict[Solid, int]  # the first node of each solid's tree
    room: Surface  # the arrays that `surface` is the start of


_recent: list[_Store] = []
_lock = threading.Lock()


def surface_holding(solids: Iterable[Solid]) -> tuple[Surface, dict[Solid, int]]:
    """A surface with at least these solids, and their roots. Joining copies triangles, so recent stores are reused."""
    wanted = dict.fromkeys(solids)
    for store in tuple(_recent):
        if wanted.keys() <= store.roots.keys():
            return store.surface, store.roots
    faces, nodes = _room_for(wanted)
    with _lock:
        start = next((store for store in _recent if _can_take(store, wanted)), None) or _empty(faces, nodes)
        store = _extended(start, [solid for solid in wanted if solid not in start.roots])
        others = (old for old in _recent if old is not start and not old.roots.keys() <= wanted.keys())
        _recent[:] = [store, *others][:_STORES_KEPT]
    return store.surface, store.roots


def _room_for(solids: Collection[Solid]) -> tuple[int, int]:
    return sum(len(solid.faces) for solid in solids), sum(len(solid.surface.nodes) for solid in solids)


def _can_take(store: _Store, wanted: Collection[Solid]) -> bool:
    """Whether it has room for the solids, and is still mostly wanted, lest it keep another table's meshes alive."""
    faces, nodes = _room_for({*wanted, *store.roots})
    return faces <= min(len(store.room.faces), _SPARE * _room_for(wanted)[0]) and nodes <= len(store.room.nodes)


def _empty(faces: int, nodes: int) -> _Store:
    faces, nodes = int(_SPARE * faces), int(_SPARE * nodes)
    room = Surface(np.empty((faces, 3, 3)), np.empty(faces, FACE), np.empty(nodes, NODE))
    return _Store(Surface(*(each[:0] for each in room)), {}, room)


def _extended(store: _Store, solids: list[Solid]) -> _Store:
    """The store with these solids added. It writes only beyond the old end, as other threads may still be reading."""
    room, roots, first, root = store.room, dict(store.roots), len(store.surface.faces), len(store.surface.nodes)
    for solid in solids:
        last, end = first + len(solid.faces), root + len(solid.surface.nodes)
        room.triangles[first:last], room.faces[first:last], room.nodes[root:end] = solid.surface
        neighbours, nodes = room.faces["neighbours"][first:last], room.nodes[root:end]
        neighbours[neighbours != OPEN] += first
        is_leaf = nodes["last"] > 0
        nodes["after"] += root
        nodes["first"][is_leaf] += first
        nodes["last"][is_leaf] += first
        roots[solid], first, root = root, last, end
    return _Store(Surface(room.triangles[:first], room.faces[:first], room.nodes[:root]), roots, room)
