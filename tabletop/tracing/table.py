"""The scene that traced things make."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..files.editing.additions import add_model, add_terrain
from ..games import RULESETS
from ..geometry import TOUCHING
from ..geometry.walls import nearest_walls
from ..scene import Model, Piece, Scene
from ..scene.editing.model_snapping import snapped
from ..scene.editing.things import put
from .clicks import Place, Traced

_TEAMS = {"shooter": "red", "target": "blue"}
# A window that comes this near the foot of its wall is a doorway.
_NO_SILL = 0.15


def ids_of(things: Sequence[Traced]) -> list[str]:
    """The first two models are the shooter and the target. All else is numbered."""
    counts, ids = Counter[str](), []
    for kind in (each.kind for each in things):
        counts[kind] += 1
        is_of_the_pair = kind == "model" and counts[kind] <= len(_TEAMS)
        ids.append(list(_TEAMS)[counts[kind] - 1] if is_of_the_pair else f"{kind}-{counts[kind]}")
    return ids


def table_with(empty: Scene, things: Sequence[Traced], places: Sequence[Place]) -> Scene:
    scene, schema = empty, RULESETS[empty.own_rules].schema
    for index, (id, traced, place) in enumerate(zip(ids_of(things), things, places, strict=True)):
        height, at = (
            round(place.top - place.bottom, 3),
            (0, 0, round(place.top, 3) - round(place.top - place.bottom, 3)),
        )
        if traced.kind == "wall":
            windows = (it for each, it in zip(things, places, strict=True) if (each.kind, each.on) == ("window", index))
            line = (place.corners[:2] + place.depth / 2 * place.leftwards).round(3)
            keys = {"wall": line, "thickness": abs(place.depth), "openings": [_opening(place, it) for it in windows]}
            scene = add_terrain(scene, id=id, at=at, height=height, look="brick", **keys)
        elif traced.kind in ("block", "floor"):
            scene = add_terrain(scene, id=id, at=at, height=height, outline=place.corners.round(3))
        elif traced.piece:
            scene = put(scene, _fitted(replace(traced.piece, id=id), place))
        elif traced.kind == "model":
            foot = *place.start.round(3).tolist(), 0.0 if schema.is_flat else round(place.bottom, 3)
            scene = add_model(scene, schema, _TEAMS.get(id, "blue"), foot, traced.preset, id=id, height=height)
    return scene.with_models(*(_clear_of_walls(scene, model) for model in scene.models))


def _clear_of_walls(scene: Scene, model: Model) -> Model:
    """A base that is clicked a little into a wall is really touching it, and must not look out through it."""
    walls = nearest_walls(scene.terrain.obstacles, scene.terrain.bodies, model.volume, TOUCHING)
    return snapped(scene, model) if any(gap < 0 for _, gap in walls) else model


def _opening(wall: Place, window: Place) -> dict[str, float]:
    start, end = np.clip([wall.along(window.start), wall.along(window.end)], 0.005, wall.length - 0.005).tolist()
    sill = window.bottom - wall.bottom if window.bottom - wall.bottom > _NO_SILL else 0.0
    sizes = {"along": (start + end) / 2, "width": end - start, "sill": sill, "height": window.top - wall.bottom - sill}
    return {key: round(float(size), 3) for key, size in sizes.items()}


def _fitted(piece: Piece, place: Place) -> Piece:
    """The piece with its front, which is its near side in the kit, along the clicked edge."""
    backwards = np.sign(place.depth) * place.leftwards
    piece = replace(piece, at=(0.0, 0.0, 0.0), turn=round(math.degrees(math.atan2(-backwards[0], backwards[1])), 2))
    middle = piece.placed.to_table(piece.placed.solid.bounds.mean(axis=0))[:2]
    x, y = (place.corners.mean(axis=0) - middle).round(3).tolist()
    return replace(piece, at=(x, y, round(place.bottom, 3)))
