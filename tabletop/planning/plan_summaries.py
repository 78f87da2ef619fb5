"""Figures by which to compare deployments."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..games import referee_of
from ..rules.setup.checks import check
from ..scene import Scene, SceneError
from ..scene.editing.plans import laid_out
from ..scene.names import pick
from .sight_matrix import who_may_see
from .spot_ratings import FieldOfFire, distances_to, objectives_for
from .stand_ins import with_stand_ins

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
    """The team's figures as it stands. Unless the enemies are deployed, each may be anywhere in its zone."""
    team = pick(team, scene.teams, "team")
    force = [model for model in scene.models if model.team == team]
    if not force:
        raise SceneError(f"{scene.title}: {team} has no models on the table")
    is_first, ids = not enemies_deployed or not scene.enemies_of(force[0]), {model.id for model in force}
    table, objectives = with_stand_ins(scene, force[0]) if is_first else scene, objectives_for(scene)
    spots = np.array([model.at for model in force])
    seen = [who_may_see(table, model, np.array([model.at]), "zone" if is_first else "standing") for model in force]
    return PlanSummary(
        name,
        len(force),
        sum(not each.any() for each in seen),
        sum(int(each.sum()) for each in seen),
        round(float(np.mean([FieldOfFire(table, model).shares_from(np.array([model.at])) for model in force])), 3),
        round(float(distances_to(objectives, spots).min(axis=1).mean()), 2),
        tuple(fault.message for fault in check(referee_of(scene)).faults if ids.intersection(fault.ids)),
    )


def compare_plans(scene: Scene, team: str, enemies_deployed: bool = True) -> list[PlanSummary]:
    """A summary of the table as it stands, then of each named plan that places any of the team."""
    now = summarise(scene, team, enemies_deployed=enemies_deployed)
    ids = {model.id for model in scene.models if model.team == pick(team, scene.teams, "team")}
    plans = [plan.name for plan in scene.plans if any(place.model in ids for place in plan.places)]
    return [now, *(summarise(laid_out(scene, name), team, name, enemies_deployed) for name in plans)]
