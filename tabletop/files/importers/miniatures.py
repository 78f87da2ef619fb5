"""A miniature's mesh as a model's look."""

from typing import Any

from ...scene.scene import Scene
from ...scene.schema import Schema
from ...scene.units import PER_INCH
from ..editing.keys import with_keys
from ..meshes.loader import up_axis
from ..meshes.miniature import load_miniature, sole_of
from ..paths import absolute
from .any_file import File
from .mesh_guess import guess_mesh

_SMALLEST_BASE_MM = 20


def with_miniature(scene: Scene, id: str, file: File, schema: Schema, up: str | None = None) -> Scene:
    """Has the model drawn as this mesh, scaled to its own height. Rulings do not change."""
    path, model = absolute(file), scene.model(id)
    return with_keys(scene, model.id, schema, mesh=str(path), up=up or guess_mesh(path).up)


def measure_miniature(file: File, up: str | None = None) -> dict[str, Any]:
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
