"""The places from which a model might look."""

import numpy as np

from ..games import layout_of, referee_of
from ..geometry import Floats
from ..rules.movement.modes import STEP
from ..rules.movement.routes import mode_named, reach_of, usual_allowance
from ..rules.spots import can_rest, have_floors, size_of, spread_out
from ..scene import Model, Scene

_HEADINGS = np.array([(np.cos(angle), np.sin(angle), 0.0) for angle in np.radians(range(0, 360, 30))])
_LONGEST_STRAIGHT = 24.0


def after_a_move(scene: Scene, model: Model, most: int) -> Floats:
    """Up to `most` places to look from: where the model stands, and some that its ordinary move reaches."""
    return spread_out(reach_of(referee_of(scene), model).spots, most, np.array(model.at))


def after_a_straight_move(scene: Scene, model: Model, most: int) -> Floats:
    """A quick guess at `after_a_move`: the ends of straight, level moves over clear ground, other models aside."""
    layout, size, start = layout_of(scene), size_of(model), np.array(model.at)
    referee = referee_of(scene)
    length = usual_allowance(referee, model) * (1.0 if mode_named(referee, model, None).unit == "inches" else 0.0)
    paces = np.arange(1, min(length, _LONGEST_STRAIGHT) // STEP + 1) * STEP
    spots = (start + _HEADINGS[:, None] * paces[:, None]).reshape(-1, 3)
    is_clear = can_rest(layout, size, spots) & have_floors(layout, size, spots)
    is_reached = np.logical_and.accumulate(is_clear.reshape(len(_HEADINGS), len(paces)), axis=1)
    return spread_out(spots[is_reached.ravel()], most, start)
