"""Makes a mesh's colours and textures ready to draw."""

import io
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import scipy
from PIL import Image

from ...geometry import Floats
from ...geometry.simplify import Drawable
from ...scene import SceneError
from ...scene.skin import Coat, Skin
from ..pictures import shrunk_image
from .soup import Part, Texture, damage_explained

_LONGEST_SIDE, _MOST_TEXTURES = 2048, 32
_UNPAINTED = 0.7


def skin_of(parts: Sequence[Part], stand_in: Drawable | None) -> Skin:
    """The parts as coats. If another surface is drawn in their place, it takes the colours of those nearest."""
    images: dict[Texture, Image.Image] = {}
    problems = []
    for texture in list(dict.fromkeys(part.texture for part in parts if part.texture))[:_MOST_TEXTURES]:
        try:
            with damage_explained():
                images[texture] = shrunk_image(io.BytesIO(texture.read()), "it", _LONGEST_SIDE)
        except SceneError:
            problems.append(f"{texture.name!r:.80} is missing or cannot be read, so that texture is not shown.")
    groups: dict[Texture | None, list[Part]] = defaultdict(list)
    for part in parts:
        groups[part.texture if part.texture in images else None].append(part)
    if not images and all(part.colours is None for part in parts):
        return Skin(problems=tuple(problems))
    coats = [_coat(group, texture and images[texture]) for texture, group in groups.items()]
    return Skin(tuple(coats if stand_in is None else [_copied_onto(stand_in, coats)]), tuple(problems))


def _coat(parts: list[Part], image: Image.Image | None) -> Coat:
    usual = np.array(1.0 if image else _UNPAINTED, np.float32)
    colours = [np.broadcast_to(usual if it.colours is None else it.colours, it.triangles.shape) for it in parts]
    uv = np.nan_to_num(np.concatenate([part.uv for part in parts if part.uv is not None])) if image else None
    triangles = np.concatenate([part.triangles for part in parts])
    return Coat(triangles, np.nan_to_num(np.concatenate(colours)).clip(0, 1), uv, image)


def _copied_onto(surface: Drawable, coats: list[Coat]) -> Coat:
    middles = np.concatenate([coat.triangles.mean(axis=1) for coat in coats])
    triangles = surface.vertices[surface.faces]
    nearest = scipy.spatial.KDTree(middles, balanced_tree=False).query(triangles.mean(axis=1))[1]
    colours = np.concatenate([_colours_at_middles(coat) for coat in coats])[nearest]
    return Coat(triangles, np.broadcast_to(colours[:, None], triangles.shape))


def _colours_at_middles(coat: Coat) -> Floats:
    if coat.image is None or coat.uv is None:
        return coat.colours.mean(axis=1)
    x, y = (coat.uv.mean(axis=1) % 1 * coat.image.size).astype(np.int64).clip(0, np.subtract(coat.image.size, 1)).T
    return coat.colours.mean(axis=1) * np.asarray(coat.image)[y, x] / 255
