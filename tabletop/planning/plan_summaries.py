"""Figures by which to compare deployments."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..games import referee_of
from ..rules.setup.checks import check
from ..scene.editing.plans import laid_out
from ..scene.errors import SceneError
from ..scene.names import pick
from ..scene.scene import Scene
from .spot_ratings import prospects_of

AS_IT_STANDS = "as it stands"


@dataclass(frozen=True)
class PlanSummary:
    plan: str
    models: int
    hidden: int  # models that no enemy sees
    sightings: int  # pairs of an enemy and a model that it sees
    field_of_fire: float  # the share of the table that a model covers, on average
    to_objective: float  # inches to the nearest, on average
    faults: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"faults": list(self.faults)}


def summarise(scene: Scene, team: str, name: str = AS_IT_STANDS, enemies_deployed: bool = True) -> PlanSummary:
    """Unless the enemies are deployed, sightings are from places tried in their zones."""
    team = pick(team, scene.teams, "team")
    force = [model for model in scene.models if model.team == team]
    if not force:
        raise SceneError(f"{scene.title}: {team} has no models on the table")
    is_blind, ids = not enemies_deployed or not scene.enemies_of(force[0]), {model.id for model in force}
    each = [prospects_of(scene, model, np.array([model.at]), is_blind) for model in force]
    return PlanSummary(
        name,
        len(force),
        sum(not prospects.seen.any() for prospects in each),
        sum(int(prospects.seen.sum()) for prospects in each),
        round(float(np.mean([prospects.field_of_fire for prospects in each])), 3),
        round(float(np.mean([prospects.distances.min() for prospects in each])), 2),
        tuple(fault.message for fault in check(referee_of(scene)).faults if ids.intersection(fault.ids)),
    )


def compare_plans(scene: Scene, team: str, enemies_deployed: bool = True) -> list[PlanSummary]:
    """The table as it stands, then each named plan that places any of the team."""
    now = summarise(scene, team, enemies_deployed=enemies_deployed)
    ids = {model.id for model in scene.models if model.team == pick(team, scene.teams, "team")}
    plans = [plan.name for plan in scene.plans if any(place.model in ids for place in plan.places)]
    return [now, *(summarise(laid_out(scene, name), team, name, enemies_deployed) for name in plans)]
