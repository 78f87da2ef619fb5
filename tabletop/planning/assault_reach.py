"""Where a model could be caught in close combat."""

import numpy as np
import scipy

from ..games import layout_of, referee_of, ruleset_of
from ..geometry import AT_LIMIT, BUMP, Flags, Floats
from ..geometry.sight.search import HIDDEN
from ..rules.movement.modes import STEP
from ..rules.movement.routes import mode_named, reach_of, usual_allowance
from ..rules.sight import ModelBatch
from ..scene import Model, Scene
from .stand_ins import without

_NEAREST = 24


def could_be_assaulted(scene: Scene, model: Model, spots: Floats, enemy: Model) -> Flags:
    """For each spot, whether the enemy could close with the model there, from where the enemy stands."""
    charge = ruleset_of(scene).movement.charge
    allowance = charge.moves * usual_allowance(referee_of(scene), enemy, charge.mode) + charge.extra
    # In inches, a move ends when the bases meet. In cubes it must get into the very cube.
    is_by_tape = mode_named(referee_of(scene), enemy, charge.mode).unit == "inches"
    contact = (max(model.base) + max(enemy.base)) / 2
    ends, costs, _ = reach_of(referee_of(without(scene, model)), enemy, charge.mode, allowance + contact * is_by_tape)
    if not len(ends):
        return np.zeros(len(spots), bool)
    near_enough = contact if is_by_tape else 0.75 * STEP
    gaps, rows = scipy.spatial.KDTree(ends).query(
        spots, _NEAREST if is_by_tape else [1], distance_upper_bound=near_enough
    )
    rows = np.minimum(rows, len(ends) - 1)
    is_level = np.isfinite(gaps) & (np.abs(ends[rows, 2] - spots[:, 2:]) <= 2 * BUMP)
    caught = (is_level & (costs[rows] + (gaps - contact if is_by_tape else 0) <= allowance + AT_LIMIT)).any(axis=1)
    caught &= spots[:, 2] - enemy.at[2] < charge.highest - AT_LIMIT
    if charge.needs_sight:
        caught[caught] = _are_spotted(scene, model, spots[caught], enemy)
    return caught


def _are_spotted(scene: Scene, model: Model, spots: Floats, enemy: Model) -> Flags:
    spotted = np.zeros(len(spots), bool)
    for friend in (each for each in scene.models if not scene.are_enemies(enemy, each)):
        rows = np.flatnonzero(~spotted)
        if len(rows):
            viewers = ModelBatch.of(scene, [friend] * len(rows))
            targets = ModelBatch.imagined(scene, model, spots[rows])
            spotted[rows] = layout_of(scene).prove(viewers, targets)[0].verdicts != HIDDEN
    return spotted
