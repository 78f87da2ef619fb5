"""Cover: the base must touch a piece, and be obscured by it."""

import numpy as np

from ...geometry import Flags, Floats, Ints
from ...geometry.bases import BOTTOM, TOP, points_at
from ...geometry.spread import EXACT, Spread
from ...geometry.tolerances import AT_LIMIT, SHELL
from ...geometry.volume import Volume
from ...rules.base_contact import TOUCHES, bases_in
from ...rules.sight import Findings, Layout, ModelBatch, Reason
from ...rules.sight.cover import COVERED, OPEN, covered_unless_seen, crossed_between
from ...rules.wording import listed
from ...scene import Model
from . import constants


def _possible_cover(layout: Layout, volumes: Floats) -> Flags:
    return bases_in(layout, layout.scene.terrain.bodies | layout.having("cover"), volumes, TOUCHES)


def judge_cover(layout: Layout, origin: Volume, target: Model, findings: Findings) -> None:
    """Adds the target's cover, or why it has none, against an attack from the volume `origin`."""
    touched = layout.about_all(_possible_cover)[layout.row(target)].nonzero()[0]
    origins, targets = (
        np.array([each] * len(touched), float).reshape(-1, len(each)) for each in (origin, target.volume)
    )
    sources = layout.named(touched[_obscured_by(layout, touched, origins, targets, EXACT) == COVERED])
    touches = f"The base of {target.id} touches"
    if sources:
        sentence = f"{touches} {listed(sources)}, and is obscured: cover, to re-roll a defence die."
        findings.add_cover("cover", sources, Reason(sentence, constants.COVER))
    elif len(touched):
        sentence = f"{touches} {listed(layout.named(touched))}, but by our reading is not obscured from here: no cover."
        findings.add_reason(sentence, constants.COVER)


def cover_of(layout: Layout, viewers: ModelBatch, targets: ModelBatch, counted: Flags, spread: Spread) -> Ints:
    """`judge_cover` for many pairs, as `SightRules.cover` asks."""
    rows, pieces = layout.about(targets, _possible_cover).nonzero()
    ends = viewers.rows(rows).select(layout.eyes), targets.rows(rows).select(layout.true_volumes)
    found = np.full(len(counted), OPEN)
    np.maximum.at(found, rows, _obscured_by(layout, pieces, *ends, spread.rows(rows)))
    return found


def _obscured_by(layout: Layout, pieces: Ints, origins: Floats, targets: Floats, spread: Spread) -> Ints:
    """For each row, COVERED if the one piece obscures the target's base from the origin."""
    found, only = np.full(len(pieces), OPEN), pieces[:, None] == np.arange(len(layout.ids))
    if len(rows := np.flatnonzero(layout.scene.terrain.bodies[pieces])):
        eyes, bases = points_at(origins[rows], origins[rows, TOP] - AT_LIMIT), targets[rows]
        bases[:, TOP] = bases[:, BOTTOM] + 3 * SHELL
        found[rows] = covered_unless_seen(1 - constants.COVER_SHARE, layout, only[rows], eyes, bases, spread.rows(rows))
    if len(rows := np.flatnonzero(~layout.scene.terrain.bodies[pieces])):
        crossed = crossed_between(layout, only[rows], origins[rows], targets[rows], spread.rows(rows))
        found[rows] = np.where(crossed.any(axis=1), COVERED, OPEN)
    return found
