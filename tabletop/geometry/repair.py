"""Closes the flaws in a real mesh that would let sight through where the printed piece would not.

Repair adds surface and never removes any, so a line that clears the repaired mesh clears the file's. trimesh is several
times slower at joining corners, far slower at turning faces over, and fills holes by their sides and not their width.
"""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from . import topology
from .arrays import Flags, Floats, Ints
from .tolerances import CLEARANCE, FOOT_GAP, MISSING_TRIANGLE, PINHOLE, WELD


@dataclass(frozen=True)
class Repairs:
    welded_vertices: int = 0
    filled_holes: int = 0
    foot_gap: float = 0.0  # the tallest gap closed under the piece, in inches
    open_holes: int = 0  # too big to fill: rims of one-sided surfaces, or real damage


def repair(triangles: Floats) -> tuple[Floats, Ints, Repairs]:
    """Vertices and faces for an (n, 3, 3) soup in inches, whose lowest point is at z = 0."""
    vertices, faces = _join_equal_corners(triangles)
    welded = filled = left_open = 0
    # Finding open edges is most of the work, and most printed pieces have none.
    rims = _open_edges(faces)
    if len(rims[0]):
        faces, welded = _weld(vertices, topology.wound_alike(vertices, faces))
        faces = topology.wound_alike(vertices, faces) if welded else faces
    faces = _facing_out(vertices, faces)
    if len(rims[0]):
        vertices, faces, filled, left_open = _fill_pinholes(vertices, faces)
        rims = _open_edges(faces)
    vertices, faces, foot_gap = _close_foot(vertices, faces, *rims)
    return *topology.without_unused(vertices, faces), Repairs(welded, filled, foot_gap, left_open)


def _join_equal_corners(triangles: Floats) -> tuple[Floats, Ints]:
    corners = triangles.reshape(-1, 3)
    # Sorting one number is several times quicker than sorting by three. Equal corners get equal numbers.
    keys = corners[:, 0] + corners[:, 1] * math.pi + corners[:, 2] * math.e**3
    order = np.argsort(keys)
    is_new = _differs_from_last(corners[order])
    if (is_new[1:] & (np.diff(keys[order]) == 0)).any():
        order = np.lexsort(corners.T)
        is_new = _differs_from_last(corners[order])
    index = np.empty(len(corners), np.int64)
    index[order] = np.cumsum(is_new) - 1
    return corners[order[is_new]], topology.without_collapsed(index.reshape(-1, 3))


def _differs_from_last(corners: Floats) -> Flags:
    differs = corners[1:] != corners[:-1]
    return np.r_[True, differs[:, 0] | differs[:, 1] | differs[:, 2]]


def _open_edges(faces: Ints) -> tuple[Ints, Ints]:
    starts, ends = topology.half_edges(faces)
    is_open = topology.twins(faces) == topology.OPEN
    return starts[is_open], ends[is_open]


def _weld(vertices: Floats, faces: Ints) -> tuple[Ints, int]:
    loose = np.unique(_open_edges(faces))
    if not len(loose):
        return faces, 0
    pairs = scipy.spatial.KDTree(vertices[loose]).query_pairs(WELD, output_type="ndarray")
    clusters = topology.group_labels(len(loose), pairs[:, 0], pairs[:, 1])
    leaders = loose[np.unique(clusters, return_index=True)[1]][clusters]
    # A chain of near neighbours can be long: no vertex may travel further than the tolerance.
    moves = (leaders != loose) & (np.linalg.norm(vertices[leaders] - vertices[loose], axis=1) <= WELD)
    renamed = np.arange(len(vertices))
    renamed[loose[moves]] = leaders[moves]
    return topology.without_collapsed(renamed[faces]), int(moves.sum())


def _facing_out(vertices: Floats, faces: Ints) -> Ints:
    triangles = vertices[faces]
    volume = np.einsum("ij,ij->", triangles[:, 0], topology.area_vectors(triangles))
    return faces if volume >= 0 else faces[:, ::-1]


def _fill_pinholes(vertices: Floats, faces: Ints) -> tuple[Floats, Ints, int, int]:
    """Cap each small loop of open edges with a fan. Also returns how many loops were filled, and left."""
    starts, ends = _open_edges(faces)
    if not len(starts):
        return vertices, faces, 0, 0
    loops = np.unique(topology.group_labels(len(vertices), starts, ends)[starts], return_inverse=True)[1]
    sides = np.bincount(loops)
    centres = np.stack([np.bincount(loops, vertices[starts, axis]) for axis in range(3)], axis=1) / sides[:, None]
    radii = np.zeros(len(sides))
    np.maximum.at(radii, loops, np.linalg.norm(vertices[starts] - centres[loops], axis=1))
    small = 2 * radii <= np.where(sides == 3, MISSING_TRIANGLE, PINHOLE)
    fans = np.stack([ends, starts, len(vertices) + loops], axis=1)[small[loops]]
    return np.vstack([vertices, centres]), np.vstack([faces, fans]), int(small.sum()), int((~small).sum())


def _close_foot(vertices: Floats, faces: Ints, starts: Ints, ends: Ints) -> tuple[Floats, Ints, float]:
    """Put a plug under every sole, and a curtain under every open rim, that hovers just off the table.

    `starts` and `ends` are those of the open edges.
    """
    heights = vertices[:, 2]
    tops = heights[faces].max(axis=1)
    hovering = faces[(tops > CLEARANCE) & (tops <= FOOT_GAP)]
    normals = topology.area_vectors(vertices[hovering])
    soles = hovering[normals[:, 2] < -0.5 * np.linalg.norm(normals, axis=1)]
    rim_tops = np.maximum(heights[starts], heights[ends])
    is_low = (rim_tops > CLEARANCE) & (rim_tops <= FOOT_GAP)
    starts, ends = starts[is_low], ends[is_low]
    if not len(soles) and not len(starts):
        return vertices, faces, 0.0
    # Plugs get vertices of their own, so that the piece above stays one closed surface.
    copied, grounded = len(vertices), 2 * len(vertices)
    sole_starts, sole_ends = _open_edges(soles)
    added = [
        soles[:, ::-1] + copied,
        soles + grounded,
        _curtain(sole_starts + copied, sole_ends + copied, grounded - copied),
        _curtain(ends, starts, grounded),
    ]
    gap = float(heights[np.r_[soles.ravel(), starts, ends]].max())
    return np.vstack([vertices, vertices, vertices * (1, 1, 0)]), np.vstack([faces, *added]), gap


def _curtain(starts: Ints, ends: Ints, to_ground: int) -> Ints:
    return np.r_[np.c_[starts, ends, ends + to_ground], np.c_[starts, ends + to_ground, starts + to_ground]]
