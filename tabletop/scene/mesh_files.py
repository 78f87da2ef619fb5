"""Reads a mesh file into a repaired solid, in inches with z up."""

import weakref
from pathlib import Path

import numpy as np

from ..geometry.arrays import Floats
from ..geometry.repair import repair
from ..geometry.solid import Solid
from .errors import SceneError
from .shapes import Mesh
from .units import PER_INCH

SUFFIXES = (".stl", ".obj", ".gltf", ".glb", ".3mf", ".ply")
LARGEST_FILE = 500_000_000
MOST_TRIANGLES = 5_000_000
WIDEST, NARROWEST = 600.0, 0.02

# Copies of a piece, and reloads of a scene, share a solid for as long as anything uses it.
_in_use: weakref.WeakValueDictionary[tuple[object, ...], Solid] = weakref.WeakValueDictionary()


def usual_up(file: Path) -> str:
    return "y" if file.suffix.lower() in (".gltf", ".glb") else "z"


def load_mesh(file: Path, units: str | None, scaled_to: float | None, up: str) -> Mesh:
    try:
        status = file.stat()
    except (OSError, ValueError) as error:
        raise SceneError(f"cannot open {file}: {getattr(error, 'strerror', error)}") from error
    key = file, status.st_mtime_ns, status.st_size, units, scaled_to, up
    solid = _in_use.get(key)
    if solid is None:
        vertices, faces, repairs = repair(_fitted(read_triangles(file), file, units, scaled_to, up))
        if not len(faces):
            raise SceneError(f"{file.name} holds no triangles with any area")
        solid = _in_use[key] = Solid(vertices, faces, repairs)
    return Mesh(file, units, scaled_to, up, solid)


def read_triangles(file: Path) -> Floats:
    """Shape (n, 3, 3), in the file's own units, with its node transforms applied."""
    import trimesh

    if file.suffix.lower() not in SUFFIXES:
        raise SceneError(f"{file.name} is not a kind of mesh that tabletop reads. Choose from: {', '.join(SUFFIXES)}")
    if not file.is_file() or not 0 < file.stat().st_size <= LARGEST_FILE:
        raise SceneError(f"{file.name} is empty, not a file, or over the limit of {LARGEST_FILE // 10**6} MB")
    try:
        triangles = np.array(trimesh.load_scene(file, process=False, skip_materials=True).to_mesh().triangles, float)
    except Exception as error:  # each of trimesh's readers fails in ways of its own
        raise SceneError(f"{file.name} is damaged, cut off or lacks a file that it needs ({error})") from error
    if not len(triangles):
        raise SceneError(f"{file.name} holds no triangles: it may be cut off, or not really {file.suffix}")
    if len(triangles) > MOST_TRIANGLES:
        raise SceneError(f"{file.name} has {len(triangles):,} triangles, over the limit of {MOST_TRIANGLES:,}")
    if not np.isfinite(triangles).all():
        raise SceneError(f"{file.name} has corners that are not finite numbers")
    return triangles


def _fitted(triangles: Floats, file: Path, units: str | None, scaled_to: float | None, up: str) -> Floats:
    if up == "y":
        triangles = triangles[:, :, (0, 2, 1)] * (1, -1, 1)
    low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
    if scaled_to is not None and high[2] == low[2]:
        raise SceneError(f"{file.name} is flat, so it cannot be scaled to a height. Check `up`, or give `units`")
    factor = scaled_to / (high - low)[2] if scaled_to is not None else 1 / PER_INCH[units or "in"]
    size = (high - low).max() * factor
    if not NARROWEST <= size <= WIDEST:
        raise SceneError(f'{file.name} would be {size:.3g}" across. Check its `units`, or give a `height`')
    return (triangles - (*(low[:2] + high[:2]) / 2, low[2])) * factor + 0.0
