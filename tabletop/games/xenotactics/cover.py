"""Cover: the base must touch a piece, and be obscured by it."""

import numpy as np

from ...geometry import Flags, Floats, Ints
from ...geometry.bases import BOTTOM, TOP, points_at
from ...geometry.sight.exposure import view_from
from ...geometry.spread import EXACT, Spread
from ...geometry.tolerances import AT_LIMIT, SHELL
from ...geometry.volume import Volume, centre_of
from ...rules.base_contact import TOUCHES, bases_in
from ...rules.sight import Findings, Layout, ModelBatch, Reason
from ...rules.sight.cover import COVERED, OPEN, covered_unless_seen, crossed_between
from ...rules.sight.ruling import HiddenShare
from ...rules.wording import listed
from ...scene import Model
from . import constants

_RULE = f"Over {constants.COVER_SHARE:.0%} is cover."
_NO_SHARE = "That share gives no cover, which needs a piece that touches and obscures its base."
_IN_AN_AREA = "An area that touches and obscures its base is cover, whatever the share."


def _possible_cover(layout: Layout, volumes: Floats) -> Flags:
    return bases_in(layout, layout.scene.terrain.bodies | layout.having("cover"), volumes, TOUCHES)


def judge_cover(layout: Layout, origin: Volume, target: Model, findings: Findings) -> None:
    """Adds the target's cover, or why it has none, against an attack from the volume `origin`."""
    touched = layout.about_all(_possible_cover)[layout.row(target)].nonzero()[0]
    origins, targets = (
        np.array([each] * len(touched), float).reshape(-1, len(each)) for each in (origin, target.volume)
    )
    sources = layout.named(touched[_obscured_by(layout, touched, origins, targets, EXACT) == COVERED])
    if findings.view:
        of_base = _most_of_base_hidden(layout, touched, origins, targets)
        if of_base and (not sources or 1 - of_base.view.seen > constants.COVER_SHARE):
            findings.hidden = of_base
        else:
            rule = _IN_AN_AREA if sources else _NO_SHARE
            findings.hidden = HiddenShare(findings.view, layout.volume_of(target), "its volume", rule)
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
    only = layout.scene.terrain.with_whole(pieces[:, None] == np.arange(len(layout.ids)))
    found = np.full(len(pieces), OPEN)
    if len(rows := np.flatnonzero(layout.scene.terrain.bodies[pieces])):
        eyes, bases = _eyes_and_bases(origins[rows], targets[rows])
        found[rows] = covered_unless_seen(1 - constants.COVER_SHARE, layout, only[rows], eyes, bases, spread.rows(rows))
    if len(rows := np.flatnonzero(~layout.scene.terrain.bodies[pieces])):
        crossed = crossed_between(layout, only[rows], origins[rows], targets[rows], spread.rows(rows))
        found[rows] = np.where(crossed.any(axis=1), COVERED, OPEN)
    return found


def _eyes_and_bases(origins: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """The top centre of each origin, and the base of each target."""
    bases = targets.copy()
    bases[:, TOP] = bases[:, BOTTOM] + 3 * SHELL
    return points_at(origins, origins[:, TOP] - AT_LIMIT), bases


def _most_of_base_hidden(layout: Layout, pieces: Ints, origins: Floats, targets: Floats) -> HiddenShare | None:
    """The greatest share of the base that any one of the pieces hides with its body. None if none hides any."""
    shares = []
    for piece, eye, row in zip(pieces.tolist(), *_eyes_and_bases(origins, targets), strict=True):
        if layout.scene.terrain.bodies[piece]:
            base, only = Volume(*row.tolist()), np.arange(len(layout.ids)) == piece
            view = view_from(layout.obstacles, only, centre_of(Volume(*eye.tolist())), base)
            how = f"by {layout.ids[piece]}, from the attacker's top centre"
            shares.append(HiddenShare(view, base, "its base", _RULE, constants.COVER_SHARE, how))
    return min((each for each in shares if len(each.view.hiders)), key=lambda each: each.view.seen, default=None)
