"""Guesses how a mesh file is meant, and says what became of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from ...geometry import Vec
from ...scene.names import comparable
from ...scene.parsers import given
from ...scene.shapes import Mesh, size_of
from ...scene.units import PER_INCH
from ..meshes.loader import MeshSummary, survey, up_axis, upright, usual_up
from ..meshes.miniature import load_miniature, sole_of
from ..paths import absolute

# A file in no real unit is scaled to about a storey, or less if it would then be too wide.
_STOREY, _WIDEST_GUESS = 3.0, 12.0
# The longest side, in inches, of things that people put on a table.
_LIKELY = 0.4, 40.0
_SEE_THROUGH = ("glass", "pane", "transparent", "water")
_SMALLEST_BASE_MM = 20


@dataclass(frozen=True)
class MeshChoices:
    """What the user decided. Whatever is None is guessed."""

    units: str | None = None
    height: float | str | None = None  # scale it to this, whatever its units
    up: str | None = None
    leave_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class MeshGuess:
    units: str | None  # exactly one of `units` and `height` is set
    height: float | None
    up: str
    size: Vec  # in inches, if the guess is taken
    triangles: int
    materials: tuple[str, ...]
    see_through: tuple[str, ...]  # materials whose names suggest leaving them out
    reason: str


def guess_mesh(file: Path, up: str | None = None) -> MeshGuess:
    found = survey(file)
    up = up or _likely_up(file, found)
    extent = abs(upright(np.subtract(found.high, found.low), up))
    units, reason = _likely_units(file, found, float(extent.max()))
    height = None
    if units is None and extent[2] > 1e-3 * extent.max():
        height = round(min(_STOREY, _WIDEST_GUESS * float(extent[2] / extent.max())), 3)
    else:
        units = units or "in"
    x, y, z = (extent * (height / extent[2] if height else 1 / PER_INCH[units or "in"])).tolist()
    see_through = tuple(name for name in found.materials if any(word in name.lower() for word in _SEE_THROUGH))
    return MeshGuess(units, height, up, (x, y, z), found.triangles, found.materials, see_through, reason)


def _likely_up(file: Path, found: MeshSummary) -> str:
    """The axis that is up. OBJ and PLY have no rule, but a model usually stands on the zero of that axis."""
    if file.suffix.lower() not in (".obj", ".ply"):
        return usual_up(file)
    _, on_y, on_z = (abs(low) <= 0.01 * (high - low) for low, high in zip(found.low, found.high, strict=True))
    if on_y != on_z:
        return "y" if on_y else "z"
    return "y" if file.suffix.lower() == ".obj" else "z"


def _likely_units(file: Path, found: MeshSummary, longest: float) -> tuple[str | None, str]:
    def suits(units: str) -> bool:
        return _LIKELY[0] <= longest / PER_INCH[units] <= _LIKELY[1]

    if found.units and (found.is_a_table or longest / PER_INCH[found.units] <= _LIKELY[1]):
        return found.units, "the file states its units"
    is_gltf = file.suffix.lower() in (".gltf", ".glb")
    if is_gltf and suits("m") and longest < 0.5:
        return "m", "glTF is in metres, and this is the size of a model"
    if suits("mm") and not is_gltf:
        return "mm", "files for printing are nearly always in millimetres"
    if suits("in") and file.suffix.lower() == ".stl":
        return "in", "it would be tiny in millimetres"
    return None, "its units are not those of a model, so check its height"


def mesh_keys(file: Path, choices: MeshChoices) -> tuple[dict[str, Any], list[str]]:
    """Its [[terrain]] keys, and notes on what was guessed."""
    guess = guess_mesh(file, choices.up and up_axis(choices.up))
    sizing = {"height": choices.height} if choices.height is not None else given({"units": choices.units})
    notes = []
    if not sizing:
        sizing = given({"units": guess.units, "height": guess.height})
        taken = f"that its units are {guess.units}" if guess.units else f'a height of {guess.height:g}"'
        notes.append(f"Guessed {taken}: {guess.reason}.")
    if not choices.up:
        notes.append(f"Guessed that {guess.up} is up.")
    if guess.materials:
        notes.append(f"Materials: {', '.join(guess.materials)}.")
    left_out = set(map(comparable, choices.leave_out))
    blocking = (name for name in guess.see_through if comparable(name) not in left_out)
    notes += [f"{name!r} blocks sight unless it is left out." for name in blocking]
    return {"mesh": str(file), **sizing, "up": guess.up, **given({"leave_out": choices.leave_out})}, notes


def mesh_report(mesh: Mesh) -> list[str]:
    """Its size, and what repair did and could not do, a sentence each."""
    repairs, size = mesh.solid.repairs, " x ".join(f'{side:.2f}"' for side in size_of(mesh))
    islands = shapely.get_num_geometries(mesh.outline)
    findings = (
        (True, f"{mesh.file.name} is {size} (width, depth, height), in {len(mesh.solid.faces):,} triangles."),
        (repairs.welded_vertices, f"Loose corners welded: {repairs.welded_vertices:,}."),
        (repairs.filled_holes, f"Pinholes filled: {repairs.filled_holes:,}."),
        (repairs.foot_gap, f'Closed a gap of {repairs.foot_gap:.3f}" under its foot.'),
        (repairs.open_holes, f"Holes or open rims too big to fill: {repairs.open_holes:,}. Sight passes through them."),
        (islands > 1, f"It is in {islands:,} parts side by side. A print plate must be assembled before importing."),
    )
    return [*(sentence for applies, sentence in findings if applies), *mesh.skin().problems]


def measure_miniature(file: Path, up: str | None = None) -> dict[str, Any]:
    """The [[model]] keys for a miniature at its own size: its mesh, its base, and its height to the top of the head."""
    path = absolute(file)
    guess = guess_mesh(path, up and up_axis(up))
    vertices = load_miniature(path, guess.up).figure.vertices
    keys: dict[str, Any] = {"mesh": str(path), "up": guess.up}
    if guess.units is None:
        return keys
    height = guess.size[2] / float(vertices[:, 2].max())
    low, high = sole_of(vertices) * height * PER_INCH["mm"]
    base = round(float((high - low).max()))
    # Anything narrower is a pair of feet, printed without their base.
    return keys | {"height": round(height, 2)} | ({"base": f"{base}mm"} if base >= _SMALLEST_BASE_MM else {})
