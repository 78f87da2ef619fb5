"""Says when one of our fixed readings of the book decided a ruling."""

from collections.abc import Iterator

import numpy as np

from ...geometry import AT_LIMIT
from ...geometry.sight.exposure import top_centre
from ...geometry.sight.search import VISIBLE
from ...geometry.volume import Volume, point_volume
from ...rules.sight import AnySighting, Blocking, Reason
from . import constants
from .cubes import cube_of


def readings_behind(sighting: AnySighting) -> Iterator[Reason]:
    layout, viewer = sighting.layout, sighting.viewer
    for model in sighting.models:
        level = cube_of(layout, model)[2]
        if (short_by := level * layout.scene.board.cube_side - model.at[2]) > AT_LIMIT:
            sentence = f'{model.id} is {short_by:.2g}" short of level {level + 1}, and by our reading is on it.'
            yield Reason(sentence, constants.PARTIAL_CUBES)
    if sighting.blocked_by and not sighting.forbidden_by and viewer.eye is None and _head_would_see(sighting):
        eye = sighting.first_eye[2] - viewer.at[2]
        sentence = f'By our reading the eye of {viewer.id} is {eye:.2f}" up. From the top of its head it would see.'
        yield Reason(sentence, constants.SHOOT)


def _head_would_see(sighting: AnySighting) -> bool:
    layout = sighting.layout
    head = point_volume(top_centre(Volume(*layout.true_volumes[layout.row(sighting.viewer)].tolist())))
    proofs = layout.prove_past(Blocking(sighting.counted[None]), np.array([head]), np.array([sighting.looks_at]))
    return bool(proofs.verdicts[0] == VISIBLE)
