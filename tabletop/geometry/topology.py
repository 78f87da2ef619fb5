"""How a mesh's triangles join up. Half-edge 3t + k runs from corner k of triangle t to the next corner.

Every ruling needs this, so it does without trimesh and SciPy, which are slow to import.
"""

import numpy as np

from .arrays import Floats, Ints
from .compiler import EntryPoint, kernel

OPEN = -1


def group_labels(count: int, first: Ints, second: Ints) -> Ints:
    """A label for each of `count` things, shared by those that the pairs link."""
    labels = np.arange(count)
    _label_groups(np.array([first, second], np.int64), labels)
    return labels


@EntryPoint
def _label_groups(links: Ints, leaders: Ints) -> None:
    """Joins each linked pair under its lowest member, then replaces `leaders` with the groups' numbers, in order."""
    for link in range(links.shape[1]):
        one, other = _leader_of(leaders, links[0, link]), _leader_of(leaders, links[1, link])
        leaders[max(one, other)] = min(one, other)
    groups = 0
    for thing in range(len(leaders)):
        if leaders[thing] == thing:
            leaders[thing] = groups
            groups += 1
        else:
            leaders[thing] = leaders[leaders[thing]]


@kernel
def _leader_of(leaders: Ints, thing: int) -> int:
    while leaders[thing] != thing:
        leaders[thing] = leaders[leaders[thing]]
        thing = leaders[thing]
    return thing


def half_edges(faces: Ints) -> tuple[Ints, Ints]:
    """The vertex at which each half-edge starts, and at which it ends."""
    return faces.ravel(), np.roll(faces, -1, axis=1).ravel()


def area_vectors(triangles: Floats) -> Floats:
    """Each triangle's normal, as long as its area."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2


def without_collapsed(faces: Ints) -> Ints:
    first, second, third = faces.T
    return faces[(first != second) & (second != third) & (third != first)]


def without_unused(vertices: Floats, faces: Ints) -> tuple[Floats, Ints]:
    is_used = np.zeros(len(vertices), bool)
    is_used[faces] = True
    return vertices[is_used], (np.cumsum(is_used) - 1)[faces]


def _edge_keys(starts: Ints, ends: Ints) -> Ints:
    return np.minimum(starts, ends) << 31 | np.maximum(starts, ends)


def twins(faces: Ints) -> Ints:
    """For each half-edge, one that runs back along it, or OPEN.

    Where more than two triangles share an edge they are paired off in order. Any pairing serves the proof,
    which needs only that paired edges cancel.
    """
    starts, ends = half_edges(faces)
    keys = _edge_keys(starts, ends) << 1 | (starts > ends)
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    result = np.full(len(keys), OPEN)
    if len(keys) % 2 == 0 and (keys[::2] ^ 1 == keys[1::2]).all():  # watertight, so no searching is needed
        result[order[::2]], result[order[1::2]] = order[1::2], order[::2]
        return result
    rank = np.arange(len(keys)) - np.searchsorted(keys, keys)
    partner = np.searchsorted(keys, keys ^ 1) + rank
    paired = np.append(keys, -1)[np.minimum(partner, len(keys))] == keys ^ 1
    result[order[paired]] = order[partner[paired]]
    return result


def wound_alike(vertices: Floats, faces: Ints) -> Ints:
    """The faces, with a minority turned over wherever neighbours disagree about which side is out."""
    starts, ends = half_edges(faces)
    keys = _edge_keys(starts, ends)
    order = np.argsort(keys)
    _, first, sharers = np.unique(keys[order], return_index=True, return_counts=True)
    one, other = order[first[sharers == 2]], order[first[sharers == 2] + 1]
    disagree = starts[one] == starts[other]
    if not disagree.any():
        return faces
    # Each triangle has two sides, 2t and 2t + 1. Sides that continue each other get one label.
    front, continued = 2 * (one // 3), 2 * (other // 3) + disagree
    sides = group_labels(2 * len(faces), np.r_[front, front + 1], np.r_[continued, continued ^ 1]).reshape(-1, 2)
    areas = np.linalg.norm(area_vectors(vertices[faces]), axis=1)
    votes = np.bincount(sides[:, 0], areas, minlength=sides.max() + 1)[sides]
    outvoted = (votes[:, 1] > votes[:, 0]) | ((votes[:, 1] == votes[:, 0]) & (sides[:, 1] < sides[:, 0]))
    return np.where(outvoted[:, None], faces[:, ::-1], faces)
