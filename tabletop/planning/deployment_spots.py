"""Where a model may start the game."""

import numpy as np
import shapely

from ..games import layout_of, referee_of, ruleset_of
from ..geometry import BUMP, Flags, Floats
from ..rules.movement.modes import STEP
from ..rules.setup.zones import area_covered_by, zones_of
from ..rules.spots import have_floors, resting_spots, size_of, volumes_at, would_overlap
from ..scene import Model, Scene, SceneError


def zone_of(scene: Scene, model: Model) -> shapely.Geometry:
    """The area in which its team deploys. Raises SceneError if there is none."""
    zones = zones_of(referee_of(scene), model.team)
    if not zones:
        raise SceneError(f"{scene.title}: {model.team} has no deployment zone. Draw one, or choose a scenario")
    return area_covered_by(zones)


def deployment_spots(scene: Scene, model: Model, step: float = STEP) -> Floats:
    """Every place in its team's zone at which it could stand, other models aside."""
    zone, spots = zone_of(scene, model), resting_spots(layout_of(scene), size_of(model), step)
    return spots[ruleset_of(scene).setup.are_in_zone(zone, volumes_at(size_of(model), spots))]


def free_spots(scene: Scene, model: Model, spots: Floats, present: list[Model]) -> Flags:
    """For each spot, whether the model may stand there among those that are already on the table."""
    layout, friends = layout_of(scene), [each.at for each in present if each.team == model.team]
    free = ruleset_of(scene).setup.have_room(layout, spots, np.array(friends).reshape(-1, 3))
    for other in present:
        free &= ~would_overlap(layout, other, size_of(model), spots)
    return free


def steady_spots(scene: Scene, model: Model, spots: Floats) -> Floats:
    """The spots, without those on top of a wall or a post, where no player could balance a miniature."""
    reach, kept = 0.3 * min(model.base), np.ones(len(spots), bool)
    raised = np.flatnonzero(spots[:, 2] > BUMP)
    for offset in ((reach, 0, 0), (-reach, 0, 0), (0, reach, 0), (0, -reach, 0)):
        kept[raised] &= have_floors(layout_of(scene), size_of(model), spots[raised] + offset)
    return spots[kept]
