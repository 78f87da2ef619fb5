"""What every mesh reader returns, and the limits that they share."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, AnyStr

import numpy as np

from ...errors import NO_MEMORY, SceneError
from ...geometry import Floats

LARGEST_FILE = 500_000_000
MOST_TRIANGLES, MOST_PLACED = 4_000_000, 10_000
UNNAMED = ""
_UNITS = {"millimeter": "mm", "centimeter": "cm", "meter": "m", "inch": "in", "foot": "ft"}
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
    """The starts and ends of stretches to search in turn, as a list of all the finds would fill the memory."""
    while (end := text.find(divider, start + _BLOCK)) >= 0:
        yield start, end
        start = end
    yield start, len(text)


@contextmanager
def damage_explained() -> Iterator[None]:
    """Turns any error of a parser into a SceneError, since each fails in ways of its own."""
    try:
        with np.errstate(all="ignore"):
            yield
    except SceneError:
        raise
    except MemoryError as error:
        raise SceneError(NO_MEMORY) from error
    except Exception as error:
        raise SceneError(f"is damaged or cut off ({type(error).__name__}: {error!s:.100})") from error


def read_with_trimesh(raw: bytes, file_type: str, **options: Any) -> Soup:
    """The triangles of every mesh that the file places. Of these formats, only 3MF keeps to the units it states."""
    import trimesh

    scene = trimesh.load_scene(io.BytesIO(raw), file_type=file_type, process=False, **options)
    placed = [(matrix, scene.geometry[name]) for matrix, name in map(scene.graph.get, scene.graph.nodes_geometry)]
    meshes = [(matrix, mesh) for matrix, mesh in placed if len(getattr(mesh, "faces", ()))]
    check_count(sum(len(mesh.faces) for _, mesh in meshes))
    groups: dict[str, list[Floats]] = {}
    for matrix, mesh in meshes:
        vertices, faces = np.asarray(mesh.vertices), np.asarray(mesh.faces)
        if faces.min() < 0 or faces.max() >= len(vertices):
            raise SceneError("is damaged: a face uses a corner that is not there")
        if len(vertices) > faces.size:  # parts may share one long list of corners, and each use a few
            vertices, faces = vertices[faces.ravel()], np.arange(faces.size).reshape(faces.shape)
        faces = faces[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else faces
        material = getattr(getattr(mesh.visual, "material", None), "name", None) or UNNAMED
        groups.setdefault(material, []).append(trimesh.transform_points(vertices, matrix)[faces])
    units = _UNITS.get(str(scene.units).rstrip("s")) if file_type == "3mf" else None
    return Soup({material: np.concatenate(parts) for material, parts in groups.items()}, units)
