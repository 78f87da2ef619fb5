"""Where along a path each enemy first sees a model, and first sees all of it: for ambushes and reactions."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ...geometry import AT_LIMIT, TOUCHING, Flags, Floats, Vec
from ...geometry.convex_hull import pieces_in_hull
from ...geometry.sight.best_eye import best_eyes
from ...geometry.sight.search import HIDDEN
from ...geometry.volume import Volume, inset, point_volume
from ...scene import Model
from ..sight import Layout, ModelBatch
from .route import Route

# The path is tried this often, in inches. Each first sighting is then narrowed down to a tenth of that.
PACE = 0.25
_REFINED = 10


@dataclass(frozen=True)
class PathPoint:
    at: Vec
    along: float  # inches of path before it


@dataclass(frozen=True)
class FirstSighting:
    enemy: str
    first_seen: PathPoint | None
    first_seen_whole: PathPoint | None

    def to_dict(self) -> dict[str, Any]:
        moments = {"first_seen": self.first_seen, "first_seen_whole": self.first_seen_whole}
        return {"enemy": self.enemy} | {
            name: found and {"at": [round(length, 3) for length in found.at], "along": round(found.along, 3)}
            for name, found in moments.items()
        }


def first_sightings_along(layout: Layout, route: Route) -> tuple[FirstSighting, ...]:
    """Where each enemy first sees the model on its route. A sighting that is not proved impossible counts."""
    if not route.path:
        return ()
    model = layout.scene.model(route.model)
    samples = _samples(route)
    return tuple(_first_sighting(layout, model, enemy, samples) for enemy in layout.scene.enemies_of(model))


def _samples(route: Route) -> Floats:
    """Points along the route, as rows of x, y, z and inches gone. A warp has no inches, and nothing in between."""
    rows = [np.array([[*route.path[0], 0.0]])]
    for (start, end), step in zip(pairwise(route.path), route.steps, strict=True):
        length, along = 0.0 if step == "warp" else float(np.linalg.norm(np.subtract(end, start))), rows[-1][-1, 3]
        rows.append(np.linspace((*start, along), (*end, along + length), 2 + int(length / PACE))[1:])
    return np.vstack(rows)


def _first_sighting(layout: Layout, model: Model, enemy: Model, samples: Floats) -> FirstSighting:
    def first(rows: Floats, whole: bool) -> int | None:
        targets = ModelBatch.imagined(layout.scene, model, rows[:, :3])
        proofs, blocking = layout.prove(ModelBatch.of(layout.scene, [enemy] * len(rows)), targets)
        volumes = targets.select(layout.targets)
        for row in np.flatnonzero(proofs.verdicts != HIDDEN):
            if not whole or _is_in_full_view(layout, model, enemy, blocking.counted[row], Volume(*volumes[row])):
                return int(row)
        return None

    def found(whole: bool) -> PathPoint | None:
        if (row := first(samples, whole)) is None:
            return None
        is_joined = row > 0 and samples[row, 3] > samples[row - 1, 3]
        between = np.linspace(samples[row - is_joined], samples[row], _REFINED + 1)
        finer = first(between, whole)
        x, y, z, along = between[-1 if finer is None else finer].tolist()
        return PathPoint((x, y, z), along)

    seen = found(whole=False)
    return FirstSighting(enemy.id, seen, seen and found(whole=True))


def _is_in_full_view(layout: Layout, model: Model, enemy: Model, counted: Flags, target: Volume) -> bool:
    """Whether, from the enemy's best single point, no terrain or body hides any part of the target."""
    hiding, eye, inner = counted.copy(), layout.eye_of(enemy), inset(target, TOUCHING + AT_LIMIT)
    if not layout.is_flat:
        hiding[layout.first_model : layout.first_screen] = True
        hiding[[layout.first_model + layout.row(each) for each in (model, enemy)]] = False
    found = best_eyes(layout.obstacles, np.array([eye]), np.array([inner]), hiding[None], enough=1.0)
    # Rays can miss a sliver, so the hull has the last word.
    point = point_volume(tuple(found.eyes[0].tolist()))
    return bool(found.seen[0]) and not len(pieces_in_hull(layout.obstacles, hiding, point, inner))
