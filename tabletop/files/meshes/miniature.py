"""Finds the base and the head of a miniature's mesh, whose highest point may be a spear or an aerial."""

from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from ...geometry import Floats
from ...geometry.simplify import Drawable
from ...geometry.topology import area_vectors
from ...scene.model import Miniature
from ...scene.shapes import MeshRecipe
from ...scene.skin import Skin, SkinReader
from .cache import content_key
from .loader import load_mesh

# It is read at about the height of a real miniature, for which the thresholds of repair are meant.
_READ_AT = 1.5
_SLICES = 120
# Above the head, a miniature's girth is under this share of its body's.
_THIN = 0.2
# The base is measured over this share of the whole height.
_SOLE = 0.03


def load_miniature(file: Path, up: str) -> Miniature:
    return _miniature(file, content_key(file), up)


@lru_cache(maxsize=64)
def _miniature(file: Path, content: str, up: str) -> Miniature:
    mesh = load_mesh(MeshRecipe(file, None, _READ_AT, up))
    vertices, faces = mesh.solid.simplified
    origin, head = np.r_[sole_of(vertices).mean(axis=0), 0.0], _top_of_head(vertices[faces])
    return Miniature(file, up, Drawable((vertices - origin) / head, faces), partial(_moved, mesh.skin, origin, head))


def _moved(read_skin: SkinReader, origin: Floats, head: float) -> Skin:
    skin = read_skin()
    return skin._replace(coats=tuple(it._replace(triangles=(it.triangles - origin) / head) for it in skin.coats))


def sole_of(vertices: Floats) -> Floats:
    """The lowest and highest x and y of what it stands on, shape (2, 2)."""
    heights = vertices[:, 2] - vertices[:, 2].min()
    sole = vertices[heights <= _SOLE * heights.max(), :2]
    return np.array([sole.min(axis=0), sole.max(axis=0)])


def _top_of_head(triangles: Floats) -> float:
    """The top of the highest slice that is not thin. A slice's girth is the upright area in it."""
    lows, highs = triangles[:, :, 2].min(axis=1), triangles[:, :, 2].max(axis=1)
    upright_areas = np.linalg.norm(area_vectors(triangles)[:, :2], axis=1)
    levels = np.linspace(0.0, highs.max(), _SLICES + 1)
    girths = np.diff([upright_areas @ np.clip((level - lows) / (highs - lows + 1e-12), 0, 1) for level in levels])
    return float(levels[1:][girths >= _THIN * np.percentile(girths, 65)].max())
