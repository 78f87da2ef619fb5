"""Cover and obscurement."""

import numpy as np
import shapely

from ...geometry import Flags, Floats, Ints
from ...geometry.bases import wholly_inside
from ...geometry.spread import EXACT, Spread
from ...geometry.volume import Volume
from ...rules.base_contact import OVERLAPS, TOUCHES, bases_in
from ...rules.sight import Findings, Layout, ModelBatch, Reason, Sighting
from ...rules.sight.columns import outline_of
from ...rules.sight.cover import COVERED, OPEN, crossed_between
from ...rules.sight.ruling import HiddenShare
from ...rules.wording import listed
from ...scene import Model
from . import constants
from .blocking import obscuring

_RULE = "No share decides cover: one line between the bases that crosses a template is enough."


def templates_touched(layout: Layout, volumes: Floats) -> Flags:
    """For each base, the obstructing and low templates that it touches."""
    return bases_in(layout, layout.scene.terrain.bodies, volumes, TOUCHES)


def _woods_overlapped(layout: Layout, volumes: Floats) -> Flags:
    return bases_in(layout, obscuring(layout), volumes, OVERLAPS)


def judge_cover(sighting: Sighting, findings: Findings) -> None:
    """Adds the target's cover or obscurement against a ranged attack."""
    assert findings.view
    findings.hidden = HiddenShare(findings.view, sighting.looks_at, "its base", _RULE)
    judge_terrain(sighting, findings)


def judge_terrain(sighting: Sighting, findings: Findings) -> None:
    """Adds what terrain does for the target, which is the same whether or not it is seen."""
    layout, target = sighting.layout, sighting.target
    touched = layout.about_all(templates_touched)
    counted = _not_leant_on(layout, touched[layout.row(sighting.viewer)], touched[layout.row(target)])
    judge_templates(layout, sighting.looks_from, target, counted, findings)
    if not findings.in_cover:
        _judge_woods(layout, target, findings)


def cover_of(layout: Layout, viewers: ModelBatch, targets: ModelBatch, counted: Flags, spread: Spread) -> Ints:
    """`judge_cover` for many pairs, as `SightRules.cover` asks. Being obscured counts as cover."""
    origins, bases = viewers.select(layout.true_volumes), targets.select(layout.true_volumes)
    templates = _not_leant_on(layout, *(templates_touched(layout, each) for each in (spread.anywhere(origins), bases)))
    is_behind_one = crossed_between(layout, templates, origins, bases, spread).any(axis=1)
    return np.where(is_behind_one | _are_deep_in_woods(layout, bases), COVERED, OPEN)


def have_full_cover(layout: Layout, viewers: ModelBatch, targets: ModelBatch) -> Flags:
    """For each pair, whether the target is in cover, and not just obscured."""
    ends = viewers.select(layout.true_volumes), targets.select(layout.true_volumes)
    return crossed_between(layout, layout.about(targets, templates_touched), *ends, EXACT).max(axis=1, initial=False)


def _not_leant_on(layout: Layout, by_viewer: Flags, by_target: Flags) -> Flags:
    """The templates that count, given those that each touches: the attacker ignores any that it alone does."""
    return layout.scene.terrain.bodies & (by_target | ~by_viewer)


def _are_deep_in_woods(layout: Layout, bases: Floats) -> Flags:
    """For each base, whether it is completely within obscuring terrain. Templates that adjoin count as one."""
    return wholly_inside(layout.once(_all_woods), bases)


def _all_woods(layout: Layout) -> shapely.Geometry:
    return shapely.union_all([shapely.Polygon(), *map(outline_of, layout.scene.terrain.where(obscuring(layout)))])


def judge_templates(layout: Layout, origin: Volume, target: Model, counted: Flags, findings: Findings) -> None:
    """Adds the cover or obscurement that comes of the counted templates which a line from the origin crosses."""
    ends = np.array([origin]), np.array([layout.volume_of(target)])
    crossed = np.flatnonzero(crossed_between(layout, counted[None], *ends, EXACT)[0])
    if cover := layout.named(crossed[layout.about_all(templates_touched)[layout.row(target), crossed]]):
        sentence = f"{target.id} touches {listed(cover)}, which a line between the bases crosses: it is in cover."
        findings.add_cover("cover", cover, Reason(sentence, constants.COVER))
    elif between := layout.named(crossed):
        crosses = f"A line between the bases crosses {listed(between)}"
        sentence = f"{crosses}: {target.id} is obscured, so the attack loses a die."
        findings.add_cover("obscured", between, Reason(sentence, constants.COVER))


def _judge_woods(layout: Layout, target: Model, findings: Findings) -> None:
    """Obscures a target that is completely within obscuring terrain."""
    woods = layout.scene.terrain.where(layout.about_all(_woods_overlapped)[layout.row(target)])
    if not woods:
        return
    ids = tuple(wood.id for wood in woods)
    if _are_deep_in_woods(layout, np.array([target.volume]))[0]:
        sentence = f"{target.id} is completely within {listed(ids)}: obscured, so the attack loses a die."
        findings.add_cover("obscured", ids, Reason(sentence, constants.COVER))
    else:
        sentence = f"{target.id} is only partly in {listed(ids)}, which by our reading does not obscure it."
        findings.add_reason(sentence, constants.COVER)
