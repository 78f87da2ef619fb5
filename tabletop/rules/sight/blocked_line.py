"""The line to draw for a hidden target: one that only the named blockers stop."""

import numpy as np

from ...geometry import Vec
from ...geometry.sight.centred_line import centred_line
from ...geometry.sight.exposure import top_centre
from ...geometry.sight.proof import prove
from ...geometry.sight.search import VISIBLE
from ...geometry.volume import Volume, centre_of
from .layout import Layout
from .ruling import Ruling


def best_blocked_line(layout: Layout, ruling: Ruling, target: Volume) -> tuple[Vec, Vec]:
    """A line that clears all terrain but the blockers, or else one from the viewer's head to the target's middle."""
    return layout.once(_best_blocked_line, ruling.viewer, target, ruling.blocked_by)


def _best_blocked_line(layout: Layout, viewer: str, target: Volume, blockers: tuple[str, ...]) -> tuple[Vec, Vec]:
    eye, others = layout.eye_of(layout.scene.model(viewer)), np.zeros(len(layout.ids), bool)
    others[: layout.first_model] = layout.scene.terrain.bodies
    others &= ~np.isin(layout.ids, blockers)
    proofs = prove(layout.obstacles, np.array([eye]), np.array([target]), others[None])
    if proofs.verdicts[0] != VISIBLE:
        return top_centre(eye), centre_of(target)
    start, end = centred_line(layout.obstacles, others, eye, target, proofs.lines[0]).tolist()
    return tuple(start), tuple(end)
