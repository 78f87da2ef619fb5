"""Reads a mesh file into a repaired solid, in inches with z up."""

import json
import weakref
from dataclasses import astuple, dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from ...geometry import Floats, Vec
from ...geometry.repair import repair
from ...geometry.solid import Solid
from ...progress import report
from ...scene import SceneError, reading
from ...scene import parsers as read
from ...scene.names import pick
from ...scene.shapes import Mesh, MeshRecipe
from ...scene.units import PER_INCH
from . import cache
from .formats import count_triangles, read_soup
from .soup import UNNAMED, Soup

WIDEST, NARROWEST = 600.0, 0.02
UNITS = ("mm", "cm", "m", "in", "ft")
# For each axis of the file that may point up: the file's axes that become x, y and z, and their signs.
UP_AXES = {
    "z": ((0, 1, 2), (1, 1, 1)),
    "y": ((0, 2, 1), (1, -1, 1)),
    "x": ((2, 1, 0), (-1, 1, 1)),
    "-z": ((0, 1, 2), (1, -1, -1)),
    "-y": ((0, 2, 1), (1, 1, -1)),
    "-x": ((2, 1, 0), (1, 1, -1)),
}

# Copies of a piece, and reloads of a scene, share a solid for as long as anything uses it.
_in_use: weakref.WeakValueDictionary[tuple[object, ...], Solid] = weakref.WeakValueDictionary()


@dataclass(frozen=True)
class MeshSummary:
    """What a file holds, in its own units and axes."""

    low: Vec
    high: Vec
    triangles: int
    materials: tuple[str, ...]
    units: str | None  # if the file states them


def usual_up(file: Path) -> str:
    return "y" if file.suffix.lower() in (".gltf", ".glb") else "z"


def unit(value: object) -> str:
    typed = read.text(value).strip().lower()
    return typed if typed in PER_INCH else pick(typed, UNITS, "unit")


def up_axis(value: object) -> str:
    typed = read.text(value).strip().lower().replace("−", "-").removeprefix("+")
    if typed not in UP_AXES:
        raise SceneError(f"unknown axis {value!r}. Choose from: {', '.join(UP_AXES)}.")
    return typed


def upright(points: Floats, up: str) -> Floats:
    """The points with the `up` axis turned to z. Not by trimesh, which a ruling on an STL would then have to import."""
    axes, signs = UP_AXES[up]
    return points[..., axes] * np.array(signs, float)


def survey(file: Path) -> MeshSummary:
    report(0.0, f"Reading {file.name}")
    count_triangles(file)  # which refuses a file that is not worth reading
    content = cache.content_key(file)
    if kept := cache.recall(content):
        low, high, triangles, materials, units = json.loads(str(kept["survey"]))
        return MeshSummary(tuple(low), tuple(high), triangles, tuple(materials), units)
    soup = _soup(file, content)
    groups = [group for group in soup.by_material.values() if len(group)]
    low, high = map(tuple, _bounds(np.concatenate([_bounds(group) for group in groups])).tolist())
    materials = tuple(name for name in soup.by_material if name != UNNAMED)
    found = MeshSummary(low, high, sum(map(len, groups)), materials, soup.units)
    if found.triangles >= cache.WORTH_KEEPING:
        cache.keep(content, {"survey": json.dumps(astuple(found))})
    return found


def solid_key(recipe: MeshRecipe) -> tuple[object, ...]:
    """A key that is equal for recipes that give one solid."""
    size = (None, float(recipe.scaled_to)) if recipe.scaled_to else (PER_INCH[recipe.units or "in"], None)
    return cache.content_key(recipe.file), *size, recipe.up, recipe.leave_out, recipe.mirrored


def load_mesh(recipe: MeshRecipe) -> Mesh:
    file = recipe.file
    report(0.0, f"Reading {file.name}")
    in_file, key = count_triangles(file), solid_key(recipe)
    solid = _in_use.get(key) or cache.recall_solid(key)
    if solid is None:
        solid = _repaired(recipe)
        _prepare(solid, key, file)
    _in_use[key] = solid
    report(1.0, f"Read {file.name}")
    return Mesh(**vars(recipe), solid=solid, triangles_in_file=in_file, load=load_mesh)


def _repaired(recipe: MeshRecipe) -> Solid:
    file = recipe.file
    triangles = upright(_kept_triangles(_soup(file, cache.content_key(file)), recipe.leave_out, file), recipe.up)
    triangles = triangles[:, ::-1] * (-1, 1, 1) if recipe.mirrored else triangles
    triangles = _fitted(triangles, file, recipe.units, recipe.scaled_to)
    report(0.15, f"Welding and repairing {len(triangles):,} triangles")
    vertices, faces, repairs = repair(triangles)
    if not len(faces):
        raise SceneError(f"{file.name} holds no triangles with any area")
    return Solid(vertices, faces, repairs)


@lru_cache(maxsize=1)
def _soup(file: Path, content: str) -> Soup:
    """The file's triangles. The last are kept, so that a guess at its units and each correction need not parse it."""
    return read_soup(file)


def _kept_triangles(soup: Soup, leave_out: tuple[str, ...], file: Path) -> Floats:
    named = [name for name in soup.by_material if name != UNNAMED]
    with reading(f"{file.name}: leave_out"):
        left_out = {name if name in named else pick(name, named, "material") for name in leave_out}
        kept = [triangles for name, triangles in soup.by_material.items() if name not in left_out and len(triangles)]
        if not kept:
            raise SceneError("that leaves nothing of it")
    return np.concatenate(kept)


def _bounds(points: Floats) -> Floats:
    return np.array([(points[..., axis].min(), points[..., axis].max()) for axis in range(3)], float).T


def _fitted(triangles: Floats, file: Path, units: str | None, scaled_to: float | None) -> Floats:
    low, high = _bounds(triangles)
    if scaled_to is not None and high[2] == low[2]:
        raise SceneError(f"{file.name} is flat, so it cannot be scaled to a height. Check `up`, or give `units`")
    factor = scaled_to / (high - low)[2] if scaled_to is not None else 1 / PER_INCH[units or "in"]
    size = (high - low).max() * factor
    if not NARROWEST <= size <= WIDEST:
        raise SceneError(f'{file.name} would be {size:.3g}" across. Check its `units`, or give a `height`')
    return np.ascontiguousarray((triangles - (*(low[:2] + high[:2]) / 2, low[2])) * factor + 0.0)


def _prepare(solid: Solid, key: object, file: Path) -> None:
    """Does a dense mesh's slow work now, behind the progress bar, and keeps it for next time."""
    if len(solid.faces) >= cache.WORTH_KEEPING:
        report(0.35, f"Indexing {file.name} for sight")
        _ = solid.index
        report(0.6, "Tracing its outline")
        _ = solid.outline
        report(0.8, "Making a lighter copy to draw")
        _ = solid.simplified
        report(0.95, "Keeping it for next time")
        cache.keep_solid(key, solid)
