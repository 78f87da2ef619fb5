"""Reads a mesh file into a repaired solid, in inches with z up."""

import json
import weakref
from dataclasses import astuple, dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from ...geometry import Floats, Vec
from ...geometry.obstacles import Placed
from ...geometry.repair import repair
from ...geometry.simplify import MOST_DRAWN
from ...geometry.solid import Solid
from ...progress import report
from ...scene import SceneError, reading
from ...scene import parsers as read
from ...scene.names import pick
from ...scene.shapes import Box, Mesh, MeshRecipe, solid_of
from ...scene.skin import Skin
from ...scene.units import PER_INCH
from . import cache
from .cutting import without
from .formats import count_triangles, read_soup
from .soup import Part, Soup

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
    is_a_table: bool
    is_coloured: bool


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
    return _summary(file)


def _summary(file: Path) -> MeshSummary:
    count_triangles(file)  # which refuses a file that is not worth reading
    content = cache.content_key(file)
    if kept := cache.recall(content):
        low, high, triangles, materials, *rest = json.loads(str(kept["survey"]))
        return MeshSummary(tuple(low), tuple(high), triangles, tuple(materials), *rest)
    soup = _soup(file, content)
    groups = [part.triangles for part in soup.parts]
    low, high = map(tuple, _bounds(np.concatenate([_bounds(group) for group in groups])).tolist())
    is_coloured = any(part.colours is not None or part.texture for part in soup.parts)
    found = MeshSummary(low, high, sum(map(len, groups)), soup.materials, soup.units, soup.is_a_table, is_coloured)
    if found.triangles >= cache.WORTH_KEEPING:
        cache.keep(content, {"survey": json.dumps(astuple(found))})
    return found


def solid_key(recipe: MeshRecipe) -> tuple[object, ...]:
    """A key that is equal for recipes that give one solid."""
    size = (None, float(recipe.scaled_to)) if recipe.scaled_to else (PER_INCH[recipe.units or "in"], None)
    return cache.content_key(recipe.file), *size, recipe.up, recipe.leave_out, recipe.mirrored, recipe.doorways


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
    return Mesh(
        **vars(recipe), solid=solid, triangles_in_file=in_file, load=load_mesh, skin=partial(_skin, recipe, solid)
    )


def _repaired(recipe: MeshRecipe) -> Solid:
    file = recipe.file
    triangles = np.concatenate([part.triangles for part in _fitted_parts(recipe)])
    report(0.15, f"Welding and repairing {len(triangles):,} triangles")
    vertices, faces, repairs = repair(triangles)
    if recipe.doorways and len(faces):
        vertices, faces, _ = repair(_with_doorways(vertices[faces], recipe))
    if not len(faces):
        raise SceneError(f"{file.name} holds no triangles with any area")
    return Solid(vertices, faces, repairs)


@lru_cache(maxsize=1)
def _soup(file: Path, content: str) -> Soup:
    """The file's triangles. The last are kept, so that a guess at its units and each correction need not parse it."""
    return read_soup(file)


def _with_doorways(triangles: Floats, recipe: MeshRecipe) -> Floats:
    height, mirror = triangles[:, :, 2].max(), (-1 if recipe.mirrored else 1, 1, 1)
    boxes = (Placed(solid_of(Box(*size)), at, turn) for at, size, turn in recipe.doorways)
    left = without(triangles, [box.to_table(box.solid.triangles) * height * mirror for box in boxes])
    if left is None or not len(left):
        raise SceneError(f"no doorway can be cut in {recipe.file.name}, which is not watertight")
    return left


@lru_cache(maxsize=64)
def _skin(recipe: MeshRecipe, solid: Solid) -> Skin:
    """The mesh's own colours. Rulings have no need of them, so no failure to read them is an error."""
    try:
        return _read_skin(recipe, solid)
    except SceneError as error:
        return Skin(problems=(f"Its colours are not shown: {error}.",))


def _read_skin(recipe: MeshRecipe, solid: Solid) -> Skin:
    if recipe.file.suffix.lower() == ".stl" or not _summary(recipe.file).is_coloured:
        return Skin()
    from .skins import skin_of  # Pillow is slow to import

    is_as_read = len(solid.faces) <= MOST_DRAWN and not recipe.doorways
    return skin_of(_fitted_parts(recipe), None if is_as_read else solid.simplified)


def _fitted_parts(recipe: MeshRecipe) -> list[Part]:
    """The parts that are kept, upright and in inches, centred and resting on the table."""
    file = recipe.file
    parts = _kept_parts(_soup(file, cache.content_key(file)), recipe.leave_out, file)
    parts = [part._replace(triangles=upright(part.triangles, recipe.up)) for part in parts]
    parts = [part.placed(np.diag((-1.0, 1, 1, 1))) for part in parts] if recipe.mirrored else parts
    low, high = _bounds(np.concatenate([_bounds(part.triangles) for part in parts]))
    factor, origin = _scale(high - low, recipe), (*(low[:2] + high[:2]) / 2, low[2])
    return [part._replace(triangles=(part.triangles - origin) * factor + 0.0) for part in parts]


def _kept_parts(soup: Soup, leave_out: tuple[str, ...], file: Path) -> list[Part]:
    named = soup.materials
    with reading(f"{file.name}: leave_out"):
        left_out = {name if name in named else pick(name, named, "material") for name in leave_out}
        kept = [part for part in soup.parts if part.material not in left_out]
        if not kept:
            raise SceneError("that leaves nothing of it")
    return kept


def _bounds(points: Floats) -> Floats:
    return np.array([(points[..., axis].min(), points[..., axis].max()) for axis in range(3)], float).T


def _scale(extent: Floats, recipe: MeshRecipe) -> float:
    file, scaled_to = recipe.file, recipe.scaled_to
    if scaled_to is not None and not extent[2]:
        raise SceneError(f"{file.name} is flat, so it cannot be scaled to a height. Check `up`, or give `units`")
    factor = scaled_to / extent[2] if scaled_to is not None else 1 / PER_INCH[recipe.units or "in"]
    size = extent.max() * factor
    if not NARROWEST <= size <= WIDEST:
        raise SceneError(f'{file.name} would be {size:.3g}" across. Check its `units`, or give a `height`')
    return factor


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
