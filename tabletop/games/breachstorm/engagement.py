"""Engagement zones: what a unit sees within 1"."""

from collections.abc import Iterator

from manifold3d import CrossSection

from ...geometry import Flags
from ...geometry.bases import flat_gaps
from ...geometry.convex_hull import pieces_in_hull
from ...geometry.flat_sight import region_seen
from ...geometry.footprint import flat_gap, nearest_edges, rim
from ...geometry.sight.search import VISIBLE
from ...geometry.tolerances import AT_LIMIT, GAP, SHELL
from ...geometry.volume import inset, point_volume
from ...rules.base_contact import may_be_within
from ...rules.sight import AnySighting, Findings, Layout, ModelBatch, Reason, Sighting
from ...rules.sight.slips import things_between
from ...rules.wording import listed
from ...scene import Model
from . import constants
from .seen_regions import obstacles_flagged, points_within


def engagers_of(layout: Layout, model: Model) -> tuple[str, ...]:
    """The enemies in whose engagement zone the model is."""
    return layout.once(_engagers, layout.row(model))


def _near_enemies(layout: Layout) -> Flags:
    return layout.enemies & (flat_gaps(layout.true_volumes) <= constants.ENGAGEMENT_INCHES + AT_LIMIT)


def may_be_engaged(layout: Layout, units: ModelBatch) -> Flags:
    """For each unit that is imagined somewhere, whether an enemy might be near enough to engage it there."""
    is_near = may_be_within(layout, units, constants.ENGAGEMENT_INCHES) & layout.enemies[units.models]
    return is_near.max(axis=1) & units.are_imagined


def _engagers(layout: Layout, row: int) -> tuple[str, ...]:
    models = layout.scene.models
    near = [models[other] for other in layout.once(_near_enemies)[row].nonzero()[0]]
    return tuple(enemy.id for enemy in near if _sees_near_part(layout, enemy, models[row]))


def _sees_near_part(layout: Layout, unit: Model, other: Model) -> bool:
    """Whether the unit sees a part of the other that is within 1". Its far side, round a corner, will not do."""
    proofs, (counted, _) = layout.prove(ModelBatch.of(layout.scene, [unit]), ModelBatch.of(layout.scene, [other]))
    if proofs.verdicts[0] != VISIBLE:
        return False
    nearest = nearest_edges(inset(unit.volume, GAP + SHELL), inset(other.volume, GAP + SHELL))
    if not len(pieces_in_hull(layout.obstacles, counted[0], *(point_volume((x, y, 0.0)) for x, y in nearest))):
        return True
    near_part = points_within(unit.volume, constants.ENGAGEMENT_INCHES) ^ CrossSection([rim(other.volume, 256)])
    return not (region_seen(rim(unit.volume), obstacles_flagged(layout, counted[0])) ^ near_part).is_empty()


def possible_engagers(sighting: AnySighting, accuracy: float) -> Iterator[str]:
    """The ids of the enemies that are within a slip of engaging either unit, and of all that could come between."""
    layout, reach = sighting.layout, constants.ENGAGEMENT_INCHES + accuracy + AT_LIMIT
    for unit in sighting.models if sighting.line else ():
        for enemy in layout.scene.enemies_of(unit):
            if flat_gap(unit.volume, enemy.volume) <= reach:
                yield from things_between(layout, layout.volume_of(unit), layout.volume_of(enemy), accuracy)


def judge_engagement(sighting: Sighting, findings: Findings) -> None:
    viewer, target = sighting.viewer.id, sighting.target.id
    on_viewer, on_target = (engagers_of(sighting.layout, each) for each in (sighting.viewer, sighting.target))
    if target in on_viewer or viewer in on_target:
        sentence = f'{viewer} and {target} are engaged: within 1", and in sight. Melee ignores cover and obscurement.'
        findings.add_effect("engaged", Reason(sentence, constants.ENGAGEMENT))
    if why_not := why_cannot_shoot(sighting.layout, sighting.viewer):
        findings.effects.append("attacker-engaged")
        findings.forbid_attack(why_not)
    if on_target:
        sentence = f"{target} is in the engagement zone of {listed(on_target)}: a ranged attack on it loses a die."
        findings.add_effect("target-engaged", Reason(sentence, constants.ENGAGEMENT))


def why_cannot_shoot(layout: Layout, unit: Model) -> Reason | None:
    """Why the unit cannot shoot at all, if it cannot."""
    if not (engagers := engagers_of(layout, unit)):
        return None
    sentence = f"{unit.id} is in the engagement zone of {listed(engagers)}, so it makes no ranged or area attack."
    return Reason(sentence, constants.ENGAGEMENT)
