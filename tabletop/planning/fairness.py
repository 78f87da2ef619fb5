"""Compares what the table offers each side."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import shapely

from ..games import layout_of, referee_of
from ..geometry import TOUCHING, Flags, Floats
from ..geometry.contact import overlaps
from ..rules.setup.zones import area_covered_by, with_zones_drawn, zones_of
from ..rules.spots import resting_spots, size_of, volumes_at
from ..scene import Model, Scene
from .deployment_spots import steady_spots
from .sight_matrix import who_may_see
from .stand_ins import usual_model, with_stand_ins

_STEP = 1.0
_HIGH = 2.0
# A side is favoured when it has this many times another's, and this many square inches more.
_RATIO, _MARGIN = 1.5, 12.0
MEASURES = {"hidden": "hidden ground", "cover": "cover", "high_ground": "high ground"}


@dataclass(frozen=True)
class Side:
    """Square inches of the ground that is nearer to this team's zone than to any other, for the game's usual model."""

    team: str
    ground: float
    hidden: float  # from the whole of the enemies' zones
    cover: float  # against a body, or in an area that gives cover
    high_ground: float


@dataclass(frozen=True)
class Fairness:
    sides: tuple[Side, ...]

    @property
    def remarks(self) -> list[str]:
        """A sentence for each way in which a side is favoured. A fair table has none."""
        found = []
        for measure, words in MEASURES.items() if self.sides else ():
            ranked = sorted((getattr(side, measure), side.team) for side in self.sides)
            (least, poor), (most, rich) = ranked[0], ranked[-1]
            if most > _RATIO * least and most > least + _MARGIN:
                found.append(f"{rich} has {most:.0f} square inches of {words}, and {poor} only {least:.0f}.")
        return found

    def to_dict(self) -> dict[str, Any]:
        return {"fair": not self.remarks, "remarks": self.remarks, "sides": [asdict(side) for side in self.sides]}


def fairness_of(scene: Scene) -> Fairness:
    """What the terrain and the zones offer each side, whatever its models. Fewer than two zones give no sides."""
    zones = {team: found for team in scene.teams if (found := zones_of(referee_of(scene), team))}
    if len(zones) < 2:
        return Fairness(())
    models = tuple(replace(usual_model(scene, team), id=f"usual {number}") for number, team in enumerate(zones))
    bare = replace(with_zones_drawn(referee_of(scene)), models=models)
    spots = steady_spots(bare, models[0], resting_spots(layout_of(bare), size_of(models[0]), _STEP))
    gaps = np.array([shapely.distance(area_covered_by(own), shapely.points(spots[:, :2])) for own in zones.values()])
    sides = (_side(bare, model, spots[own <= gaps.min(axis=0)]) for model, own in zip(models, gaps, strict=True))
    return Fairness(tuple(sides))


def _side(scene: Scene, model: Model, spots: Floats) -> Side:
    hidden = ~who_may_see(with_stand_ins(scene, model), model, spots, "zone").any(axis=1)
    kinds = hidden, _have_cover(scene, model, spots), _are_high(scene, model, spots)
    areas = (flags.sum() * _STEP**2 for flags in kinds)
    return Side(model.team, len(spots) * _STEP**2, *map(float, areas))


def _have_cover(scene: Scene, model: Model, spots: Floats) -> Flags:
    terrain, size = scene.terrain, size_of(model)
    around = size._replace(half_width=size.half_width + _STEP / 2, half_depth=size.half_depth + _STEP / 2)
    volumes = volumes_at(around, spots + np.array([0.0, 0.0, 0.3]))
    beside = overlaps(terrain.obstacles, terrain.bodies, volumes)
    within = overlaps(terrain.obstacles, terrain.areas_having("cover", "hiding"), volumes_at(size, spots))
    return np.asarray((beside | within).any(axis=1))


def _are_high(scene: Scene, model: Model, spots: Floats) -> Flags:
    terrain, soles = scene.terrain, volumes_at(size_of(model), spots - (0.0, 0.0, 3 * TOUCHING))
    marked = overlaps(terrain.obstacles, terrain.having("hill", "high-ground"), soles).any(axis=1)
    return (marked | (spots[:, 2] >= _HIGH)) & (not layout_of(scene).is_flat)
