"""Cover: the base must touch a piece, and be obscured by it."""

import numpy as np

from ...geometry import Flags, Floats
from ...geometry.convex_hull import pieces_in_hull
from ...geometry.sight.exposure import view_from
from ...geometry.tolerances import AT_LIMIT, SHELL, TOUCHING
from ...geometry.volume import Volume, between_heights, inset
from ...rules.base_contact import TOUCHES, bases_in
from ...rules.sight import Findings, Layout, Reason
from ...rules.sight.columns import at_any_height
from ...rules.wording import listed
from ...scene import Model
from . import constants


def _possible_cover(layout: Layout, volumes: Floats) -> Flags:
    return bases_in(layout, layout.scene.terrain.bodies | layout.having("cover"), volumes, TOUCHES)


def judge_cover(layout: Layout, origin: Volume, target: Model, findings: Findings) -> None:
    """Adds the target's cover, or why it has none, against an attack from the volume `origin`."""
    touched = layout.about_all(_possible_cover)[layout.row(target)].nonzero()[0]
    sources = tuple(layout.ids[piece] for piece in touched if _obscures(layout, piece, origin, target.volume))
    touches = f"The base of {target.id} touches"
    if sources:
        sentence = f"{touches} {listed(sources)}, and is obscured: cover, to re-roll a defence die."
        findings.add_cover("cover", sources, Reason(sentence, constants.COVER))
    elif len(touched):
        sentence = f"{touches} {listed(layout.named(touched))}, but by our reading is not obscured from here: no cover."
        findings.add_reason(sentence, constants.COVER)


def _obscures(layout: Layout, piece: int, origin: Volume, target: Volume) -> bool:
    only = np.arange(len(layout.ids)) == piece
    if layout.scene.terrain.bodies[piece]:
        eye = origin.x, origin.y, origin.top - AT_LIMIT
        base = between_heights(target, target.bottom, target.bottom + 3 * SHELL)
        return 1 - view_from(layout.obstacles, only, eye, base).seen > constants.COVER_SHARE
    ends = (at_any_height(inset(volume, TOUCHING + AT_LIMIT)) for volume in (origin, target))
    return bool(len(pieces_in_hull(layout.obstacles, only, *ends)))
