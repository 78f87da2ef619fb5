"""How each piece of terrain looks: a textured body, trees, a cloud, or a patch on the ground."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from trimesh import Trimesh

from ..geometry import Floats
from ..scene import Piece
from ..scene.shapes import Mesh as ImportedShape
from .colours import Colour, colour_of, faded
from .marks import Area
from .meshes import PAINT, Mesh, ball, coated, coloured, joined, revolved, shade_of_paint

_USUAL_PAINT = {
    "concrete": "#a5a39b",
    "brick": "#a2705a",
    "metal": "#7d8791",
    "container": "#b3593c",
    "crate": "#a98350",
    "rock": "#8a8378",
    "sandbags": "#ab9c74",
    "grass": "#6a8d48",
    "plain": "#b3afa6",
}
_LOOK_BY_TRAIT = {"hill": "grass", "door": "metal", "hatch": "metal", "ladder": "metal", "low": "sandbags"}
_AREA_PAINT = {
    "smoke": "#dfe3e8",
    "shroud": "#a9d6f5",
    "hiding": "#47813f",
    "hazardous": "#9fdc3c",
    "rift": "#a35be0",
    "portal": "#4cc9e6",
    "impassable": "#d8423a",
    "difficult": "#b98a4e",
}
_BARK = colour_of("#54402c", 0)
_TALLEST_CLOUD, _TALLEST_TREE, _MOST_SCATTERED = 6.0, 4.0, 60
_CREASE = math.radians(32)
# Lines along every crease of a detailed mesh would only blacken it.
_MOST_OUTLINED = 6000


class Style(NamedTuple):
    look: str
    paint: Colour  # see-through, for a cloud or an open door


def _is_built(piece: Piece) -> bool:
    return piece.is_body or piece.is_open


def style_of(piece: Piece) -> Style:
    if not _is_built(piece):
        usual = next((paint for trait, paint in _AREA_PAINT.items() if piece.has(trait)), "#c9c5b8")
        return Style("plain", colour_of(piece.colour or usual, 0.4 if piece.has("smoke", "shroud") else 1.0))
    usual = "plain" if isinstance(piece.shape, ImportedShape) else "concrete"
    look = piece.look or next((look for trait, look in _LOOK_BY_TRAIT.items() if piece.has(trait)), usual)
    return Style(look, colour_of(piece.colour or _USUAL_PAINT[look], 0.25 if piece.is_open else 1.0))


def appearance(piece: Piece) -> tuple[object, ...]:
    """A key that is equal for pieces that have the same mesh."""
    return piece.placed.solid, _is_built(piece) or piece.traits, _shows_its_skin(piece)


def _shows_its_skin(piece: Piece) -> bool:
    return isinstance(piece.shape, ImportedShape) and not (piece.look or piece.colour)


def piece_meshes(piece: Piece) -> list[Mesh]:
    """What to draw for a piece, in its own coordinates. None for an area that is only a patch."""
    if _is_built(piece):
        if isinstance(piece.shape, ImportedShape) and _shows_its_skin(piece) and (coats := piece.shape.skin().coats):
            return [coated(coat) for coat in coats]
        body = piece.placed.solid.to_trimesh(is_simplified=True)
        creases = creases_of(body) if len(body.faces) <= _MOST_OUTLINED else None
        return [coloured(body.vertices, body.faces, PAINT)._replace(creases=creases)]
    if piece.has("smoke", "shroud"):
        return [_cloud(piece.shape.outline, min(piece.shape.height, _TALLEST_CLOUD))]
    if piece.has("hiding"):
        return [_trees(piece.shape.outline, min(piece.shape.height, _TALLEST_TREE))]
    return []


def patch_of(piece: Piece) -> Area | None:
    """A mark for an area's true outline, which trees and clouds only suggest. None for a body."""
    if _is_built(piece):
        return None
    paint = style_of(piece).paint
    return Area(piece.footprint, faded(paint, 0.3), faded(paint, 0.9), piece.at[2])


def creases_of(body: Trimesh) -> Floats:
    """The sharp and the open edges, shape (n, 2, 3)."""
    smooth = body.face_adjacency_edges[body.face_adjacency_angles <= _CREASE]
    as_number = len(body.vertices), 1
    return body.vertices[body.edges_unique[~np.isin(body.edges_unique @ as_number, smooth @ as_number)]]


def _scattered(outline: shapely.Geometry, spacing: float, random: np.random.Generator) -> list[tuple[float, float]]:
    """Points well inside the outline, and well apart."""
    inner = outline.buffer(-0.3 * spacing)
    tries = random.uniform(outline.bounds[:2], outline.bounds[2:], (400, 2))
    kept: list[tuple[float, float]] = []
    for x, y in tries[shapely.contains_xy(inner, tries)].tolist():
        if len(kept) < _MOST_SCATTERED and all(math.dist((x, y), other) > spacing for other in kept):
            kept.append((x, y))
    return kept or [outline.representative_point().coords[0]]


def _trees(outline: shapely.Geometry, height: float) -> Mesh:
    random, trees = np.random.default_rng(0), []
    for x, y in _scattered(outline, 1.7, random):
        tall, wide = height * random.uniform(0.68, 1.0), random.uniform(0.6, 0.8)
        tiers = [
            revolved([(radius, low), (0.02, low + 0.36)], shade_of_paint(random.uniform(0.72, 1.0)), sides=7)
            for radius, low in ((1.0, 0.3), (0.8, 0.47), (0.55, 0.64))
        ]
        trunk = revolved([(0.17, 0.0), (0.11, 0.35)], _BARK, sides=5)
        trees.append(joined([trunk, *tiers]).scaled((wide, wide, tall)).shifted((x, y, 0.0)))
    return joined(trees)


def _cloud(outline: shapely.Geometry, height: float) -> Mesh:
    random, puffs = np.random.default_rng(0), []
    radius = max(math.sqrt(outline.area) / 4, 0.3)
    for z in np.linspace(min(radius / 2, height / 2), max(height - radius, height / 2), math.ceil(height / radius)):
        for x, y in _scattered(outline.buffer(-radius / 2) or outline, 1.1 * radius, random):
            size = radius * random.uniform(0.75, 1.1)
            at = x, y, z + random.uniform(-0.3, 0.3) * radius
            puffs.append(ball(at, (size, size, min(size, height / 2)), shade_of_paint(random.uniform(0.88, 1)), 10))
    return joined(puffs)
