"""What every mesh reader returns, and the limits that they share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, AnyStr

import numpy as np

from ...geometry.arrays import Floats, Ints
from ...scene.errors import NO_MEMORY, SceneError

LARGEST_FILE = 500_000_000
MOST_TRIANGLES, MOST_PLACED = 4_000_000, 10_000
UNNAMED = ""
_BLOCK = 1_000_000


@dataclass(frozen=True)
class Soup:
    """Loose triangles, shape (n, 3, 3), in the file's own units and axes, with its node transforms applied."""

    by_material: Mapping[str, Floats]
    units: str | None = None  # only where the format states them and programs keep to it


def check_count(triangles: int) -> None:
    if triangles > MOST_TRIANGLES:
        raise SceneError(f"has {triangles:,} triangles or more, over the limit of {MOST_TRIANGLES:,}")


def check_placed(objects: int) -> None:
    if objects > MOST_PLACED:
        raise SceneError(f"is made of over {MOST_PLACED:,} objects, which is the limit. Export it as one")


def blocks(text: AnyStr, divider: AnyStr, start: int = 0) -> Iterator[tuple[int, int]]:
    """Where to start and end each search. A list of all the finds would take many times the file's memory."""
    while (end := text.find(divider, start + _BLOCK)) >= 0:
        yield start, end
        start = end
    yield start, len(text)


@contextmanager
def damage_explained() -> Iterator[None]:
    """Each parser fails in ways of its own."""
    try:
        with np.errstate(all="ignore"):
            yield
    except SceneError:
        raise
    except MemoryError as error:
        raise SceneError(NO_MEMORY) from error
    except Exception as error:
        raise SceneError(f"is damaged or cut off ({type(error).__name__}: {error!s:.100})") from error


def soup_of(scene: Any, units: str | None = None) -> Soup:
    """From a trimesh scene."""
    placed = [(matrix, scene.geometry[name]) for matrix, name in map(scene.graph.get, scene.graph.nodes_geometry)]
    meshes = [(matrix, mesh) for matrix, mesh in placed if len(getattr(mesh, "faces", ()))]
    check_count(sum(len(mesh.faces) for _, mesh in meshes))
    groups: dict[str, list[Floats]] = {}
    for matrix, mesh in meshes:
        faces = mesh.faces[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else mesh.faces
        if faces.min() < 0 or faces.max() >= len(mesh.vertices):
            raise SceneError("is damaged: a face uses a corner that is not there")
        material = getattr(getattr(mesh.visual, "material", None), "name", None) or UNNAMED
        groups.setdefault(material, []).append(_placed(np.asarray(mesh.vertices), np.asarray(faces), matrix))
    return Soup({material: np.concatenate(parts) for material, parts in groups.items()}, units)


def _placed(vertices: Floats, faces: Ints, matrix: Floats) -> Floats:
    """Parts may share one long list of corners, and each use a few."""
    if len(vertices) > faces.size:
        used, renumbered = np.unique(faces, return_inverse=True)
        vertices, faces = vertices[used], renumbered.reshape(faces.shape)
    return (vertices @ matrix[:3, :3].T + matrix[:3, 3])[faces]
