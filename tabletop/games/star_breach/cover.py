"""Partial cover: from the areas that a model stands in, and from what hides its body."""

import numpy as np

from ...geometry import Flags, Floats, Ints, Vec, Volume
from ...geometry.bases import TOP, points_at
from ...geometry.contact import overlaps
from ...geometry.sight.exposure import View
from ...geometry.spread import Spread
from ...geometry.tolerances import EPSILON, EXPOSURE_GAIN, SHELL
from ...rules.sight import Findings, Layout, ModelBatch, Reason, Sighting
from ...rules.sight.cover import COVERED, OPEN, covered_unless_seen
from ...rules.sight.ruling import HiddenShare
from ...rules.wording import listed
from ...scene import Model
from . import constants
from .named_rules import NAMED

# Seeing this share of the body denies cover.
_UNCOVERED = 1 - constants.COVER_SHARE
_BODY = "its body above the feet"
_RULE = f"Over {constants.COVER_SHARE:.0%} is partial cover."


def _why_never(layout: Layout, model: Model) -> Reason | None:
    """The rule by which the model never gets partial cover, if it has one."""
    found = NAMED.on(layout, model).sources("grant", "no-cover")
    return (
        Reason(f"{model.id} never gets partial cover: {found[0].rule.name}.", found[0].rule.section) if found else None
    )


def _may_have_cover(layout: Layout) -> Flags:
    return np.array([not _why_never(layout, each) for each in layout.scene.models], bool)


def areas_around(layout: Layout, volumes: Floats) -> Flags:
    """For each volume, the areas that it stands in, of those that give cover. Touching one is not standing in it."""
    areas = layout.areas_having("hiding", "cover", *constants.SMOKY)
    return layout.scene.terrain.with_whole(overlaps(layout.obstacles, areas, volumes))


def judge_partial_cover(sighting: Sighting, solid: Flags, findings: Findings) -> None:
    """Adds the target's partial cover. `solid` flags the terrain and bodies that can hide part of it."""
    scene, layout, target = sighting.scene, sighting.layout, sighting.target
    around = layout.named(layout.about_all(areas_around)[layout.row(target)].nonzero()[0])
    assert findings.view
    if around:
        never = _why_never(layout, target)
        rule = never.sentence if never else f"Standing in {listed(around)} is partial cover, whatever the share."
        findings.hidden = HiddenShare(findings.view, sighting.looks_at, rule=rule)
        give_cover(layout, target, around, f"stands in {listed(around)}", findings)
        return
    with_woods = _with_woods(layout, solid)
    from_head = sighting.view_from(sighting.first_eye, with_woods, _body_above_feet(target))
    best = _best_view_of_body(sighting, solid, with_woods, from_head, findings)
    view = from_head if scene.setting(constants.COVER_FROM) == "head" else best
    findings.hidden = _hidden_share(sighting, view, findings.view.eye)
    if _is_covered(view):
        hiders = layout.named(view.hiders)
        give_cover(
            layout, target, hiders, f"has {findings.hidden.amount} of {_BODY} hidden by {listed(hiders)}", findings
        )
    if not view.is_proved:
        findings.warnings.append("Cover is not proved: the search for the shooter's best point ran out of budget.")
    if _is_covered(from_head) and not _is_covered(best) and not _why_never(layout, target):
        findings.decided_by(constants.COVER_FROM, scene, constants.PARTIAL_COVER)


def _hidden_share(sighting: Sighting, of_body: View, usual_eye: Vec) -> HiddenShare:
    """The figure that decides cover. It names its eye, if that is not the one which sees most of the whole model."""
    point = "the head" if of_body.eye == sighting.first_eye else "another point"
    how = "" if of_body.eye == usual_eye else f"from {point} of {sighting.viewer.id}"
    rule = never.sentence if (never := _why_never(sighting.layout, sighting.target)) else _RULE
    return HiddenShare(of_body, _body_above_feet(sighting.target), _BODY, rule, constants.COVER_SHARE, how)


def cover_of(layout: Layout, viewers: ModelBatch, targets: ModelBatch, counted: Flags, spread: Spread) -> Ints:
    """`judge_partial_cover` for many pairs, as `SightRules.cover` asks."""
    may_have_it = layout.once(_may_have_cover)[targets.models]
    found = np.where(may_have_it, COVERED, OPEN)
    rows = np.flatnonzero(may_have_it & ~layout.about(targets, areas_around).any(axis=1))
    viewers, targets = viewers.rows(rows), targets.rows(rows)
    eyes, bodies = viewers.select(layout.eyes), targets.select(layout.once(_bodies_above_feet))
    if layout.scene.setting(constants.COVER_FROM) == "head":
        eyes = points_at(eyes, eyes[:, TOP] - SHELL)
    hiding = _with_woods(layout, layout.counting(counted[rows, : layout.first_model], True, viewers, targets))
    found[rows] = covered_unless_seen(_UNCOVERED, layout, hiding, eyes, bodies, spread.rows(rows))
    return found


def _with_woods(layout: Layout, solid: Flags) -> Flags:
    hiding = solid.copy()
    hiding[..., : layout.first_model] |= layout.having("hiding")
    return hiding


def _is_covered(view: View) -> bool:
    return view.seen < _UNCOVERED - EPSILON


def _best_view_of_body(
    sighting: Sighting, solid: Flags, with_woods: Flags, from_head: View, findings: Findings
) -> View:
    """A view of the body that denies cover if there is one. It is from the eye that judged exposure, if that agrees."""
    assert findings.view
    body, eye = _body_above_feet(sighting.target), findings.view.eye
    denying = sighting.best_view(with_woods, body, enough=_UNCOVERED) if _is_covered(from_head) else from_head
    usual = from_head if eye == from_head.eye else sighting.view_from(eye, with_woods, body)
    if _is_covered(denying):
        return (usual if _is_covered(usual) else from_head)._replace(is_proved=denying.is_proved)
    if not _is_covered(usual):
        return usual
    # One eye for both figures, unless the best for the body is plainly not the best for the whole model.
    whole = sighting.view_from(denying.eye, solid, sighting.looks_at)
    if whole.seen >= findings.view.seen - EXPOSURE_GAIN / 3:
        findings.view = whole._replace(is_proved=findings.view.is_proved)
    return denying


def _body_above_feet(model: Model) -> Volume:
    return model.body_volume._replace(bottom=model.at[2] + constants.FEET * model.height)


def _bodies_above_feet(layout: Layout) -> Floats:
    return np.array([_body_above_feet(each) for each in layout.scene.models], float)


def give_cover(layout: Layout, target: Model, sources: tuple[str, ...], how: str, findings: Findings) -> None:
    if never := _why_never(layout, target):
        findings.add_reason(f"{target.id} {how}, but {never.sentence}", never.section)
    else:
        reason = Reason(f"{target.id} {how}: partial cover, +1 to dodge.", constants.PARTIAL_COVER)
        findings.add_cover("partial-cover", sources, reason)
