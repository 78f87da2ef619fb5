"""Cover, which in this game is whatever denies a clear shot."""

import numpy as np

from ...geometry import AT_LIMIT, TOUCHING, Flags, Floats, Ints
from ...geometry.bases import insets
from ...geometry.convex_hull import pieces_in_hulls
from ...geometry.spread import Spread
from ...rules.sight import AnySighting, Findings, Layout, ModelBatch, Sighting
from ...rules.sight.cover import COVERED, OPEN, covered_unless_seen
from ...rules.sight.ruling import HiddenShare
from ...rules.wording import listed
from . import constants

_RULE = "A clear shot needs none hidden, base included."


def hiders_of(sighting: AnySighting) -> Ints:
    """The obstacles that hide any part of the target."""
    hiding, parts = _hiding_and_hidden(sighting.layout, sighting.counted[None], np.array([sighting.looks_at]))
    found = pieces_in_hulls(sighting.layout.obstacles, hiding, np.array([sighting.looks_from]), parts)
    return np.flatnonzero(found[0])


def cover_of(layout: Layout, viewers: ModelBatch, targets: ModelBatch, counted: Flags, spread: Spread) -> Ints:
    """`judge_cover` for many pairs, as `SightRules.cover` asks."""
    eyes, (hiding, parts) = (
        viewers.select(layout.eyes),
        _hiding_and_hidden(layout, counted, targets.select(layout.targets)),
    )
    if spread.offsets is not None:
        return covered_unless_seen(1.0, layout, hiding, eyes, parts, spread)
    return np.where(pieces_in_hulls(layout.obstacles, hiding, eyes, parts).any(axis=1), COVERED, OPEN)


def _hiding_and_hidden(layout: Layout, counted: Flags, targets: Floats) -> tuple[Flags, Floats]:
    """What can spoil a clear shot, and what of each target it must hide. What only touches it hides nothing."""
    hiding = counted.copy()
    hiding[:, : layout.first_model] |= layout.having("hiding")
    return hiding, insets(targets, TOUCHING + AT_LIMIT)


def judge_cover(sighting: Sighting, findings: Findings) -> None:
    assert findings.view
    hiders, view = hiders_of(sighting), findings.view
    if not sighting.counted[hiders].all():  # woods spoil a clear shot, though exposure leaves them out
        view = sighting.view_from(view.eye, np.isin(np.arange(len(sighting.counted)), hiders), sighting.looks_at)
    findings.hidden = HiddenShare(view._replace(hiders=hiders), sighting.looks_at, rule=_RULE)
    if ids := sighting.layout.named(hiders):
        findings.add_reason(f"Part of {sighting.target.id} is hidden by {listed(ids)}: no clear shot.", constants.SHOOT)
        findings.in_cover, findings.covered_by = True, ids
